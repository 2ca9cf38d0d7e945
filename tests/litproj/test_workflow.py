"""A manager's view of a project: stages, approvals, people, and the end of a novel."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from glossary.models import Mention
from litproj.board import Board
from tests.books import decide, demo_text, entry, final, make_edition, run, work
from translation.members import set_role
from translation.merging import make_lead
from translation.models import Novel, Revision

PASSWORDS = {"password1": "a long enough password", "password2": "a long enough password"}


@pytest.fixture
def manager(demo, member):
    return member(demo, "manager")


def group(edition, user, name):
    return [state.chapter.number for state in Board(edition, user).listing(name)]


def approve(client, edition, number):
    version = edition.chapters.get(chapter__number=number).version
    return client.post(edition.url("approve", number), {"version": version}, follow=True)


def test_a_later_decision_shows_against_approval_and_export(demo, client, manager):
    approve(client, demo, 1)
    approve(client, demo, 4)
    client.get(demo.url("export-novel"))
    decide(demo, "栖霞宗", "Glow Sect", last_chapter=3)
    final(demo)
    assert group(demo, manager, "approved") == [4]
    assert group(demo, manager, "reapprove") == [1]
    assert group(demo, manager, "changed") == [1, 3]
    assert "manager exported chapters 1–5" in client.get(demo.url("dashboard")).text


def test_an_approved_chapter_is_not_merged_again(demo, client, manager):
    approve(client, demo, 1)
    make_lead(demo.drafts.get(name="draft-b"))
    run(demo)
    leads = demo.chunks.values_list("merged__draft__name", flat=True)
    assert set(leads.filter(chapter__number=1)) == {"draft-a"}
    assert set(leads.filter(chapter__number=2)) == {"draft-b"}


def test_only_the_version_that_was_read_can_be_approved(demo, client, manager):
    response = client.post(demo.url("approve", 1), {"version": 0}, follow=True)
    assert "has changed since you opened it" in response.text
    assert group(demo, manager, "approved") == []


def test_chapters_are_assigned_by_range(demo, client, manager):
    client.post(demo.url("assign"), {"first": 2, "last": 4, "user": manager.pk})
    assert group(demo, manager, "mine") == [2, 3, 4]


def test_an_invitation_works_once(demo, client, manager):
    page = client.post(demo.url("invite"), {"role": "annotator"}).text
    link = re.search(r"http://testserver(/join/[\w-]+/)", page)[1]
    assert Client().post(link, {"username": "ana", **PASSWORDS}).url == "/novels/demo/"
    assert demo.novel.memberships.get(user__username="ana").role == "annotator"
    assert Client().post(link, {"username": "bo", **PASSWORDS}).status_code == 404
    assert not User.objects.filter(username="bo").exists()


def test_a_demoted_manager_loses_the_links_that_they_gave_out(demo, client, manager):
    client.post(demo.url("invite"), {"role": "manager"})
    set_role(demo.novel, "manager", "annotator")
    assert not demo.novel.invitations.exists()


def test_a_glossary_is_copied_only_from_a_novel_that_one_may_read(demo, client, member):
    decide(demo, "栖霞宗", "Glow Sect")
    sequel = make_edition(demo_text("source"), slug="sequel", b=demo_text("draft-b"))
    run(sequel)
    manager = member(sequel, "manager")
    client.post(sequel.url("copy-terms"), {"copy-source": demo.pk})
    assert entry(sequel, "栖霞宗").rendering == ""
    demo.novel.memberships.create(user=manager, role="translator")
    client.post(sequel.url("copy-terms"), {"copy-source": demo.pk})
    work()
    assert "Glow Sect" in final(sequel)
    client.post(sequel.url("undo-glossary", sequel.glossary_imports.get().pk))
    assert "Glow Sect" not in final(sequel)


def test_an_archived_novel_can_be_read_but_not_changed(demo, client, manager):
    address, data = demo.url("decide", entry(demo, "栖霞宗").pk), {"seen": 0, "rendering": "Glow"}
    client.post(demo.url("archive"), {"archive": ""})
    assert client.get(demo.url("chapter", 1)).status_code == 200
    assert client.post(address, data).status_code == 403
    client.post(demo.url("archive"))
    assert client.post(address, data).status_code == 302


def test_a_novel_is_deleted_only_once_its_title_is_typed(demo, client, manager):
    decide(demo, "栖霞宗", "Glow Sect")
    client.post(demo.url("search"), {"action": "replace", "pattern": "ledger", "replacement": "x"})
    work()
    client.post(demo.url("delete"), {"title": "yes"})
    assert Novel.objects.exists()
    client.post(demo.url("delete"), {"title": demo.novel.title})
    assert not any(model.objects.exists() for model in (Novel, Revision, Mention))
