"""Does leased jobs, and records how each one ended."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import connection
from django.db.models import F
from django.utils import timezone

from translation.errors import InputError
from translation.jobs import dispatcher, runs
from translation.jobs.leases import Lease, LeaseLost, Postponed
from translation.jobs.models import Job, Run
from translation.jobs.stages import current_stage
from translation.jobs.writing import OUTAGE, release_connection

logger = logging.getLogger(__name__)

MAX_SETBACKS = 12
DATABASE_RETRIES = 5
OUTAGE_SECONDS = 30
"""How long a command waits for a database that has failed."""
PROGRESS_SECONDS = 0.25
"""A command has nobody's urgent work to look out for, so it need not poll as a server does."""


def perform(job_id: int, token: UUID, *, shares_process: bool = False) -> None:
    dispatcher.held.add((job_id, token))
    try:
        with suppress(LeaseLost, Job.DoesNotExist):
            jobs = Job.objects.select_related("run__edition__novel", "model")
            _attempt(Lease(jobs.get(pk=job_id, token=token), shares_process))
    except OUTAGE as error:
        logger.error("Job %s is left for its lease to run out: %s", job_id, error)
        connection.close()
    finally:
        release_connection()
        dispatcher.held.discard((job_id, token))
        dispatcher.job_ended.set()


def work_until_ended(run: Run, on_progress: Callable[[Run], None]) -> None:
    """Do the work of a run's edition in this process, until that run is no longer active."""
    with ThreadPoolExecutor(dispatcher.THREADS) as pool:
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
                    time.sleep(1)
        except KeyboardInterrupt:
            runs.end(run, Run.State.CANCELLED)
            raise
    run.refresh_from_db()


def _attempt(lease: Lease) -> None:
    stage = current_stage(lease.run)
    logger.info("%s: %s, chunks %s", lease, stage.label, lease.job.chunk_ids or "that are due")
    try:
        if lease.job.setbacks > MAX_SETBACKS:
            raise InputError("its worker was stopped again and again. Is there enough memory?")
        further = list(stage.work(lease))
    except LeaseLost:
        raise
    except Postponed as wait:
        _postpone(lease, wait)
    except OUTAGE as error:
        logger.error("%s: the database failed: %s", lease, error)
        connection.close()
        if lease.job.setbacks < DATABASE_RETRIES:
            _postpone(lease, Postponed(2**lease.job.setbacks, is_setback=True))
        else:
            _fail(lease, f"{stage.label} failed in the database: {error}")
    except Exception as error:
        logger.exception("%s failed in %s, chunks %s", lease, stage.path, lease.job.chunk_ids)
        cause = error if isinstance(error, InputError) else f"{error!r}. See litproj.log."
        _fail(lease, f"{stage.label} failed: {cause}")
    else:
        with lease.commit():
            _finish(lease, further)


def _postpone(lease: Lease, wait: Postponed) -> None:
    with lease.commit():
        lease.row.update(
            token=None,
            available=timezone.now() + timedelta(seconds=wait.seconds),
            setbacks=F("setbacks") + int(wait.is_setback),
        )


def _fail(lease: Lease, message: str) -> None:
    with lease.commit():
        runs.end(lease.run, Run.State.FAILED, message)


def _finish(lease: Lease, further: list[Job]) -> None:
    lease.row.delete()
    for job in further:
        job.run = lease.run
    Job.objects.bulk_create(further)
    if lease.job.chunk_ids is not None:
        Run.objects.filter(pk=lease.run.pk).update(jobs_done=F("jobs_done") + 1)
    runs.advance(lease.run)
