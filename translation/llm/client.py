"""Sends one prompt to one model. Retrying is the caller's business."""

import json
import threading
from dataclasses import astuple
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from translation.llm.diagnosis import diagnose
from translation.llm.errors import ModelBusy, ModelStopped
from translation.llm.local import complete_locally
from translation.llm.messages import Endpoint, Prompt, Reply, Usage, estimate_tokens

if TYPE_CHECKING:
    import httpx2


class Connection(Protocol):
    """One SDK's client for one endpoint. Threads share it."""

    def send(self, prompt: Prompt) -> "httpx2.Response":
        """The response, whatever its status. Raises TimeoutError or ConnectionError."""

    def read(self, body: Any) -> Reply:
        """The reply in a response's JSON."""


_MOST_TOKENS = 10**8
_connecting = threading.Lock()


def complete(endpoint: Endpoint, prompt: Prompt) -> Reply:
    """The model's reply, or ModelStopped, ModelBusy or RequestRefused."""
    reply = (complete_locally if endpoint.api == "local" else _request)(endpoint, prompt)
    # JSON can carry half a surrogate pair or a NUL, and a database cannot.
    text = reply.text.encode(errors="replace").decode().replace("\0", "")
    usage = reply.usage
    # A server that reports no usage, or nonsense, must still count against a budget.
    if not usage.input or not all(0 <= count <= _MOST_TOKENS for count in astuple(usage)):
        usage = Usage(estimate_tokens(prompt.system + prompt.user), 0, estimate_tokens(text))
    return Reply(text, usage, reply.stop)


def _request(endpoint: Endpoint, prompt: Prompt) -> Reply:
    with _connecting:
        connection = _connect(endpoint)
    try:
        response = connection.send(prompt)
    except TimeoutError:
        raise ModelBusy(f"the server gave no answer within {endpoint.timeout:g} s") from None
    except ConnectionError:
        raise ModelBusy("the server cannot be reached, or dropped the connection") from None
    reply = _read(connection, response) if response.is_success else None
    if reply is None:
        raise diagnose(endpoint, response.status_code, response.headers, response.text)
    return reply


def _read(connection: Connection, response: "httpx2.Response") -> Reply | None:
    try:
        return connection.read(json.loads(response.text))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return None  # Any shape but the protocol's.


@lru_cache(maxsize=64)
def _connect(endpoint: Endpoint) -> Connection:
    # The HTTP library would quote such a key in its own error.
    if not (endpoint.key.isascii() and endpoint.key.isprintable()) or " " in endpoint.key:
        raise ModelStopped("the API key holds a space or a character that no key has")
    if endpoint.base_url and not _is_web_address(endpoint.base_url):
        raise ModelStopped("the base URL is not an http:// or https:// address")
    if endpoint.api == "anthropic":
        from translation.llm.anthropic_messages import AnthropicMessages

        return AnthropicMessages(endpoint)
    from translation.llm.openai_chat import OpenAIChat

    return OpenAIChat(endpoint)


def _is_web_address(address: str) -> bool:
    import httpx2

    try:
        url = httpx2.URL(address)
    except httpx2.InvalidURL:
        return False
    return url.scheme in ("http", "https") and bool(url.host)
