"""OpenAI's chat completions, and the servers that imitate them."""

from typing import Any

import httpx2
import openai

from translation.llm.messages import Endpoint, Prompt, Reply, Stop, Usage

_OWN_URL = "https://api.openai.com/v1"
_STOPS = {"stop": Stop.FINISHED, "length": Stop.TRUNCATED, "content_filter": Stop.REFUSED}


class OpenAIChat:
    def __init__(self, endpoint: Endpoint) -> None:
        client = openai.OpenAI(
            api_key=endpoint.key or "unused",
            base_url=endpoint.base_url or _OWN_URL,
            timeout=endpoint.timeout,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        # The constructor fills these from the environment, and no argument prevents it.
        client.organization = client.project = client.admin_api_key = None
        client._custom_headers = {}
        self._create = client.chat.completions.with_raw_response.create
        self._endpoint = endpoint
        # Compatible servers may silently ignore the newer name, and then generate without limit.
        self._knows_new_limit = client.base_url.host == "api.openai.com"

    def send(self, prompt: Prompt) -> httpx2.Response:
        new_limit = self._knows_new_limit
        response = self._post(prompt, new_limit)
        if not new_limit and _asks_for_new_limit(response):
            self._knows_new_limit = True
            return self._post(prompt, new_limit=True)
        return response

    def _post(self, prompt: Prompt, new_limit: bool) -> httpx2.Response:
        limit = self._endpoint.max_output_tokens
        try:
            return self._create(
                model=self._endpoint.model,
                messages=[
                    {"role": "system", "content": prompt.system},
                    {"role": "user", "content": prompt.user},
                ],
                max_completion_tokens=limit if new_limit else openai.omit,
                max_tokens=openai.omit if new_limit else limit,
                extra_headers=None if self._endpoint.key else {"Authorization": openai.omit},
            ).http_response
        except openai.APIStatusError as error:
            return error.response
        except openai.APITimeoutError as error:
            raise TimeoutError from error
        except openai.APIConnectionError as error:
            raise ConnectionError from error

    def read(self, body: Any) -> Reply:
        choice = body["choices"][0]
        message = choice["message"]
        content = message.get("content") or ""
        if not isinstance(content, str):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        usage = body.get("usage") or {}
        cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
        counts = usage.get("prompt_tokens"), cached, usage.get("completion_tokens")
        stop = _STOPS.get(choice.get("finish_reason"), Stop.UNKNOWN)
        return Reply(
            content,
            Usage(*(int(count or 0) for count in counts)),
            Stop.REFUSED if message.get("refusal") else stop,
        )


def _asks_for_new_limit(response: httpx2.Response) -> bool:
    """Whether a gateway in front of an OpenAI model rejected `max_tokens` by name."""
    return (
        response.status_code == 400
        and "max_completion_tokens" in response.text
        and "unsupported" in response.text.lower()
    )
