import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.servers.roles import Roles
from tests.servers.server import ModelServer
from translation.llm.client import complete
from translation.llm.errors import ModelBusy, ModelStopped, RequestRefused
from translation.llm.messages import Prompt, Stop, Usage

KEY = "sk-test-0123456789"
PROMPT = Prompt("Be brief.", "你好")
ROLES = Roles({"greeter": {"你好": "Hello there, my friend."}.get})


@pytest.fixture
def server():
    with ModelServer(ROLES, cache_from=0) as server:
        yield server


@pytest.fixture(params=["openai", "anthropic"])
def endpoint(request, server):
    return server.endpoint("greeter", request.param, key=KEY)


def test_a_reply_has_the_servers_text_and_counts(server, endpoint):
    first, second = complete(endpoint, PROMPT), complete(endpoint, PROMPT)
    call = server.calls[1]
    assert (first.text, first.stop) == ("Hello there, my friend.", Stop.FINISHED)
    assert (call.system, call.user, call.key) == (PROMPT.system, PROMPT.user, KEY)
    assert second.usage == Usage(call.input, call.cached, call.output)
    assert first.usage.cached == 0 < second.usage.cached < second.usage.input
    assert set(call.body) <= {"model", "messages", "system", "max_tokens"}


def test_anthropic_is_asked_to_cache_the_system_prompt(server):
    endpoint = server.endpoint("greeter", "anthropic", max_output_tokens=64_000)
    complete(replace(endpoint, base_url=f"{server.url}/v1/"), PROMPT)
    assert server.calls[0].body["system"][0]["cache_control"] == {"type": "ephemeral"}


def test_a_server_that_rejects_the_old_limit_gets_the_new_one_from_then_on(server):
    server.inject("old_limit")
    for _ in range(2):
        complete(server.endpoint("greeter"), PROMPT)
    assert ["max_completion_tokens" in call.body for call in server.calls] == [False, True, True]


@pytest.mark.parametrize(
    ("fault", "stop"),
    [("truncated", Stop.TRUNCATED), ("refusal_stop", Stop.REFUSED), ("no_stop", Stop.UNKNOWN)],
)
def test_an_unfinished_reply_keeps_its_usage(server, endpoint, fault, stop):
    server.inject(fault)
    reply = complete(endpoint, PROMPT)
    assert (reply.stop, reply.usage.input) == (stop, server.calls[0].input)


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        ("bad_key", ModelStopped, "rejected the API key"),
        ("forbidden", ModelStopped, "may not use this model"),
        ("unknown_model", ModelStopped, "no model 'greeter'"),
        ("no_quota", ModelStopped, "quota"),
        ("no_credit", ModelStopped, "credit"),
        ("rate_limit", ModelBusy, "429"),
        ("server_error", ModelBusy, "500"),
        ("overloaded", ModelBusy, "529"),
        ("bad_gateway", ModelBusy, "502"),
        ("html", ModelBusy, "no reply"),
        ("error_body", ModelBusy, "upstream provider failed"),
        ("disconnect", ModelBusy, "connection"),
        ("too_long", RequestRefused, "too long"),
        ("content_filter", RequestRefused, "content filter"),
    ],
)
def test_a_fault_is_one_call_and_one_plain_line(server, endpoint, fault, error, words):
    server.inject(fault)
    with pytest.raises(error, match=words) as raised:
        complete(endpoint, PROMPT)
    assert KEY not in str(raised.value) + repr(endpoint)
    assert "\n" not in str(raised.value)
    assert len(server.calls) == 1


def test_retry_after_reaches_the_caller(server, endpoint):
    server.inject("rate_limit", headers={"Retry-After": "7"})
    with pytest.raises(ModelBusy) as raised:
        complete(endpoint, PROMPT)
    assert raised.value.retry_after == 7


def test_a_silent_server_times_out(server, endpoint):
    server.inject("hang")
    with pytest.raises(ModelBusy, match="no answer"):
        complete(replace(endpoint, timeout=0.1), PROMPT)


def test_a_redirect_is_not_followed(server, endpoint):
    with ModelServer(ROLES) as elsewhere:
        server.inject("redirect", headers={"Location": f"{elsewhere.url}/v1/messages"})
        with pytest.raises(ModelStopped, match="redirects"):
            complete(endpoint, PROMPT)
    assert elsewhere.calls == []


@pytest.mark.parametrize("key", ["", "own-key"])
def test_nothing_comes_from_the_environment(server, endpoint, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "PROFILE"):
        monkeypatch.setenv(f"{endpoint.api.upper()}_{name}", "ambient")
    monkeypatch.setenv(f"{endpoint.api.upper()}_BASE_URL", f"{server.url}/ambient")
    headers = "X-Extra: ambient\nAuthorization: Bearer ambient\nX-Api-Key: ambient"
    monkeypatch.setenv(f"{endpoint.api.upper()}_CUSTOM_HEADERS", headers)
    complete(replace(endpoint, key=key, timeout=31), PROMPT)
    assert server.calls[0].key == key
    assert "ambient" not in str(server.calls[0].headers)


@pytest.mark.parametrize(
    "settings", [{"key": f"{KEY}\n"}, {"key": f"“{KEY}”"}, {"base_url": "no scheme"}]
)
def test_unusable_settings_stop_the_model_before_any_call(server, endpoint, settings):
    with pytest.raises(ModelStopped) as raised:
        complete(replace(endpoint, **settings), PROMPT)
    assert KEY not in str(raised.value)
    assert server.calls == []


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_a_server_without_usage_is_estimated_and_broken_text_is_storable(api):
    class Sloppy(ModelServer):
        def respond(self, *request):
            text = "a\ud83d\0b"
            choices = [{"message": {"content": text}}]
            return 200, {"choices": choices, "content": [{"type": "text", "text": text}]}

    with Sloppy(ROLES) as server:
        reply = complete(server.endpoint(api=api), PROMPT)
    assert (reply.text, reply.stop) == ("a?b", Stop.UNKNOWN)
    assert min(reply.usage.input, reply.usage.output) > 0


@pytest.mark.parametrize("api", ["openai", "anthropic"])
def test_eighty_calls_share_one_client(api):
    with ThreadPoolExecutor(80) as pool, ModelServer(ROLES) as server:
        server.inject("hang", times=80)
        endpoint = server.endpoint("greeter", api)
        calls = [pool.submit(complete, endpoint, PROMPT) for _ in range(80)]
        while server.in_flight < 80 and not any(call.done() for call in calls):
            time.sleep(0.01)
        assert server.in_flight == 80


def test_the_sdks_load_only_when_called():
    code = "import sys, translation.llm.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openai", "anthropic", "httpx2"} & set(loaded)
