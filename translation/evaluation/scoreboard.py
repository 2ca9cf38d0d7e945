"""A scoring's figures, laid out beside those of one system."""

from dataclasses import dataclass

from translation.evaluation import systems
from translation.evaluation.measures.bootstrap import SIGNIFICANT
from translation.evaluation.models import Metric, Score, Scoring
from translation.exporting import MERGED
from translation.models import Edition
from translation.prose import list_chapters


@dataclass(frozen=True)
class Cell:
    metric: Metric
    score: Score
    baseline: Score

    @property
    def difference(self) -> float:
        return self.score.value - self.baseline.value

    @property
    def p_value(self) -> float | None:
        value: float | None = self.score.p_values.get(self.baseline.system)
        return value

    @property
    def is_significant(self) -> bool:
        return self.p_value is not None and self.p_value < SIGNIFICANT


@dataclass(frozen=True)
class Scoreboard:
    scoring: Scoring
    baseline: str
    columns: dict[Metric, list[Cell]]
    """For each metric that has been measured, a cell for each system."""

    @property
    def rows(self) -> list[tuple[str, tuple[Cell, ...]]]:
        rows = zip(*self.columns.values(), strict=True)
        return [(systems.label(cells[0].score.system), cells) for cells in rows]

    @property
    def chapters(self) -> str:
        return list_chapters(self.scoring.chapters)


def scoreboard(edition: Edition, baseline: str = "") -> Scoreboard | None:
    """For the latest scoring that has figures. The baseline is the merged text unless named."""
    scoring = edition.scorings.exclude(scores=None).first()
    if scoring is None:
        return None
    baseline = next(s for s in [baseline, MERGED, *scoring.systems] if s in scoring.systems)
    scores = {(score.metric, score.system): score for score in scoring.scores.all()}
    columns = {
        metric: [Cell(metric, scores[metric, s], scores[metric, baseline]) for s in scoring.systems]
        for metric in Metric
        if (metric, baseline) in scores
    }
    return Scoreboard(scoring, baseline, columns)
