"""A running installation, and people who use it over HTTP."""

from contextlib import contextmanager

import httpx2

from tests.servers.services import free_port
from tests.servers.waiting import wait_until

PASSWORD = "benchmarking"
ACCOUNTS = f"""
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from translation.models import Novel
password = make_password({PASSWORD!r})
for name, role in {{roles}}.items():
    user = User.objects.create(username=name, password=password, is_superuser=role == "admin")
    for novel in Novel.objects.all() if role != "admin" else ():
        novel.memberships.create(user=user, role=role)
"""


class Person(httpx2.Client):
    def __init__(self, address):
        super().__init__(
            base_url=address,
            follow_redirects=True,
            timeout=600,
            trust_env=False,
            verify=False,  # It speaks plain HTTP, and loading certificates is slow.
            event_hooks={"response": [_require_success]},
        )

    def sign_in(self, name):
        self.get("/login/")
        self.submit("/login/", {"username": name, "password": PASSWORD})
        return self

    def submit(self, address, data=(), *, htmx=False, **options):
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "HX-Request": "true" * htmx}
        filled = {name: value for name, value in headers.items() if value}
        return self.post(address, data=dict(data), headers=filled, **options)

    def decide(self, edition, entry, rendering):
        """Answers with the next term's page."""
        data = {"seen": 10**9, "rendering": rendering}
        return self.submit(f"{edition}terms/{entry}/decide/", data, htmx=True)


def _require_success(response):
    if response.is_error:
        response.raise_for_status()


def add_accounts(litproj, roles):
    """`roles` maps each name to "admin", or to its role in every novel."""
    litproj("shell", "--no-imports", "--command", ACCOUNTS.format(roles=roles))


@contextmanager
def running(litproj, *command):
    """A long-lived command, once it has printed its first line."""
    with litproj.start(*command) as process:
        try:
            assert process.stdout.readline(), process.stderr.read()
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(litproj, *options):
    """The address of `serve`."""
    port = free_port()
    with running(litproj, "serve", "--port", port, *options):
        yield f"http://127.0.0.1:{port}"


def is_idle(litproj):
    return not litproj.query("SELECT 1 FROM jobs_run WHERE state IN ('queued', 'running')")


def wait_until_idle(litproj):
    wait_until(lambda: is_idle(litproj), seconds=1200, pause=0.05)
    assert not litproj.query("SELECT message FROM jobs_run WHERE state != 'finished'")
