"""The JSON of OpenAI's chat completions and of Anthropic's messages."""

PATHS = {"/v1/chat/completions": "openai", "/v1/messages": "anthropic"}

_OPENAI_STOPS = {"finished": "stop", "truncated": "length", "refused": "content_filter"}
_ANTHROPIC_STOPS = {"finished": "end_turn", "truncated": "max_tokens", "refused": "refusal"}


def read_request(body):
    """The system prompt and the last user message."""
    said = {message["role"]: _text(message["content"]) for message in body["messages"]}
    return said.get("system", _text(body.get("system", ""))), said["user"]


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def write_response(call):
    if call.api == "anthropic":
        return {
            "id": "msg_replay",
            "type": "message",
            "role": "assistant",
            "model": call.model,
            "content": [{"type": "text", "text": call.reply}] if call.reply else [],
            "stop_reason": _ANTHROPIC_STOPS.get(call.stop),
            "usage": {
                "input_tokens": call.input - call.cached,
                "cache_read_input_tokens": call.cached,
                "output_tokens": call.output,
            },
        }
    message = {"role": "assistant", "content": call.reply or None}
    return {
        "id": "chatcmpl-replay",
        "object": "chat.completion",
        "created": 0,
        "model": call.model,
        "choices": [
            {"index": 0, "message": message, "finish_reason": _OPENAI_STOPS.get(call.stop)}
        ],
        "usage": {
            "prompt_tokens": call.input,
            "prompt_tokens_details": {"cached_tokens": call.cached},
            "completion_tokens": call.output,
            "total_tokens": call.input + call.output,
        },
    }
