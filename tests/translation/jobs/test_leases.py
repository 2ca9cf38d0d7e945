from datetime import timedelta

import pytest
from django.utils import timezone

from tests.books import make_edition, work
from tests.servers import diary
from translation.errors import InputError
from translation.jobs import dispatcher, runs, worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.leases import TERM, Lease, LeaseLost
from translation.jobs.models import Job, Run
from translation.jobs.stages import Stage
from translation.models import LanguageModel, Novel


@pytest.fixture
def edition(db):
    return make_edition(diary.source(1))


@pytest.fixture
def done(monkeypatch):
    """The id of the run of each job that is worked on."""
    ids = []
    monkeypatch.setattr(Stage, "work", lambda stage, lease: ids.append(lease.run.pk) or ())
    return ids


def lease_out():
    """The leases that one dispatch gives, to workers that do nothing with them."""
    sent = []
    Dispatcher(lambda job_id, token: sent.append(Lease(Job.objects.get(pk=job_id)))).dispatch()
    return sent


def expire():
    Job.objects.update(available=timezone.now())


def test_an_expired_lease_is_taken_over_and_can_no_longer_commit(edition):
    runs.start(edition, ["merge"])
    [first] = lease_out()
    assert lease_out() == []
    expire()
    [second] = lease_out()
    with pytest.raises(LeaseLost), first.commit():
        Novel.objects.update(title="first")
    assert Novel.objects.get().title == "book"
    with second.commit():
        Novel.objects.update(title="second")
    assert (Novel.objects.get().title, second.job.setbacks) == ("second", 1)


def test_a_job_that_is_delivered_twice_is_done_once(edition, done):
    started = runs.start(edition, ["merge", "extract"])
    [lease] = lease_out()
    for _ in range(2):
        worker.perform(lease.job.pk, lease.job.token)
    assert done == [started.pk]


def test_a_lease_is_renewed_while_its_worker_lives(edition, monkeypatch):
    runs.start(edition, ["merge"])
    [lease] = lease_out()
    monkeypatch.setattr(dispatcher, "held", {(lease.job.pk, lease.job.token)})
    expire()
    source = Dispatcher(worker.perform)
    source.renewed -= TERM.total_seconds()
    source.step()
    assert lease.row.get().available > timezone.now() + TERM - timedelta(seconds=10)


def test_a_job_that_keeps_killing_its_worker_fails_the_run(edition, done):
    runs.start(edition, ["merge"])
    for _ in range(worker.MAX_SETBACKS + 1):
        lease_out()
        expire()
    work()
    assert "stopped again and again" in Run.objects.get(state="failed").message
    assert done == []


@pytest.mark.parametrize(
    ("error", "message"),
    [(InputError("No text."), "No text."), (KeyError(1), "KeyError(1). See litproj.log.")],
)
def test_an_error_fails_its_run_and_the_next_one_starts(edition, monkeypatch, error, message):
    def fail(stage, lease):
        raise error

    monkeypatch.setattr(Stage, "work", fail)
    for _ in range(2):
        runs.start(edition, ["merge"])
    work()
    assert [run.message for run in Run.objects.all()] == [f"Merging failed: {message}"] * 2


def test_an_edition_s_runs_take_turns_but_an_urgent_one_does_not_wait(edition, done):
    first, second = (runs.start(edition, ["merge", "extract"]).pk for _ in range(2))
    urgent = runs.start(edition, ["proofread"], urgent=True).pk
    work()
    assert done == [urgent, first, first, second, second]


def test_a_paused_run_gives_up_its_turn(edition, done):
    first, second = (runs.start(edition, ["merge"]) for _ in range(2))
    runs.pause(first)
    work()
    runs.resume(first, None)
    work()
    assert done == [second.pk, first.pk]


def test_each_model_has_its_own_limit_on_calls_in_flight(edition):
    started = runs.start(edition, ["translator"])
    Job.objects.all().delete()
    for name, width in {"narrow": 2, "wide": 3}.items():
        model = LanguageModel.objects.create(name=name, concurrency=width)
        Job.objects.bulk_create(Job(run=started, model=model) for _ in range(5))
    assert [lease.job.model.name for lease in lease_out()] == ["narrow"] * 2 + ["wide"] * 3
    assert lease_out() == []


def test_urgent_calls_go_first_within_the_model_s_limit(edition):
    started = [runs.start(edition, ["translator"], urgent=urgent) for urgent in (False, True)]
    Job.objects.all().delete()
    model = LanguageModel.objects.create(name="a", concurrency=3)
    Job.objects.bulk_create(Job(run=run, model=model) for run in started for _ in range(2))
    assert [lease.run.is_urgent for lease in lease_out()] == [True, True, False]


def test_a_full_worker_only_watches_for_other_work(edition, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(dispatcher, "FULL_SECONDS", 3600)
    started, sent = runs.start(edition, ["translator"]), []
    Job.objects.all().delete()
    model = LanguageModel.objects.create(name="a", concurrency=1)
    Job.objects.bulk_create(Job(run=started, model=model) for _ in range(3))
    source = Dispatcher(lambda job_id, token: sent.append(job_id))
    source.step(0)
    source.step(0)
    with django_assert_num_queries(1):
        source.step(0)
    runs.start(edition, ["proofread"], urgent=True)
    source.step(0)
    source.step(0)
    assert len(sent) == 2

    Job.objects.filter(pk=sent[0]).delete()
    dispatcher.job_ended.set()
    source.step(0)
    assert len(sent) == 3
