"""The runs that assess an edition, and their stages."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from decimal import Decimal
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import Model

from translation.commissions.commission import Commission
from translation.commissions.options import Options
from translation.evaluation.models import Metric
from translation.jobs import runs
from translation.jobs.models import Run
from translation.jobs.stages import Stage
from translation.models import Chunk, Edition, LanguageModel

Result = TypeVar("Result")

STAGES = {
    "client": Stage("Judging", "translation.evaluation.judging.stage"),
    "sweep": Stage("Translating at each size", "translation.evaluation.sweeping.stage"),
    "score-sweep": Stage("Scoring each size", "translation.evaluation.sweeping.score"),
    **{
        metric.value: Stage(f"Measuring {metric.label}", f"translation.evaluation.scoring.{metric}")
        for metric in Metric
    },
}


def start(
    edition: Edition,
    stages: Sequence[str],
    subject: Model,
    models: Iterable[LanguageModel] = (),
    *,
    by: User | None,
    budget: Decimal | None = None,
) -> Run:
    options = Options(evaluators=[model.pk for model in models], subject=subject.pk)
    return runs.start(edition, stages, by=by, options=asdict(options), budget=budget)


class Evaluating(Commission[Result]):
    """A commission whose chunks each stand for several calls, and so get a job each."""

    @classmethod
    def model_ids(cls, options: Options) -> list[int]:
        return options.evaluators

    def requests(self, chunks: Iterable[Chunk]) -> list[list[Chunk]]:
        return [[chunk] for chunk in chunks]
