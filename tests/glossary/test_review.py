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
        assert (queue.before(hidden), queue.after(hidden)) == (before.pk, after.pk)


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
