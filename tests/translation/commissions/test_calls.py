from decimal import Decimal

import pytest
from django.db.models import F
from django.utils import timezone

from litproj import pipeline
from tests.books import final, make_edition, run, work
from tests.servers import diary
from translation.commissions import calls
from translation.commissions.options import Options
from translation.jobs import runs, worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.models import Job, Run
from translation.models import Call, Candidate, LanguageModel

SOURCE = diary.source()
TEXT = diary.translation(SOURCE)
CALLS = 6
PRICES = {"input_price": 1000, "output_price": 2000}


def start(hire, **fields):
    edition = make_edition(SOURCE)
    return pipeline.start(edition, Options([hire("a", **fields)], preset_name="paper"))


@pytest.fixture
def during_first_call(monkeypatch):
    def arrange(action):
        complete = calls.complete

        def interrupted(*arguments):
            monkeypatch.setattr(calls, "complete", complete)
            action()
            return complete(*arguments)

        monkeypatch.setattr(calls, "complete", interrupted)

    return arrange


def test_a_run_pauses_within_its_budget_and_resumes_with_more(server, hire):
    edition, options = make_edition(SOURCE), {"translators": [hire("a", **PRICES)]}
    paused = run(edition, **options, preset_name="paper", budget=Decimal(1), expect="paused")
    assert paused.message == "The next call would go over the budget of 1.00."
    assert 0 < paused.spent <= 1
    assert 0 < len(server.calls) < CALLS

    runs.resume(paused, Decimal(100))
    work()
    paused.refresh_from_db()
    used = server.totals()
    assert (paused.state, final(edition), used["calls"]) == ("finished", TEXT, CALLS)
    assert paused.spent == Decimal(used["input"] + 2 * used["output"]) / 1000


def test_a_failed_call_costs_nothing(server, hire):
    server.inject("no_quota")
    assert run(make_edition(SOURCE), translators=[hire("a", **PRICES)]).spent == 0


def test_a_pause_keeps_the_call_in_flight_and_starts_no_other(server, hire, during_first_call):
    started = start(hire)
    during_first_call(lambda: runs.pause(started))
    work()
    assert (len(server.calls), Candidate.objects.count()) == (1, 1)
    runs.resume(started, None)
    work()
    assert (final(started.edition), len(server.calls)) == (TEXT, CALLS)


def test_a_cancelled_run_stores_nothing_but_its_reply_is_not_bought_again(
    server, hire, during_first_call
):
    started = start(hire)
    during_first_call(lambda: runs.end(started, Run.State.CANCELLED))
    work()
    assert (len(server.calls), Candidate.objects.count(), Job.objects.count()) == (1, 0, 0)
    run(started.edition, **started.options)
    assert (final(started.edition), len(server.calls)) == (TEXT, CALLS)


@pytest.mark.parametrize(
    ("limit", "in_a_minute"),
    [
        ({"requests_per_minute": 2}, 2),
        ({"tokens_per_minute": 600}, 2),
        ({"tokens_per_minute": 1}, 1),
        ({"requests_per_minute": 3, "tokens_per_minute": 10**6}, 3),
    ],
)
def test_limits_for_a_minute(server, hire, limit, in_a_minute):
    started = start(hire, **limit)
    for minute in range(1, CALLS // in_a_minute + 1):
        while Dispatcher(worker.perform).dispatch():
            pass
        assert len(server.calls) == minute * in_a_minute
        Call.objects.update(started=F("started") - calls.MINUTE)
        LanguageModel.objects.update(busy_until=timezone.now())
    assert final(started.edition) == TEXT


def test_a_paused_run_s_last_call_may_overlap_a_new_run(server, hire, during_first_call):
    first = start(hire)

    def overtake():
        runs.pause(first)
        run(first.edition, **first.options)

    during_first_call(overtake)
    LanguageModel.objects.update(concurrency=2 * CALLS)
    while not server.calls:
        Dispatcher(worker.perform, threads=2).dispatch()
    runs.resume(first, None)
    work()
    first.refresh_from_db()
    assert (first.state, first.message) == ("finished", "")
    assert (Candidate.objects.count(), final(first.edition)) == (CALLS, TEXT)
