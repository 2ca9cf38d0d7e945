"""A sweep's d-BLEU against chunk size, for each model."""

from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from translation.evaluation.models import Sweep, Trial
from translation.models import Edition
from translation.prose import list_chapters


@dataclass(frozen=True)
class Curves:
    sweep: Sweep
    by_model: dict[str, list[Trial]]

    @property
    def by_size(self) -> dict[int, tuple[Trial, ...]]:
        return {row[0].size: row for row in zip(*self.by_model.values(), strict=True)}

    @property
    def best_sizes(self) -> list[int]:
        """By the mean over the models. None is best if all score alike."""
        means = {size: fmean(t.d_bleu or 0 for t in row) for size, row in self.by_size.items()}
        best = [size for size, mean in means.items() if mean == max(means.values())]
        return best if len(best) < len(means) else []

    @property
    def chapters(self) -> str:
        return list_chapters(self.sweep.chapters)

    @property
    def signature(self) -> str:
        return next(iter(self.by_model.values()))[0].signature


def curves(edition: Edition) -> Curves | None:
    """Of the latest sweep that has scores, for the models that got through every size."""
    sweep = edition.sweeps.filter(trials__d_bleu__isnull=False).first()
    if sweep is None:
        return None
    trials = sweep.trials.exclude(model__in=sweep.trials.filter(d_bleu=None).values("model"))
    by_model = {model: list(group) for model, group in groupby(trials, lambda trial: trial.model)}
    return Curves(sweep, by_model) if by_model else None
