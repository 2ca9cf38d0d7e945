"""Leases jobs in order of priority, within each model's limit on calls in flight."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from itertools import product
from uuid import UUID, uuid4

from django.db import DatabaseError
from django.db.models import F, QuerySet
from django.utils import timezone

from translation.jobs.leases import TERM, write
from translation.jobs.models import Job, Run
from translation.models import Edition, LanguageModel

logger = logging.getLogger(__name__)

THREADS = 256
LOCAL_JOBS = 2
"""At a time, and as many again for urgent runs."""
POLL_SECONDS = 0.05

job_ended = threading.Event()
held: set[tuple[int, UUID]] = set()
"""The leases that this process is working on."""


class Dispatcher:
    def __init__(self, send: Callable[[int, UUID], object], edition: Edition | None = None) -> None:
        self.send = send
        self.scope = {"run__edition": edition} if edition else {}
        self.renewed = time.monotonic()

    def serve(self) -> None:
        while True:
            try:
                self.step()
            except DatabaseError:
                logger.exception("Jobs cannot be leased")
                time.sleep(5)

    def step(self, patience: float = POLL_SECONDS) -> None:
        """Send out what is ready, then wait until more may be."""
        job_ended.clear()
        self._renew()
        self.dispatch()
        job_ended.wait(patience)

    def dispatch(self) -> int:
        if not self._ready().exists():
            return 0
        token = uuid4()
        with write():
            chosen = self._choose()
            jobs = Job.objects.filter(pk__in=chosen)
            # A token that is still there belongs to a worker that died.
            jobs.exclude(token=None).update(setbacks=F("setbacks") + 1)
            jobs.update(token=token, available=timezone.now() + TERM)
        for job_id in chosen:
            self.send(job_id, token)
        return len(chosen)

    def _ready(self) -> QuerySet[Job]:
        return Job.objects.filter(
            available__lte=timezone.now(), run__state=Run.State.RUNNING, **self.scope
        )

    def _choose(self) -> list[int]:
        now = timezone.now()
        leased = Job.objects.filter(token__isnull=False, available__gt=now)
        busy: Counter[tuple[int | None, bool]] = Counter(
            leased.values_list("model", "run__is_urgent")
        )
        widths: dict[int | None, int] = {None: LOCAL_JOBS}
        widths |= LanguageModel.objects.filter(busy_until__lte=now).values_list("pk", "concurrency")
        chosen: list[int] = []
        kinds = Run.objects.filter(state=Run.State.RUNNING).values_list("is_urgent", flat=True)
        for urgent, model in product(sorted(set(kinds), reverse=True), widths):
            # Urgent calls go first, but a model's limit is the provider's and holds for all.
            taken = busy[model, urgent] + (busy[model, not urgent] if model else 0)
            room = min(widths[model] - taken, THREADS - busy.total())
            if room > 0:
                jobs = self._ready().filter(model=model, run__is_urgent=urgent).order_by("pk")
                ids = list(jobs.values_list("pk", flat=True)[:room])
                busy[model, urgent] += len(ids)
                chosen += ids
        return chosen

    def _renew(self) -> None:
        if time.monotonic() - self.renewed < TERM.total_seconds() / 5:
            return
        self.renewed = time.monotonic()
        if leases := list(held):
            ids, tokens = zip(*leases, strict=True)
            with write():
                jobs = Job.objects.filter(pk__in=ids, token__in=tokens)
                jobs.update(available=timezone.now() + TERM)
