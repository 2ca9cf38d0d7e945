"""What browsers are told to refuse, and who can fetch a novel's files."""

import re
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.test import Client

from litproj.models import Imprint
from litproj.tokens import issue
from tests.books import make_edition
from tests.documents import upload
from translation.members import set_role

CHECKOUT = Path(__file__).parents[3]
INLINE = re.compile(r"<style|<script(?![^>]* src=)|\s(style|on[a-z]+|hx-on[\w:-]*)=|javascript:")


@pytest.mark.parametrize("address", ["/login/", "/", "/nothing/", "/api/docs", "/api/novels"])
def test_every_answer_carries_a_strict_policy(db, client, address):
    policy = client.get(address)["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r"(?<=[\w'] )[^ ;]+", policy)) == {"'self'", "'none'", "data:"}


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "https"}])
def test_so_does_one_that_never_reaches_a_view(client, settings, headers):
    settings.PUBLIC_HOST, settings.SECURE_SSL_REDIRECT = "localhost", True
    answer = client.get("/", headers=headers, REMOTE_ADDR="192.0.2.1")
    assert (answer.status_code, "Content-Security-Policy" in answer) in [(301, True), (400, True)]


def test_no_page_has_inline_code_for_the_policy_to_refuse():
    packages = [CHECKOUT / name for name in ("litproj", "glossary", "translation")]
    templates = [path for package in packages for path in package.rglob("*.html")]
    inline = [path.name for path in templates if INLINE.search(path.read_text("utf-8"))]
    assert inline == ["file.html"]  # A download, which has to stand alone.


def test_files_are_for_members_only(demo, client, member):
    manager = member(demo, "manager")
    Imprint.objects.create(edition=demo, cover=b"\x89PNG\r\n\x1a\n picture")
    sent = client.post(
        demo.url("files"), {"source": upload("next.txt", "第六章 下山\n他下山了。\n")}
    )
    pages = ["cover", "export-novel", "export-glossary", "download-quality"]
    addresses = [sent.url, *map(demo.url, pages)]
    addresses += [f"/api/novels/demo/en/{name}" for name in ("export", "glossary")]

    def statuses(user):
        visitor = Client(headers=user and {"Authorization": f"Bearer {issue(user, 'test')}"})
        if user:
            visitor.force_login(user)
        answers = [visitor.get(address) for address in addresses]
        assert {answer["Cache-Control"] for answer in answers} == {"private, no-cache"}
        return {answer.status_code for answer in answers}

    rival = User.objects.create(username="rival")
    set_role(make_edition("第一章 下山\n林远下山了。\n").novel, "rival", "manager")
    assert statuses(manager) == {200}
    assert statuses(rival) == {404}
    assert statuses(None) == {302, 401}
    manager.memberships.all().delete()
    assert statuses(manager) == {404}
