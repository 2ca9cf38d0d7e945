"""A database that is down, a disk that is full, and input that a database cannot take."""

from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from django.db import OperationalError, connection
from django.test import Client
from psycopg import errors

from litproj import outages
from litproj.tokens import issue
from tests.books import entry
from tests.servers.installation import Installation
from tests.servers.services import PostgreSQL
from translation.models import Novel


@pytest.fixture
def browser(admin_user):
    client = Client(raise_request_exception=False)
    client.force_login(admin_user)
    return client


def test_a_full_disk_says_that_nothing_was_saved(transactional_db, browser, admin_user):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite can be told that its disk is full")
    token = {"Authorization": f"Bearer {issue(admin_user, 'test')}"}
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count = 1")
    try:
        answers = {}
        for reader, headers in {"page": {}, "htmx": {"HX-Request": "true"}}.items():
            tries = (browser.post("/tokens/", {"name": "x"}, headers=headers) for _ in range(200))
            answers[reader] = next(answer for answer in tries if answer.status_code >= 500)
        novels = [{"title": "林" * 200, "language": "en"}] * 200
        tries = (browser.post("/api/novels", n, "application/json", headers=token) for n in novels)
        answers["api"] = next(answer for answer in tries if answer.status_code >= 400)
        assert browser.get("/").status_code == 200
    finally:
        connection.close()
    message = "The server's disk is full. Your change was not saved. Try again later."
    assert {answer.status_code for answer in answers.values()} == {503}
    assert "disk is full. Your change was not saved." in answers["page"].text
    assert answers["htmx"].text == answers["api"].json()["detail"] == message


def test_a_server_outlives_its_database(tmp_path):
    with PostgreSQL() as postgresql:
        litproj = Installation(tmp_path, postgresql.new_database())
        with litproj.serving("--no-worker") as address, ThreadPoolExecutor() as pool:
            client = httpx2.Client(base_url=address, timeout=60, trust_env=False)
            asked = {
                "/": {"Cookie": f"sessionid={'a' * 32}"},
                "/api/novels": {"Authorization": "Bearer a"},
                "/health/": {},
            }
            postgresql.crash()
            page, api, health = pool.map(lambda path: client.get(path, headers=asked[path]), asked)
            assert {page.status_code, api.status_code, health.status_code} == {503}
            assert outages.UNREACHABLE in page.text
            assert outages.UNREACHABLE in api.json()["detail"]
            assert health.json()["database"] == "unreachable"
            postgresql.start()
            assert any(client.get("/health/").is_success for _ in range(3))


@pytest.mark.parametrize(
    ("cause", "outage"),
    [
        (errors.DiskFull(), outages.DISK_FULL),
        (errors.AdminShutdown(), outages.UNREACHABLE),
        (errors.DeadlockDetected(), outages.BUSY),
        (errors.ProgramLimitExceeded(), None),
    ],
)
def test_postgresqls_errors_are_told_apart(cause, outage):
    error = OperationalError()
    error.__cause__ = cause
    assert outages.outage_behind(error) == outage


def test_a_fault_in_the_program_is_no_outage(browser, monkeypatch):
    monkeypatch.setattr(Novel, "objects", None)
    answer = browser.get("/")
    assert (answer.status_code, "Something went wrong" in answer.text) == (500, True)


@pytest.mark.django_db(transaction=True)
def test_a_nul_character_is_never_the_servers_fault(demo, browser, admin_user):
    term = entry(demo, "栖霞宗").pk
    names = ["q", "pattern", "rendering", "source", "name", "text", "username", "note", "owner"]
    data = dict.fromkeys(names, "a\0b") | {"action": "replace", "password": "p", "role": "manager"}
    token = {"Authorization": f"Bearer {issue(admin_user, 'test')}"}
    addresses = [
        *(demo.url(name) for name in ("terms", "search", "add-term", "members")),
        *(demo.url(name, term) for name in ("mentions", "decide", "preview", "give-away")),
        *("/novels/demo/e%00n/", "/join/%00/", "/login/", "/accounts/"),
        *("/api/novels/de%00mo", "/api/novels/demo/en/terms", "/api/novels/demo/en/export"),
    ]
    for address in addresses:
        for send in browser.get, browser.post:
            assert send(address, data, headers=token).status_code < 500, address
