"""A loopback server that stands in for OpenAI and Anthropic models by replaying translations."""
