"""The review queue, and what it shows of a term."""

import pytest
from django.db import connection

from glossary import evidence
from glossary.models import Entry
from glossary.queue import Queue, filtered
from tests.books import decide, entry

SECT = "栖霞宗"


@pytest.mark.parametrize("typed", ["секта", "ЗАРИ", "секта зари", "Секта Зари"])
def test_a_search_ignores_case_beyond_ascii(demo, typed):
    decide(demo, SECT, "Секта Зари")
    assert list(filtered(demo, q=typed)) == [entry(demo, SECT)]


def test_a_term_that_a_filter_hides_keeps_its_neighbours(demo):
    everything = list(filtered(demo))
    for before, hidden, after in zip(everything, everything[1:], everything[2:], strict=False):
        queue = Queue(filtered(demo).exclude(pk=hidden.pk))
        stretch = queue.stretch(hidden)
        assert (stretch.previous, stretch.next) == (before.pk, after.pk)
        assert queue.next_open(hidden) == after


@pytest.mark.parametrize("few", [2, 200])
def test_each_term_has_its_page_and_its_neighbours(demo, monkeypatch, few):
    monkeypatch.setattr("glossary.queue.TERMS_A_PAGE", 3)
    monkeypatch.setattr("glossary.queue.FEW", few)
    entries, queue = list(filtered(demo)), Queue(filtered(demo))
    ids = [each.pk for each in entries]
    for place, each in enumerate(entries):
        stretch, start = queue.stretch(each), place - place % 3
        assert stretch.ids == ids[start : start + 3]
        assert (stretch.previous, stretch.next) == ([None, *ids][place], [*ids, None][place + 1])
    second = queue.stretch(None, "2")
    assert (second.previous, second.ids, second.next) == (ids[2], ids[3:6], ids[4])


def test_a_rendering_may_arrive_while_a_term_is_being_counted(demo):
    sect, arrived = entry(demo, SECT), []

    def job(execute, sql, *arguments):
        if "COUNT" in sql and not arrived:
            arrived.append(sql)
            sect.mentions.exclude(pair=None).update(pair=sect.pairs.create(rendering="Glow Sect"))
        return execute(sql, *arguments)

    with connection.execute_wrapper(job):
        assert evidence.usages(sect)[0].pair.rendering == sect.suggestion
    assert arrived


def test_the_end_of_the_list_says_what_is_left(demo, client, member):
    member(demo, "translator")
    skipped, *middle, last = filtered(demo)
    demo.entries.filter(pk__in=[each.pk for each in middle]).update(status=Entry.Status.REJECTED)

    def choose(term):
        return client.post(demo.url("decide", term.pk), {"rendering": "X", "seen": 0}, follow=True)

    assert "Go to the 1 term still to decide" in choose(last).text
    assert "Every term is decided" in choose(skipped).text
