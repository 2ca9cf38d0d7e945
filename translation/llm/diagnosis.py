"""Tells from a failed HTTP response whether to stop, to wait or to give up on the request.

The status alone is not enough: an empty quota arrives as 400, 402 or 429, depending on the server.
"""

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

from translation.formats.txt import clean
from translation.llm.errors import ModelBusy, ModelError, ModelStopped, RequestRefused
from translation.llm.messages import Endpoint

FILTERED = "the provider's content filter blocked the request"

_LONGEST_READ = 4000
_LONGEST_QUOTE = 200

_NO_QUOTA = re.compile(
    r"insufficient[_ ](quota|balance|credit|funds)|credit balance|billing_(error|hard|not)"
    r"|arrearage|specified .{0,20}usage limits"
)
_BAD_KEY = re.compile(r"(invalid|incorrect).{0,3}api.?key|api.?key.(not.valid|invalid)")
_NO_MODEL = re.compile(
    r"model.{0,80}not.(found|exist)|(invalid|unknown|no such).model|not a valid model"
)
_TOO_LONG = re.compile(
    r"context.(length|size|window|limit)|(prompt|input) is too long|request.too.large"
    r"|range of input length"
)
_FILTERED = re.compile(
    r"content.(filter|policy|management|exists risk)|data_?inspection|moderation|flagged"
)
_OUTPUT_LIMIT = re.compile(r"max_(completion_)?tokens")


def diagnose(endpoint: Endpoint, status: int, headers: Mapping[str, str], body: str) -> ModelError:
    """The error to raise for a response that holds no reply."""
    said = body[:_LONGEST_READ].lower() if not body.lstrip().startswith("<") else ""
    if stopped := _permanent_cause(endpoint, status, said):
        return ModelStopped(stopped)
    if status == 413 or _TOO_LONG.search(said):
        return RequestRefused("the request is too long for the model")
    if _FILTERED.search(said):
        return RequestRefused(FILTERED)
    answer = f"HTTP {status}{_quote(body, endpoint.key)}"
    if status < 300:
        return ModelBusy(f"the server's answer holds no reply ({answer})", _retry_after(headers))
    if status in (408, 409, 425, 429, 499) or status >= 500:
        return ModelBusy(f"the server is busy ({answer})", _retry_after(headers))
    if status in (400, 422) and not _OUTPUT_LIMIT.search(said):
        return RequestRefused(f"the server refused the request ({answer})")
    return ModelStopped(f"the server does not accept this model's settings or key ({answer})")


def _permanent_cause(endpoint: Endpoint, status: int, said: str) -> str | None:
    # These never quote the server, which tends to repeat part of a wrong key.
    if status == 402 or _NO_QUOTA.search(said):
        return "the account's quota or credit is used up"
    if status == 401 or _BAD_KEY.search(said):
        return "the server rejected the API key" if endpoint.key else "the server needs an API key"
    if 300 <= status < 400:
        return "the base URL redirects elsewhere; enter the final address"
    if status == 404 or (status < 500 and _NO_MODEL.search(said)):
        return f"the server has no model {endpoint.model!r}; check the model id and the base URL"
    return None


def _quote(body: str, key: str) -> str:
    try:
        found = json.loads(body)
    except ValueError:
        return ""
    for name in ("error", "detail", "message"):
        if isinstance(found, dict):
            found = found.get(name, found)
    if not isinstance(found, str):
        return ""
    message = found.replace(key, "[key]") if key else found
    return ": " + " ".join(clean(message).split())[:_LONGEST_QUOTE]


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        value = headers.get(name, "")
        try:
            seconds = float(value) * unit
        except ValueError:
            date = parsedate_tz(value)
            seconds = mktime_tz(date) - time.time() if date else math.nan
        if math.isfinite(seconds):
            return max(seconds, 0.0)
    return None
