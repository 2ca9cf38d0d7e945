"""Makes a job's model calls within the budget and the rate limits, and never pays twice."""

import hashlib
import json
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

from django.db.models import F, Q, Sum, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from translation.commissions.keys import endpoint
from translation.jobs import runs
from translation.jobs.leases import Lease, LeaseLost, Postponed
from translation.jobs.models import Run
from translation.jobs.writing import persist, release_connection, write
from translation.llm.client import complete
from translation.llm.errors import ModelError, RequestRefused
from translation.llm.messages import Prompt, Reply, Stop, Usage, estimate_tokens
from translation.models import Call, LanguageModel

MINUTE = timedelta(minutes=1)
REPLY_SHARE = 1.5
"""Output tokens set aside for each token of a request's text, until the true count is known."""


class Caller:
    """The `ask` that agents are given.

    Every reply is recorded before it is used. Agents are deterministic, so a job that starts over
    after a crash or a back-off gets the same replies again, free, up to where it stopped.
    """

    def __init__(self, lease: Lease, model: LanguageModel) -> None:
        self.lease, self.model = lease, model
        self.used: list[int] = []
        self.given_up = ""
        """Why no more calls are made. Recorded replies are still given."""

    def __call__(self, prompt: Prompt) -> Reply:
        model = self.model
        request = [model.pk, model.model_id, model.base_url, prompt.system, prompt.user]
        digest = hashlib.sha256(json.dumps(request).encode()).hexdigest()
        if recorded := self.lease.edition.calls.filter(digest=digest).first():
            self.used.append(recorded.pk)
            return Reply(recorded.reply, stop=Stop(recorded.stop))
        if self.given_up:
            raise RequestRefused(self.given_up)

        target = endpoint(model)
        call = self._admit(prompt)
        release_connection()
        try:
            reply = complete(target, prompt)
        except ModelError:
            self._record(call, Usage())
            raise
        answer = {"digest": digest, "reply": reply.text, "stop": reply.stop.value}
        persist(partial(self._record, call, reply.usage, **answer))
        self.used.append(call.pk)
        return reply

    def forget(self) -> None:
        """Let the next attempt ask again, instead of being handed the replies that failed."""
        Call.objects.filter(pk__in=self.used).update(digest="")

    def _admit(self, prompt: Prompt) -> Call:
        text_tokens = estimate_tokens(prompt.user)
        read = estimate_tokens(prompt.system) + text_tokens
        written = min(int(text_tokens * REPLY_SHARE), self.model.max_output_tokens)
        cost = self.model.cost(read, written)
        with write(self.lease.edition):
            if self._may_start(cost) and self._is_within_rate(read + written):
                self._spend(cost)
                return Call.objects.create(
                    model=self.model,
                    edition=self.lease.edition,
                    run=self.lease.run,
                    input_tokens=read,
                    output_tokens=written,
                    cost=cost,
                )
        raise Postponed

    def _may_start(self, cost: Decimal) -> bool:
        standing = self.lease.row.values_list(
            "run__state", "run__stopped_models", "run__budget", "run__spent", "model__busy_until"
        ).first()
        if standing is None:
            raise LeaseLost
        state, stopped, budget, spent, busy_until = standing
        if state != Run.State.RUNNING or self.model.name in stopped or busy_until > timezone.now():
            return False
        if budget is not None and spent + cost > budget:
            runs.pause(self.lease.run, f"The next call would go over the budget of {budget}.")
            return False
        return True

    def _is_within_rate(self, tokens: int) -> bool:
        most_calls, most_tokens = self.model.requests_per_minute, self.model.tokens_per_minute
        if not (most_calls or most_tokens):
            return True
        # Runs of other novels, on other machines, count against the same limits.
        LanguageModel.objects.select_for_update(no_key=True).get(pk=self.model.pk)
        recent = self.model.calls.filter(started__gt=timezone.now() - MINUTE).order_by("-started")
        newest_first = F("started").desc()
        with_this = recent.annotate(
            calls=Window(RowNumber(), order_by=newest_first) + 1,
            tokens=Window(Sum(F("input_tokens") + F("output_tokens")), order_by=newest_first)
            + tokens,
        )
        over = Q(calls__gt=most_calls) if most_calls else Q()
        over |= Q(tokens__gt=most_tokens) if most_tokens else Q()
        if in_the_way := with_this.filter(over).values_list("started", flat=True).first():
            hold(self.model, in_the_way + MINUTE)
        return not in_the_way

    def _record(self, call: Call, usage: Usage, **reply: str) -> None:
        # No lease is needed: a reply that was paid for is worth keeping even in a cancelled run.
        cost = self.model.cost(usage.input, usage.output, usage.cached)
        with write(self.lease.edition):
            # An earlier try may have been committed just before the connection broke.
            if Call.objects.filter(pk=call.pk, stop="").update(
                input_tokens=usage.input, output_tokens=usage.output, cost=cost, **reply
            ):
                self._spend(cost - call.cost)

    def _spend(self, cost: Decimal) -> None:
        if cost:
            Run.objects.filter(pk=self.lease.run.pk).update(spent=F("spent") + cost)


def hold(model: LanguageModel, until: datetime) -> None:
    """Lease none of a model's jobs, in any run, before this time."""
    LanguageModel.objects.filter(pk=model.pk, busy_until__lt=until).update(busy_until=until)
