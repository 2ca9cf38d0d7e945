"""Leases jobs for one worker, as many as it has room for."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from uuid import UUID, uuid4

from django.db import connection
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from translation.jobs.fairness import Claim, Load, Rota
from translation.jobs.leases import TERM, stopping
from translation.jobs.models import Job, Run
from translation.jobs.writing import OUTAGE, RETRY_SECONDS, write
from translation.locks import Lock
from translation.models import Edition, LanguageModel

logger = logging.getLogger(__name__)

THREADS = 256
POLL_SECONDS = 0.05
FULL_SECONDS = 0.5
"""How long a worker with no room goes without counting again, unless one of its jobs ends."""
_LEASE = ("pk", "token")
_CLAIM = ("run", "run__edition__novel", "model", "run__is_urgent")

job_ended = threading.Event()
held: set[tuple[int, UUID]] = set()
"""The leases that this process is working on."""


class Dispatcher:
    def __init__(
        self,
        send: Callable[[int, UUID], object],
        edition: Edition | None = None,
        threads: int = THREADS,
    ) -> None:
        self.send, self.threads = send, threads
        self.scope = {"run__edition": edition} if edition else {}
        self.is_open = True
        """Whether it takes new jobs. Those under way are renewed regardless."""
        self.renewed = time.monotonic()
        self._tokens: set[UUID] = set()
        self._rota = Rota()
        self._refused: set[Claim] = set()
        self._counted = 0.0

    def serve(self) -> None:
        while True:
            try:
                self.step()
            except Exception as error:
                logger.error("Jobs cannot be leased: %r", error)
                connection.close()
                time.sleep(RETRY_SECONDS)

    def step(self, patience: float = POLL_SECONDS) -> None:
        """Send out what is ready, then wait until more may be."""
        if job_ended.is_set() or time.monotonic() > self._counted + FULL_SECONDS:
            self._refused = set()
        job_ended.clear()
        self._renew()
        if self.is_open:
            self.dispatch(self._refused)
        else:
            self.hand_back()
        job_ended.wait(patience)

    def dispatch(self, refused: Collection[Claim] = ()) -> int:
        """`refused` are the claims that are known to have no room."""
        ready = self._count_ready()
        if all(claim in refused for claim in ready):
            return 0
        if not any(map(self._load().has_room_for, ready)):
            self._refused, self._counted = set(ready), time.monotonic()
            return 0
        token = uuid4()
        with write(Lock.DISPATCH):
            allotted = Counter(self._rota.allot(ready, self._load()))
            chosen = [pk for claim, many in allotted.items() for pk in self._first(claim, many)]
            jobs = Job.objects.filter(pk__in=chosen)
            # A token that is still there belongs to a worker that died.
            jobs.exclude(token=None).update(setbacks=F("setbacks") + 1)
            jobs.update(token=token, available=timezone.now() + TERM)
        self._tokens.add(token)
        try:
            for job_id in chosen:
                self.send(job_id, token)
        except Exception:
            self.hand_back()
            raise
        return len(chosen)

    def wind_down(self) -> None:
        """Take no more jobs, and have those under way stop after their present step."""
        self.is_open = False
        stopping.set()

    def hand_back(self) -> None:
        """Free the jobs that were sent and have not begun, as they may never arrive."""
        if tokens := self._tokens.copy():
            with suppress(*OUTAGE), write(Lock.DISPATCH):  # Failing that, their leases run out.
                jobs = _unlocked(Job.objects.filter(token__in=tokens).exclude(pk__in=_held_ids()))
                freed = Job.objects.filter(pk__in=jobs.values("pk"))
                freed.update(token=None, available=timezone.now())
            self._tokens -= tokens

    def _ready(self) -> QuerySet[Job]:
        return Job.objects.filter(
            available__lte=timezone.now(), run__state=Run.State.RUNNING, **self.scope
        )

    def _count_ready(self) -> dict[Claim, int]:
        rows = self._ready().values_list(*_CLAIM).annotate(Count("pk")).order_by("run", "model")
        return {Claim._make(claim): many for *claim, many in rows}

    def _first(self, claim: Claim, many: int) -> list[int]:
        jobs = _unlocked(self._ready()).filter(run=claim.run, model=claim.model)
        # After a long wait for the database, a lease of its own can be overdue for renewal.
        jobs = jobs.exclude(pk__in=_held_ids()).order_by("pk")
        return list(jobs.values_list("pk", flat=True)[:many])

    def _load(self) -> Load:
        now = timezone.now()
        callable_now = LanguageModel.objects.filter(busy_until__lte=now)
        leased = Job.objects.filter(token__isnull=False, available__gt=now)
        claims = {row[:2]: Claim._make(row[2:]) for row in leased.values_list(*_LEASE, *_CLAIM)}
        busy = held.copy()
        self._tokens &= {token for _, token in claims}
        load = Load(self.threads, dict(callable_now.values_list("pk", "concurrency")))
        for lease, claim in claims.items():
            load.add(claim, is_here=lease in busy or lease[1] in self._tokens)
        # A cancelled job keeps its thread until its call returns.
        load.taken += len(busy - claims.keys())
        return load

    def _renew(self) -> None:
        if time.monotonic() - self.renewed < TERM.total_seconds() / 5:
            return
        if leases := held.copy():
            ids, tokens = zip(*leases, strict=True)
            with write(Lock.DISPATCH):
                jobs = _unlocked(Job.objects.filter(pk__in=ids, token__in=tokens))
                Job.objects.filter(pk__in=jobs.values("pk")).update(available=timezone.now() + TERM)
        self.renewed = time.monotonic()


def _held_ids() -> list[int]:
    return [job_id for job_id, _ in held.copy()]


def _unlocked(jobs: QuerySet[Job]) -> QuerySet[Job]:
    """Those that are not being committed or cancelled. Waiting for them could deadlock."""
    return jobs.select_for_update(skip_locked=True, of=["self"])
