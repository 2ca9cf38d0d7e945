"""What a worker does when its database, its broker or its child process fails, or it is stopped."""

import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from tests.books import make_edition, run
from tests.servers import diary
from translation.commissions.calls import Caller
from translation.jobs import dispatcher, leases, runs, worker, writing
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.models import Job, Run
from translation.jobs.stages import Stage
from translation.models import Call

FULL = OperationalError("database or disk is full")


@pytest.fixture
def edition(db, monkeypatch):
    monkeypatch.setattr(connection, "close", lambda: None)  # The test's transaction needs it.
    monkeypatch.setattr(writing, "RETRY_SECONDS", 0)
    return make_edition(diary.source(1))


def attempt(times=1, **options):
    """Do the jobs that there are, without waiting out their back-offs."""
    for _ in range(times):
        Job.objects.update(available=timezone.now())
        Dispatcher(lambda *lease: worker.perform(*lease, **options)).dispatch()


def raising(error):
    def fail(*arguments):
        raise error

    return fail


def test_a_run_is_tried_again_and_then_says_why_it_stopped(edition, monkeypatch):
    monkeypatch.setattr(Stage, "work", raising(FULL))
    runs.start(edition, ["merge"])
    attempt(worker.DATABASE_RETRIES)
    assert Run.objects.get().state == "running"
    attempt()
    message = "Merging failed in the database: database or disk is full."
    assert Run.objects.values_list("state", "message").get() == ("failed", message)


def test_applying_a_decision_is_never_given_up(edition, monkeypatch):
    runs.start(edition, ["proofread"], urgent=True)
    with monkeypatch.context() as full:
        full.setattr(Stage, "work", raising(FULL))
        attempt(worker.MAX_SETBACKS + 2)
    assert Run.objects.get(state="running").message.endswith("disk is full. Trying again.")
    attempt()
    assert not Run.objects.exists()


@pytest.mark.parametrize("was_committed", [False, True])
def test_a_reply_that_was_paid_for_outlasts_an_outage(
    edition, server, hire, monkeypatch, was_committed
):
    record, errors = Caller._record, [OperationalError("the connection is lost")]

    def fail_once(*arguments, **reply):
        if was_committed or not errors:
            record(*arguments, **reply)
        if errors:
            raise errors.pop()

    monkeypatch.setattr(Caller, "_record", fail_once)
    finished = run(edition, translators=[hire("a", input_price=1000, output_price=1000)])
    assert len(server.calls) == Call.objects.count() == 1
    assert finished.spent * 1000 == server.totals()["tokens"]


def test_jobs_that_the_broker_refuses_are_free_at_once(edition):
    runs.start(edition, ["merge"])
    with pytest.raises(ConnectionError):
        Dispatcher(raising(ConnectionError())).dispatch()
    assert Job.objects.values_list("token", "setbacks").get() == (None, 0)


def test_a_worker_that_stops_keeps_only_the_jobs_that_have_begun(edition, monkeypatch):
    monkeypatch.setattr(leases, "stopping", threading.Event())
    monkeypatch.setattr(dispatcher, "stopping", leases.stopping)
    for _ in range(2):
        runs.start(edition, ["proofread"], urgent=True)
    sent = []
    source = Dispatcher(lambda *lease: sent.append(lease))
    source.dispatch()
    monkeypatch.setattr(dispatcher, "held", {sent[0]})
    source.wind_down()
    source.step(0)
    assert list(Job.objects.exclude(token=None).values_list("pk", "token")) == [sent[0]]
    with pytest.raises(leases.Postponed):
        leases.Lease(Job.objects.first()).give_way()


def test_a_job_whose_child_process_dies_is_tried_again(edition, monkeypatch):
    monkeypatch.setattr(Stage, "work", lambda stage, lease: lease.compute(os._exit, 1))
    runs.start(edition, ["extract"])
    attempt(shares_process=True)
    assert Job.objects.values_list("run__state", "token", "setbacks").get() == ("running", None, 1)


def test_the_log_names_the_job_and_the_chunk(edition, server, hire, caplog):
    caplog.set_level(logging.INFO, "translation")
    server.inject("content_filter", None, containing="第100天")
    started = run(edition, translators=[hire("a")])
    heading, body = edition.chunks.order_by("position").values_list("pk", flat=True)
    [begun] = (line for line in caplog.messages if f"chunks [{heading}, {body}]" in line)
    job = begun.partition(":")[0]
    assert job.startswith("Job ")
    assert job.endswith(f" of run {started.pk} (book/en)")
    assert any(line.startswith(f"{job}: chunk {body} failed: ") for line in caplog.messages)


def test_threads_in_line_do_not_each_wait_for_a_dead_database(monkeypatch):
    threads, tries = 5, []
    in_line = threading.Semaphore(0)

    class Line:
        lock = threading.Lock()

        def __enter__(self):
            in_line.release()
            self.lock.acquire()

        def __exit__(self, *error):
            self.lock.release()

    def connect():
        tries.append([in_line.acquire(timeout=5) for _ in range(threads)])
        raise OperationalError("no answer")

    def take_turn(number):
        with pytest.raises(OperationalError, match="no answer"), queue.turn():
            pass

    queue = writing._Queue()
    monkeypatch.setattr(queue, "_lock", Line())
    monkeypatch.setattr(writing, "connection", SimpleNamespace(ensure_connection=connect))
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(take_turn, range(threads)))
    assert len(tries) == 1
