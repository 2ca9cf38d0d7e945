"""What every stage that uses a model does: plan requests, make them, and cope with trouble."""

import logging
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, ClassVar, Generic, Self, TypeVar

from django.db.models import Q, QuerySet
from django.utils import timezone

from translation.agents import attempts
from translation.agents.labels import REFUSED
from translation.agents.presets import group_requests
from translation.commissions.calls import Caller, hold
from translation.commissions.options import Options
from translation.jobs.leases import Lease, Postponed
from translation.jobs.models import Job, Run
from translation.jobs.shares import share_out
from translation.llm.diagnosis import FILTERED
from translation.llm.errors import ModelBusy, ModelStopped
from translation.llm.messages import Ask
from translation.models import Chunk, Failure, LanguageModel

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

RETRIES = 6
FIRST_DELAY = 1.0
"""Seconds. Each retry of a busy model waits twice as long as the one before."""
LONGEST_WAIT = 900
"""Seconds. A model that asks for more patience than this is stopped."""
SIGN_OF_LIFE = timedelta(minutes=10)
HOPELESS = 8
"""Failed passages. So many stop a model on trial, if they outnumber those that it passed."""
TRIAL = 20
"""Passages. A model that has passed so many in an edition can do the work."""
FAILED_TRIAL = "most of its first replies were unusable; choose a more capable model"
_NOT_ITS_FAULT = Q(reason__in=[REFUSED.reason, FILTERED]) | Q(reason__startswith="the server")
"""A violent chapter or a server's trouble says nothing about how well a model does the work."""


class Commission(ABC, Generic[Result]):
    """One agent's work for one model on one edition."""

    agent: ClassVar[str]

    def __init__(self, run: Run, model: LanguageModel) -> None:
        self.run, self.model = run, model
        self.edition, self.options = run.edition, Options(**run.options)

    @classmethod
    def model_ids(cls, options: Options) -> list[int]:
        return list(filter(None, [getattr(options, cls.agent)]))

    @abstractmethod
    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        """Those of the chunks that the agent has yet to see."""

    @abstractmethod
    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[Result | attempts.Failure]:
        """Run the agent on one request's worth of chunks. No transaction is open."""

    @abstractmethod
    def store(self, results: dict[Chunk, Result]) -> None:
        """Keep the good results. The chunks are as they were read, and may have changed since."""

    def passed(self) -> QuerySet[Any] | None:
        """The model's good results in the edition. None if failing says nothing about it."""
        return None

    def distrust(self) -> None:
        """Take back what can be taken back from a model that has failed its trial."""

    def plan(self, chunks: Iterable[Chunk]) -> Iterable[Sequence[Chunk]]:
        """Groups of chunks that may run side by side. A group's requests are made in turn."""
        return self.requests(chunks)

    def requests(self, chunks: Iterable[Chunk]) -> list[list[Chunk]]:
        preset, limit = self.options.preset, self.model.max_output_tokens
        return group_requests(chunks, lambda chunk: chunk.source, preset, limit)

    @classmethod
    def stage(cls, lease: Lease) -> list[Job]:
        if lease.job.model:
            cls(lease.run, lease.job.model)._work(lease)
            return []
        return [job for commission in cls.of(lease.run) for job in commission._jobs(lease)]

    @classmethod
    def of(cls, run: Run) -> list[Self]:
        """A commission for each model that a run gives this agent's part."""
        ids = cls.model_ids(Options(**run.options))
        models = LanguageModel.objects.exclude(name__in=run.stopped_models).in_bulk(ids)
        return [cls(run, models[pk]) for pk in ids if pk in models]

    def prepare(self) -> None:
        """Set up what the jobs will need. A transaction is open."""

    def _jobs(self, lease: Lease) -> list[Job]:
        chunks = self.options.chunks(self.edition)
        failures = self._failures().filter(chunk__in=chunks)
        hard = set(failures.values_list("chunk", flat=True))
        with lease.commit():
            failures.delete()
            self.prepare()
        groups = list(self.plan(_in_order(self.outstanding(chunks))))
        # What failed before goes last, or it would fail the model's trial in every run.
        groups.sort(key=lambda group: any(chunk.pk in hard for chunk in group))
        return [
            Job(model=self.model, chunk_ids=[chunk.pk for group in share for chunk in group])
            for share in share_out(groups, self.model.concurrency)
        ]

    def _failures(self) -> QuerySet[Failure]:
        return Failure.objects.filter(model=self.model, agent=self.agent)

    def _work(self, lease: Lease) -> None:
        ids = lease.job.chunk_ids or []
        failed = self._failures().filter(chunk__in=ids).values("chunk")
        left = _in_order(self.outstanding(Chunk.objects.filter(pk__in=ids).exclude(pk__in=failed)))
        if self.model.name in lease.run.stopped_models:
            return
        try:
            requests = [chunks for group in self.plan(left) for chunks in self.requests(group)]
            for number, chunks in enumerate(requests):
                if number:
                    lease.give_way()
                self._request(lease, chunks)
        except ModelStopped as error:
            self._stop(lease, str(error))

    def _request(self, lease: Lease, chunks: Sequence[Chunk]) -> None:
        caller = Caller(lease, self.model)
        results = dict(zip(chunks, self._ask_patiently(lease, caller, chunks), strict=True))
        with lease.commit():
            # A paused run's last jobs can overlap a new run's first, and people go on editing.
            asked = Chunk.objects.filter(pk__in=[chunk.pk for chunk in chunks])
            wanted = set(self.outstanding(asked).values_list("pk", flat=True))
            good, failures = self._sort(lease, {c: r for c, r in results.items() if c.pk in wanted})
            if not self._was_found_hopeless():
                self.store(good)
            if failures:
                Failure.objects.bulk_create(failures, ignore_conflicts=True)
                caller.forget()
            if failures and caller.used and self._is_hopeless():
                self._stop(lease, FAILED_TRIAL)
                self.distrust()
            if lease.job.setbacks:  # Each request has its own retries.
                lease.job.setbacks = 0
                lease.row.update(setbacks=0)

    def _sort(
        self, lease: Lease, results: dict[Chunk, Result | attempts.Failure]
    ) -> tuple[dict[Chunk, Result], list[Failure]]:
        good, failures = {}, []
        for chunk, result in results.items():
            if isinstance(result, attempts.Failure):
                logger.warning("%s: chunk %s failed: %s", lease, chunk.pk, result.reason)
                failures.append(
                    Failure(chunk=chunk, model=self.model, agent=self.agent, reason=result.reason)
                )
            else:
                good[chunk] = result
        return good, failures

    def _is_hopeless(self) -> bool:
        results = self.passed()
        if results is None or (passed := results[:TRIAL].count()) == TRIAL:
            return False
        failures = self._failures().filter(chunk__in=self.options.chunks(self.edition))
        failed = failures.exclude(_NOT_ITS_FAULT).count()
        return failed >= HOPELESS and failed > passed

    def _was_found_hopeless(self) -> bool:
        stopped = Run.objects.values_list("stopped_models", flat=True).get(pk=self.run.pk)
        return bool(stopped.get(self.model.name) == FAILED_TRIAL)

    def _ask_patiently(
        self, lease: Lease, caller: Caller, chunks: Sequence[Chunk]
    ) -> Sequence[Result | attempts.Failure]:
        try:
            return self.ask(caller, chunks)
        except ModelBusy as busy:
            logger.warning("%s: chunk %s has to wait: %s", lease, chunks[0].pk, busy)
            asked, may_retry = busy.retry_after, lease.job.setbacks < RETRIES
            if asked and asked > LONGEST_WAIT:
                raise ModelStopped(f"{busy}, and asks for {asked / 60:.0f} minutes' rest") from None
            if not may_retry and not self._is_alive():
                raise ModelStopped(f"{busy}, at each of {RETRIES + 1} attempts") from None
            if not may_retry and not asked:
                caller.given_up = str(busy)
                return self.ask(caller, chunks)  # What its earlier replies got right is kept.
            with lease.commit():
                hold(self.model, timezone.now() + timedelta(seconds=asked or FIRST_DELAY / 4))
            delay = FIRST_DELAY * 2**lease.job.setbacks * random.uniform(0.75, 1.25)
            raise Postponed(asked or delay, is_setback=may_retry) from None

    def _is_alive(self) -> bool:
        """Whether the model has answered anything lately, so that the trouble is one request's."""
        recent = self.model.calls.filter(run=self.run, started__gt=timezone.now() - SIGN_OF_LIFE)
        return recent.exclude(stop="").exists()

    def _stop(self, lease: Lease, reason: str) -> None:
        with lease.commit():
            run = Run.objects.get(pk=lease.run.pk)
            run.stopped_models.setdefault(self.model.name, reason)
            run.save(update_fields=["stopped_models"])
            run.jobs.filter(model=self.model, token=None).delete()


def _in_order(chunks: QuerySet[Chunk]) -> list[Chunk]:
    return list(chunks.order_by("chapter_id", "position"))
