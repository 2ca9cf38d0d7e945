"""Anthropic's messages API."""

from typing import Any

import anthropic
import httpx2

from translation.llm.messages import Endpoint, Prompt, Reply, Stop, Usage

_OWN_URL = "https://api.anthropic.com"
_STOPS = {
    "end_turn": Stop.FINISHED,
    "stop_sequence": Stop.FINISHED,
    "max_tokens": Stop.TRUNCATED,
    "model_context_window_exceeded": Stop.TRUNCATED,
    "refusal": Stop.REFUSED,
}


class AnthropicMessages:
    def __init__(self, endpoint: Endpoint) -> None:
        client = anthropic.Anthropic(
            api_key=endpoint.key or "unused",
            # The SDK adds "/v1" itself, though OpenAI's expects it in the base URL.
            base_url=(endpoint.base_url or _OWN_URL).rstrip("/").removesuffix("/v1"),
            max_retries=0,
            open_telemetry=False,
            http_client=anthropic.DefaultHttpxClient(follow_redirects=False),
        )
        # The constructor fills this from the environment, and no argument prevents it.
        client._custom_headers = {}
        self._create = client.messages.with_raw_response.create
        self._endpoint = endpoint

    def send(self, prompt: Prompt) -> httpx2.Response:
        try:
            return self._create(
                model=self._endpoint.model,
                system=[
                    {"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}
                ]
                if prompt.system
                else anthropic.omit,
                messages=[{"role": "user", "content": prompt.user}],
                max_tokens=self._endpoint.max_output_tokens,
                # Without a timeout of the call's own, the SDK refuses large output limits.
                timeout=self._endpoint.timeout,
                extra_headers=None if self._endpoint.key else {"Authorization": anthropic.omit},
            ).http_response
        except anthropic.APIStatusError as error:
            return error.response
        except anthropic.APITimeoutError as error:
            raise TimeoutError from error
        except anthropic.APIConnectionError as error:
            raise ConnectionError from error

    def read(self, body: Any) -> Reply:
        text = "".join(block["text"] for block in body["content"] if block["type"] == "text")
        usage = body.get("usage") or {}
        fresh, written, cached, output = (
            int(usage.get(f"{name}_tokens") or 0)
            for name in ("input", "cache_creation_input", "cache_read_input", "output")
        )
        stop = _STOPS.get(body.get("stop_reason"), Stop.UNKNOWN)
        return Reply(text, Usage(fresh + written + cached, cached, output), stop)
