"""Scores from 1 to 5, summed up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

SCORES = range(1, 6)


@dataclass(frozen=True)
class Distribution:
    """How often each score was given. LQR3, LQR4 and LQR5 are percentages."""

    counts: tuple[int, ...]

    @classmethod
    def of(cls, scores: Iterable[int]) -> Self:
        tally = Counter(scores)
        return cls(tuple(tally[score] for score in SCORES))

    @property
    def ratings(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(score * n for score, n in zip(SCORES, self.counts, strict=True)) / self.ratings

    @property
    def lqr3(self) -> float:
        return self._percent_from(3)

    @property
    def lqr4(self) -> float:
        return self._percent_from(4)

    @property
    def lqr5(self) -> float:
        return self._percent_from(5)

    def _percent_from(self, score: int) -> float:
        return 100 * sum(self.counts[SCORES.index(score) :]) / self.ratings
