"""One small interface to language models, with the OpenAI and Anthropic SDKs behind it."""
