"""One large novel starves neither another team's small job nor a linguist's decision."""

from uuid import uuid4

import pytest
from django.utils import timezone

from tests.books import make_edition
from tests.servers import diary
from translation.jobs import dispatcher, leases, runs, worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.fairness import Claim, Load, Rota
from translation.jobs.models import Job
from translation.jobs.stages import Stage
from translation.models import LanguageModel

MODEL = 1
LARGE, SMALL, THIRD = (Claim(run=n, novel=n, model=MODEL, is_urgent=False) for n in (1, 2, 3))
DECISION = Claim(run=4, novel=LARGE.novel, model=None, is_urgent=True)


def local(claim):
    return claim._replace(model=None)


def allot(ready, *, here=(), elsewhere=(), threads=8, width=4, rota=None):
    load = Load(threads, {MODEL: width})
    for claims, is_here in (here, True), (elsewhere, False):
        for claim in claims:
            load.add(claim, is_here=is_here)
    return list((rota or Rota()).allot(ready, load))


def test_novels_share_a_model_evenly_and_leave_none_of_it_idle():
    assert allot({LARGE: 500, SMALL: 9}) == [LARGE, SMALL, LARGE, SMALL]
    assert allot({LARGE: 500, SMALL: 1}) == [LARGE, SMALL, LARGE, LARGE]


@pytest.mark.parametrize("place", ["here", "elsewhere"])
def test_the_first_free_call_goes_to_the_novel_with_the_fewest(place):
    assert allot({LARGE: 500, SMALL: 1}, **{place: [LARGE] * 4}) == []
    assert allot({LARGE: 500, SMALL: 1}, **{place: [LARGE] * 3}) == [SMALL]


def test_novels_take_turns_at_a_single_call():
    rota, ready = Rota(), dict.fromkeys([LARGE, SMALL, THIRD], 9)
    assert [allot(ready, width=1, rota=rota) for _ in range(6)] == [[LARGE], [SMALL], [THIRD]] * 2


def test_the_last_thread_is_kept_for_a_decision():
    assert allot({LARGE: 500}, width=99) == [LARGE] * 7
    assert allot({LARGE: 500, DECISION: 2}, here=[LARGE] * 7, width=99) == [DECISION]


def test_a_worker_with_one_thread_uses_it_and_puts_a_decision_first():
    assert allot({LARGE: 500}, threads=1) == [LARGE]
    assert allot({LARGE: 500, DECISION: 1}, threads=1) == [DECISION]


def test_one_novel_gets_half_of_a_worker_s_computing():
    assert allot({local(LARGE): 3}) == [local(LARGE)]
    ready = {local(LARGE): 2, local(SMALL): 1, local(THIRD): 1, DECISION: 9}
    assert allot(ready, here=[local(LARGE)]) == [DECISION, DECISION, local(SMALL)]
    assert allot({local(LARGE): 1}, elsewhere=[local(LARGE)]) == [local(LARGE)]


@pytest.fixture
def ask(db):
    """Gives a new novel some jobs for the one model."""
    model = LanguageModel.objects.create(name="a", concurrency=3)

    def queue(slug, many):
        run = runs.start(make_edition(diary.source(1), slug=slug), ["translator"])
        run.jobs.all().delete()
        Job.objects.bulk_create(Job(run=run, model=model, chunk_ids=[]) for _ in range(many))
        return run

    return queue


class Worker:
    """Takes jobs, and does them only when told to."""

    def __init__(self, threads):
        self.leases = []
        self.dispatcher = Dispatcher(lambda *lease: self.leases.append(lease), threads=threads)

    def take(self):
        """The runs of the jobs that it gets now."""
        before = len(self.leases)
        self.dispatcher.dispatch()
        return [Job.objects.get(pk=job_id).run for job_id, _ in self.leases[before:]]


def test_a_small_job_and_a_decision_get_in_while_a_large_novel_fills_everything(ask, monkeypatch):
    large, first, second = ask("large", 50), Worker(threads=3), Worker(threads=3)
    assert (first.take(), second.take()) == ([large] * 2, [large])

    small = ask("small", 1)
    decision = runs.start(large.edition, ["proofread"], urgent=True)
    assert (first.take(), second.take()) == ([decision], [])

    monkeypatch.setattr(leases, "TURN_SECONDS", -1)
    monkeypatch.setattr(Stage, "work", lambda stage, lease: lease.give_way())
    worker.perform(*second.leases[0])
    assert second.take() == [small]
    assert large.jobs.count() == 50


def test_a_cancelled_job_has_its_thread_until_its_call_returns(ask, monkeypatch):
    run = ask("book", 9)
    monkeypatch.setattr(dispatcher, "held", {(0, uuid4())})
    assert Worker(threads=3).take() == [run]


def test_a_model_that_is_resting_holds_up_no_other_work(ask):
    resting = ask("book", 9)
    LanguageModel.objects.update(busy_until=timezone.now() + leases.TERM)
    other = runs.start(make_edition(diary.source(1), slug="other"), ["merge"])
    assert Worker(threads=3).take() == [other]
    assert not resting.jobs.exclude(token=None).exists()
