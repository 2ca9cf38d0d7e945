"""The server that tests and benchmarks start."""

import json
import math
import threading
import time
from collections import Counter
from dataclasses import dataclass

from tests.servers.faults import CONNECTION_FAULTS, FAULTS, HTTP_FAULTS, REPLY_FAULTS
from tests.servers.protocols import read_request, write_response
from tests.servers.roles import agent_of
from tests.servers.transport import Listener
from translation.llm.messages import Endpoint, estimate_tokens

EDITOR = "editor"


@dataclass
class Call:
    """One request, logged as it arrives. `finished` stays None while it is in flight."""

    api: str
    model: str
    agent: str
    system: str
    user: str
    headers: dict
    body: dict
    started: float
    finished: float | None = None
    fault: str | None = None
    reply: str = ""
    stop: str = "finished"
    input: int = 0
    cached: int = 0
    output: int = 0

    @property
    def key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-api-key", bearer)


@dataclass
class _Injection:
    fault: str
    times: float
    model: str | None
    agent: str | None
    containing: str
    headers: dict

    def applies(self, call):
        wanted = self.model in (None, call.model) and self.agent in (None, call.agent)
        return self.times > 0 and wanted and self.containing in call.user


class ModelServer:
    """Serves each of `roles.translators`, and "editor", as a model. Any model takes any role.

    With a `key`, other keys get a 401. A system prompt of `cache_from` tokens or more counts as
    cached from its second use, as at the real providers.
    """

    def __init__(
        self, roles, *, latency=0.0, key=None, port=0, count=estimate_tokens, cache_from=1024
    ):
        self.roles, self.latency, self.key = roles, latency, key
        self.calls = []
        self.in_flight = self.most_in_flight = 0
        self._count, self._cache_from = count, cache_from
        self._injections, self._prefixes = [], set()
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self.answering = threading.Event()
        """While this is cleared, calls stay in flight."""
        self.answering.set()
        self._listener = Listener(self, port)
        self.url = f"http://127.0.0.1:{self._listener.server_port}"

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._stopping.set()
        self.answering.set()
        self._listener.shutdown()
        self._listener.server_close()

    def base_url(self, api="openai"):
        return self.url + ("/v1" if api == "openai" else "")

    def endpoint(self, model=EDITOR, api="openai", **settings):
        return Endpoint(api, model, self.base_url(api), **{"key": self.key or ""} | settings)

    def inject(self, fault, times=1, *, model=None, agent=None, containing="", headers=()):
        """Spoil the next `times` matching calls (None: all). `headers` go with an HTTP fault."""
        if fault not in FAULTS:
            raise ValueError(f"{fault!r} is none of {', '.join(FAULTS)}")
        times = math.inf if times is None else times
        self._injections.append(_Injection(fault, times, model, agent, containing, dict(headers)))

    def heal(self):
        self._injections.clear()

    def totals(self, model=None, agent=None):
        """`calls`, and `input`, `cached` and `output` tokens. `tokens` is input plus output."""
        totals = Counter(calls=0, input=0, cached=0, output=0, tokens=0)
        for call in self.calls:
            if model in (None, call.model) and agent in (None, call.agent):
                totals.update(calls=1, input=call.input, cached=call.cached, output=call.output)
                totals.update(tokens=call.input + call.output)
        return totals

    def stats(self):
        return {
            **self.totals(),
            "in_flight": self.in_flight,
            "most_in_flight": self.most_in_flight,
            "models": {m: self.totals(model=m) for m in {call.model for call in self.calls}},
            "agents": {a: self.totals(agent=a) for a in {call.agent for call in self.calls}},
        }

    def respond(self, api, headers, body):
        """(status, body, headers), or None to drop the connection."""
        system, user = read_request(body)
        call = Call(api, body["model"], agent_of(system), system, user, headers, body, time.time())
        with self._lock:
            self.calls.append(call)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
            call.fault, fault_headers = self._next_fault(call)
        try:
            response = self._answer(call, fault_headers)
            left = max(0, call.started + self.latency - time.time())
            self._stopping.wait(None if call.fault == "hang" else left)
            self.answering.wait()
            return response
        finally:
            with self._lock:
                self.in_flight -= 1
                call.finished = time.time()

    def _next_fault(self, call):
        if self.key and call.key != self.key:
            return "bad_key", {}
        if call.model != EDITOR and call.model not in self.roles.translators:
            return "unknown_model", {}
        for injection in self._injections:
            if injection.applies(call):
                injection.times -= 1
                return injection.fault, injection.headers
        return None, {}

    def _answer(self, call, fault_headers):
        if call.fault in CONNECTION_FAULTS:
            return None
        if call.fault in HTTP_FAULTS:
            status, body = HTTP_FAULTS[call.fault]
            return status, json.loads(json.dumps(body).replace("{key}", call.key)), fault_headers
        call.reply = self.roles.answer(call.model, call.system, call.user)
        if call.fault:
            call.reply, call.stop = REPLY_FAULTS[call.fault](call.reply)
        self._bill(call)
        return 200, write_response(call), {}

    def _bill(self, call):
        prefix = self._count(call.system)
        call.input, call.output = prefix + self._count(call.user), self._count(call.reply)
        if prefix >= self._cache_from and (call.model, call.system) in self._prefixes:
            call.cached = prefix
        self._prefixes.add((call.model, call.system))
        limit = call.body.get("max_tokens") or math.inf
        if call.output > limit:
            call.reply = call.reply[: len(call.reply) * limit // call.output]
            call.output, call.stop = limit, "truncated"
