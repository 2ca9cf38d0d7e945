"""Has the client agent compare the wordings of a campaign's passages."""

import math
from collections.abc import Sequence
from decimal import Decimal

from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.db.models.functions import Length

from translation.agents import client
from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.agents.estimates import Workload, estimate_client
from translation.agents.presets import PAPER
from translation.commissions.costs import Line
from translation.evaluation import stages
from translation.evaluation.models import Campaign, Comparison, Judgement, Passage
from translation.jobs.models import Run
from translation.llm.messages import Ask
from translation.models import Chunk, LanguageModel

CONTEXT = 200
"""Characters of the preceding source that the judge sees."""

Judged = tuple[Passage, list[Comparison]]


class Judging(stages.Evaluating[Judged]):
    agent = "client"

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        return chunks.filter(pk__in=_unjudged(self.options.subject, self.model).values("chunk"))

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[Judged | Failure]:
        return [self._judge(ask, chunk) for chunk in chunks]

    def store(self, results: dict[Chunk, Judged]) -> None:
        for passage, comparisons in results.values():
            # A paused run's last jobs can overlap the first jobs of a new one.
            judgement, is_new = passage.judgements.get_or_create(judge=self.model.name)
            for comparison in comparisons:
                comparison.judgement = judgement
            Comparison.objects.bulk_create(comparisons if is_new else [])

    def passed(self) -> QuerySet[Comparison]:
        ours = Judgement.objects.filter(passage__campaign__edition=self.edition)
        return Comparison.objects.filter(judgement__in=ours.filter(judge=self.model.name))

    def _judge(self, ask: Ask, chunk: Chunk) -> Judged | Failure:
        passage = Passage.objects.get(campaign=self.options.subject, chunk=chunk)
        items = list(passage.items.order_by("pk"))
        brief = Brief(
            self.edition.language, self.edition.novel.style_note, passage.before[-CONTEXT:]
        )
        verdicts = client.judge_all(ask, brief, passage.source, [item.text for item in items])
        if isinstance(verdicts, Failure):
            return verdicts
        return passage, [
            Comparison(
                first=items[first],
                second=items[second],
                is_flipped=verdict.is_flipped,
                reason=verdict.reasons[0],
                reversed_reason=verdict.reasons[1],
                **verdict.outcomes,
            )
            for (first, second), verdict in verdicts.items()
        ]


stage = Judging.stage


def estimate(campaign: Campaign, model: LanguageModel) -> Line:
    passages = _unjudged(campaign.pk, model).annotate(wordings=Count("items"))
    calls = characters = 0
    for wordings, length in passages.values_list("wordings", Length("source")):
        calls += math.perm(wordings, 2)
        characters += math.perm(wordings, 2) * length
    edition = campaign.edition
    style = edition.novel.style_note
    work = Workload(edition.language, PAPER, calls, characters, context=CONTEXT, style=style)
    return Line(Judging.agent, model, estimate_client(work))


def start(
    campaign: Campaign, model: LanguageModel, by: User | None = None, budget: Decimal | None = None
) -> Run:
    return stages.start(campaign.edition, ["client"], campaign, [model], by=by, budget=budget)


def _unjudged(campaign_id: int | None, model: LanguageModel) -> QuerySet[Passage]:
    passages = Passage.objects.filter(campaign=campaign_id, chunk__isnull=False)
    return passages.exclude(judgements__judge=model.name)
