"""Does leased jobs, and records how each one ended."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import F
from django.utils import timezone

from translation.errors import InputError
from translation.formats.txt import clean
from translation.jobs import dispatcher, runs
from translation.jobs.leases import Lease, LeaseLost, Postponed
from translation.jobs.models import Job, Run
from translation.jobs.stages import current_stage
from translation.jobs.writing import (
    OUTAGE,
    OUTAGE_SECONDS,
    RETRY_SECONDS,
    persist,
    release_connection,
)

logger = logging.getLogger(__name__)

MAX_SETBACKS = 12
DATABASE_RETRIES = 8
LONGEST_DELAY = 10
PROGRESS_SECONDS = 0.25
"""A command has nobody's urgent work to look out for, so it need not poll as a server does."""


def perform(job_id: int, token: UUID, *, shares_process: bool = False) -> None:
    dispatcher.held.add((job_id, token))
    try:
        with suppress(LeaseLost, Job.DoesNotExist):
            jobs = Job.objects.select_related("run__edition__novel", "model")
            persist(_attempt(Lease(jobs.get(pk=job_id, token=token), shares_process)))
    except OUTAGE as error:
        logger.error("Job %s is left for its lease to run out: %s", job_id, error)
        connection.close()
    finally:
        release_connection()
        dispatcher.held.discard((job_id, token))
        dispatcher.job_ended.set()


def work_until_ended(run: Run, on_progress: Callable[[Run], None]) -> None:
    """Do the work of a run's edition in this process, until that run is no longer active."""
    with _threads() as pool:
        source = dispatcher.Dispatcher(
            lambda job_id, token: pool.submit(perform, job_id, token), run.edition
        )
        healthy = time.monotonic()
        try:
            while run.is_active:
                try:
                    source.step(PROGRESS_SECONDS)
                    run.refresh_from_db(fields=["state", "position", "jobs_done"])
                    on_progress(run)
                    healthy = time.monotonic()
                except OUTAGE:
                    if time.monotonic() - healthy > OUTAGE_SECONDS:
                        raise
                    connection.close()
                    time.sleep(RETRY_SECONDS)
        except KeyboardInterrupt:
            runs.end(run, Run.State.CANCELLED)
            raise
    run.refresh_from_db()


@contextmanager
def _threads() -> Iterator[ThreadPoolExecutor]:
    """A pool that closes its threads' connections, so that SQLite ends up as one whole file."""
    used = []

    def enlist() -> None:
        connection.inc_thread_sharing()
        used.append(connections[DEFAULT_DB_ALIAS])

    with ThreadPoolExecutor(dispatcher.THREADS, initializer=enlist) as pool:
        yield pool
    for each in used:
        each.close()


def _attempt(lease: Lease) -> Callable[[], None]:
    """Do a job. Returns the change that records how it ended."""
    stage, chunks = current_stage(lease.run), lease.job.chunk_ids or "that are due"
    logger.info("%s: %s, chunks %s", lease, stage.label, chunks)
    try:
        if lease.job.setbacks > MAX_SETBACKS:
            raise InputError("its worker was stopped again and again. Is there enough memory?")
        return partial(_finish, lease, list(stage.work(lease)))
    except LeaseLost:
        raise
    except Postponed as wait:
        return partial(_postpone, lease, wait)
    except OUTAGE as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        logger.error("%s, chunks %s: the database failed: %s", lease, chunks, cause)
        connection.close()
        return _after_outage(lease, f"{stage.label} failed in the database: {cause}.")
    except Exception as error:
        logger.exception("%s failed in %s, chunks %s", lease, stage.path, chunks)
        cause = str(error) if isinstance(error, InputError) else f"{error!r}. See litproj.log."
        return partial(_fail, lease, f"{stage.label} failed: {cause}")


def _after_outage(lease: Lease, message: str) -> Callable[[], None]:
    if lease.run.is_urgent and lease.job.model is None:
        # It costs nothing, and nobody would think to ask again for a change that was accepted.
        return partial(_postpone, lease, Postponed(LONGEST_DELAY / 2), f"{message} Trying again.")
    if lease.job.setbacks < DATABASE_RETRIES:
        delay = min(2**lease.job.setbacks, LONGEST_DELAY)
        return partial(_postpone, lease, Postponed(delay, is_setback=True))
    return partial(_fail, lease, message)


def _postpone(lease: Lease, wait: Postponed, message: str = "") -> None:
    with lease.commit():
        lease.row.update(
            token=None,
            available=timezone.now() + timedelta(seconds=wait.seconds),
            setbacks=F("setbacks") + int(wait.is_setback),
        )
        _note(lease.run, message=message or F("message"))


def _fail(lease: Lease, message: str) -> None:
    with lease.commit():
        runs.end(lease.run, Run.State.FAILED, clean(message))


def _finish(lease: Lease, further: list[Job]) -> None:
    with lease.commit():
        lease.row.delete()
        Job.objects.bulk_create(
            Job(run=lease.run, model=job.model, chunk_ids=job.chunk_ids) for job in further
        )
        _note(lease.run, jobs_done=F("jobs_done") + int(lease.job.chunk_ids is not None))
        runs.advance(lease.run)


def _note(run: Run, **changes: object) -> None:
    Run.objects.filter(pk=run.pk).update(moved=timezone.now(), **changes)
