"""Builds editions for tests, and works their jobs off in the test's own thread."""

import json
import time
from pathlib import Path

import pytest
from django.contrib.auth.models import User

from glossary import decisions
from glossary.models import Entry
from litproj import delivery, pipeline
from translation import importing
from translation.commissions.options import Options
from translation.formats.writers.plain import write_txt
from translation.jobs import worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.models import Run
from translation.models import Novel

DEMO = Path(__file__).parents[1] / "litproj" / "demo"
DEMO_KEY = Path(__file__).parent / "data" / "demo-key.json"


def demo_text(name):
    return (DEMO / f"{name}.txt").read_text("utf-8")


def demo_key():
    return json.loads(DEMO_KEY.read_text("utf-8"))


def make_edition(source, *, slug="book", language="en", aligned=False, size=5, **drafts):
    novel = Novel.objects.create(slug=slug, title=slug, line_aligned=aligned)
    edition = novel.editions.create(language=language, chunk_size=size)
    importing.add_source(novel, source)
    for name, text in drafts.items():
        importing.add_draft(edition, name, text)
    return edition


def work():
    """Do every job that can be done, waiting out back-offs."""
    dispatcher = Dispatcher(worker.perform)
    deadline = time.monotonic() + 60
    while Run.objects.filter(state=Run.State.RUNNING).exists():
        assert time.monotonic() < deadline, "the jobs never ended"
        if not dispatcher.dispatch():
            time.sleep(0.01)
    for failed in Run.objects.filter(state=Run.State.FAILED, is_urgent=True):
        pytest.fail(failed.message)


def run(edition, *, budget=None, expect=Run.State.FINISHED, **options):
    started = pipeline.start(edition, Options(**options), budget=budget)
    work()
    started.refresh_from_db()
    assert started.state == expect, started.message
    return started


def entry(edition, source):
    return Entry.objects.get(edition=edition, term__source=source)


def decide(edition, source, rendering, **scope):
    linguist, _ = User.objects.get_or_create(username="linguist")
    return decisions.decide(entry(edition, source), rendering, linguist, **scope)


def novel_text(edition, which="final", *, allow_incomplete=False):
    """A whole text as TXT. It does not count as a delivery."""
    order = delivery.Order(text=which, incomplete=allow_incomplete)
    return write_txt(delivery.prepare(edition, order)[0].book).decode()


def final(edition):
    return novel_text(edition)
