"""What can go wrong with a call, by name."""

import re

_FRENCH = "Il est dans la cour et elle ne sait pas que vous êtes une amie pour les autres."


def _error(kind, message, code=None):
    """An error body that both APIs could have sent."""
    return {"type": "error", "error": {"type": kind, "message": message, "code": code}}


# (status, body). A real server's 401 also repeats the key that it was given.
HTTP_FAULTS = {
    "bad_key": (401, _error("authentication_error", "Incorrect API key provided: {key}")),
    "forbidden": (403, _error("permission_error", "The key {key} may not use this model")),
    "unknown_model": (404, _error("not_found_error", "No such model", "model_not_found")),
    "no_quota": (429, _error("insufficient_quota", "Check your plan", "insufficient_quota")),
    "no_credit": (400, _error("invalid_request_error", "Your credit balance is too low")),
    "rate_limit": (429, _error("rate_limit_error", "Rate limit reached", "rate_limit_exceeded")),
    "server_error": (500, _error("api_error", "Internal server error")),
    "overloaded": (529, _error("overloaded_error", "Overloaded")),
    "bad_gateway": (502, "<html><h1>502 Bad Gateway</h1></html>"),
    "html": (200, "<html><h1>Checking your browser</h1></html>"),
    "error_body": (200, _error("api_error", "The upstream provider failed")),
    "too_long": (400, _error("invalid_request_error", "The prompt is too long")),
    "content_filter": (400, _error("invalid_request_error", "Blocked", "content_filter")),
    "old_limit": (
        400,
        _error("invalid_request_error", "Unsupported: max_tokens. Use max_completion_tokens."),
    ),
    "redirect": (307, ""),
}
# "hang" answers only when the server stops.
CONNECTION_FAULTS = ("disconnect", "hang")


def _texts(change):
    """Applies `change` to the numbered lines' texts. It may return fewer, which are renumbered."""

    def spoil(reply):
        texts = iter(change(re.findall(r"^\[\d+\] (.*)$", reply, re.MULTILINE)))

        def rewrite(match):
            text = next(texts, None)
            return "" if text is None else f"{match[1]} {text}\n"

        return re.sub(r"^(\[\d+\]) .*\n?", rewrite, reply, flags=re.MULTILINE), "finished"

    return spoil


def _first(change):
    return _texts(lambda texts: [*map(change, texts[:1]), *texts[1:]])


def _cut(reply):
    return reply[: len(reply) * 2 // 3].rstrip(" .,!?\"'”’\n")


# Each maps a good reply to (text, stop). The agents recover from "preamble" and "reasoning"
# without another call; "merged" and "shifted" need two lines to act on.
REPLY_FAULTS = {
    "dropped": lambda reply: (re.sub(r"(?m)^\[1\] .*\n?", "", reply), "finished"),
    "merged": _texts(lambda texts: [" ".join(texts[:2]), *texts[2:]]),
    "shifted": _texts(lambda texts: [*texts[1:], *texts[:1]]),
    "split": _first(lambda text: text.replace(" ", "\n", 1)),
    "chinese": _first(lambda text: f"{text} 他没有再说什么，转身走了。"),
    "wrong_language": _texts(lambda texts: [_FRENCH for _ in texts]),
    "loop": _first(lambda text: text + " and so on and on" * 30),
    "refusal": lambda reply: ("I'm sorry, but I can't help with that.", "finished"),
    "inline_refusal": _first(lambda text: "I cannot translate this passage."),
    "refusal_stop": lambda reply: ("", "refused"),
    "preamble": lambda reply: (f"Sure! Here is the translation:\n\n{reply}", "finished"),
    "inline_preamble": _first(lambda text: f"Here is the translation: {text}"),
    "postscript": lambda reply: (f"{reply}\n\nLet me know if you need more.", "finished"),
    "reasoning": lambda reply: (f"<think>\n[1] is hard.\n</think>\n{reply}", "finished"),
    "only_reasoning": lambda reply: (f"<think>\nA first draft:\n{reply}", "truncated"),
    "truncated": lambda reply: (_cut(reply), "truncated"),
    "no_stop": lambda reply: (_cut(reply), "unknown"),
    "empty": lambda reply: ("", "finished"),
}

FAULTS = (*HTTP_FAULTS, *CONNECTION_FAULTS, *REPLY_FAULTS)
