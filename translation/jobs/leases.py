"""A lease is the right to do one job. A result commits only while its lease holds."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import ParamSpec, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from translation.jobs.models import Job, Run
from translation.jobs.processes import call_in_child
from translation.models import Edition

P = ParamSpec("P")
T = TypeVar("T")

TERM = timedelta(seconds=15)

# SQLite's writers wait by sleeping, for up to 100 ms at a time. Threads that queue here instead
# start the moment the one ahead commits.
_writer = threading.RLock()


@contextmanager
def write() -> Iterator[None]:
    """A transaction, for the many threads of a worker."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Waiting for the disk at each commit would allow some 40 calls a second. A killed process
        # still loses nothing; a power cut can take back a worker's last jobs, which are done again.
        connection.cursor().execute("PRAGMA synchronous=NORMAL")
    with _writer, transaction.atomic():
        yield


class LeaseLost(Exception):
    """The run was cancelled, or the job was given to another worker."""


@dataclass
class Postponed(Exception):
    """The job cannot go on now, and is to be tried again."""

    seconds: float = 0
    is_setback: bool = False


@dataclass(frozen=True)
class Lease:
    job: Job
    shares_process: bool = False
    """Other runs' model calls are in flight in this process."""

    @property
    def run(self) -> Run:
        return self.job.run

    @property
    def edition(self) -> Edition:
        return self.job.run.edition

    @property
    def chunks_a_commit(self) -> int:
        """Few in a server's worker, where people's own writes wait for each commit."""
        return 60 if self.shares_process else 1000

    @property
    def chapters_a_commit(self) -> int:
        return self.chunks_a_commit // 20

    @property
    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, token=self.job.token)

    @contextmanager
    def commit(self) -> Iterator[None]:
        with write():
            if not self.row.update(available=timezone.now() + TERM):
                raise LeaseLost
            yield

    def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do CPU-bound work where it cannot starve the threads that wait for models."""
        if self.shares_process:
            return call_in_child(function, *args, **kwargs)
        return function(*args, **kwargs)
