"""A lease is the right to do one job. A result commits only while its lease holds."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import ParamSpec, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from translation import garbage
from translation.jobs.models import Job, Run
from translation.jobs.processes import call_in_child
from translation.jobs.writing import is_crowded, release_connection, write
from translation.models import Edition

P = ParamSpec("P")
T = TypeVar("T")

TERM = timedelta(seconds=15)
TURN_SECONDS = 5.0
"""After this long, a job gives its place to whoever is next in line, which may be itself."""

stopping = threading.Event()
"""Set when this process is shutting down."""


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
    taken: float = field(default_factory=time.monotonic)

    def __str__(self) -> str:
        edition = self.edition
        return f"{self.job} ({edition.novel.slug}/{edition.language})"

    @property
    def run(self) -> Run:
        return self.job.run

    @property
    def edition(self) -> Edition:
        return self.job.run.edition

    @property
    def chunks_a_commit(self) -> int:
        """People's writes wait for each commit, so it is small while they are making some."""
        if is_crowded(self.edition):
            return 20
        return 100 if self.shares_process else 1000

    @property
    def chapters_a_commit(self) -> int:
        return self.chunks_a_commit // 20

    @property
    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, token=self.job.token)

    @contextmanager
    def commit(self) -> Iterator[None]:
        with write(self.edition, in_bulk=self.job.model_id is None):
            if not self.row.update(available=timezone.now() + TERM):
                raise LeaseLost
            yield

    def give_way(self) -> None:
        """Call this between steps, where starting over would repeat nothing."""
        if stopping.is_set() or time.monotonic() - self.taken > TURN_SECONDS:
            raise Postponed

    def compute(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do CPU-bound work where it cannot starve the threads that wait for models."""
        release_connection()
        if not self.shares_process:
            with garbage.collect_afterwards():
                return function(*args, **kwargs)
        try:
            return call_in_child(function, *args, **kwargs)
        except BrokenProcessPool:  # The child was killed, which is no worse than a killed worker.
            raise Postponed(is_setback=True) from None
