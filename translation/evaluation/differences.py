"""One system's lead over another, where the same annotator rated both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from statistics import fmean

from translation.evaluation import systems
from translation.evaluation.measures.bootstrap import FEWEST_UNITS, Interval, mean_interval
from translation.evaluation.rated import RatedItem
from translation.exporting import FINAL, MERGED
from translation.prose import counted

BySystem = Mapping[str, Mapping[int, RatedItem]]
"""Each system's rated items, by passage."""


@dataclass(frozen=True)
class Difference:
    question: str
    first: str
    second: str
    passages: int
    mean: float
    interval: Interval | None
    is_same_text: bool

    def __str__(self) -> str:
        first, second = systems.label(self.first), systems.label(self.second)
        if self.interval is None:
            shared = counted(self.passages, "passage")
            return f"Too early to say: {first} and {second} have ratings for {shared} in common."
        if self.is_same_text:
            return (
                f"{first} and {second} have the same words in all {self.passages:,} rated passages."
            )
        low, high = self.interval
        gap = f"{self.mean:+.2f}, interval {low:+.2f} to {high:+.2f}".replace("-", "−")
        if low <= 0 <= high:
            return f"No clear difference between {first} and {second} ({gap})."
        return f"{first} is rated {'above' if low > 0 else 'below'} {second} ({gap})."


def best_first(by_mean: Sequence[str], rated: BySystem) -> list[str]:
    """Reorder systems by the passages that they share, as one may have had the easy ones.

    Those with too few ratings to tell come last.
    """

    def deficit(first: str, second: str) -> int:
        gaps = _gaps(rated[first], rated[second])
        return -sum(map(sum, gaps)) if len(gaps) >= FEWEST_UNITS else 0

    few = [system for system in by_mean if len(rated[system]) < FEWEST_UNITS]
    return sorted((s for s in by_mean if s not in few), key=cmp_to_key(deficit)) + few


def differences(drafts: Sequence[str], rated: BySystem) -> Iterator[Difference]:
    """The answers to a manager's questions. `drafts` starts with the best."""
    questions = {
        "Which draft is best?": drafts[:2],
        "Did merging help?": [MERGED, *drafts[:1]],
        "Did proofreading help?": [FINAL, MERGED],
    }
    for question, pair in questions.items():
        if len(pair) == 2 and all(system in rated for system in pair):
            first, second = pair
            gaps = _gaps(rated[first], rated[second])
            mean = fmean([gap for unit in gaps for gap in unit] or [0])
            is_same = rated[first].keys() == rated[second].keys() and all(
                second in item.systems for item in rated[first].values()
            )
            yield Difference(question, first, second, len(gaps), mean, mean_interval(gaps), is_same)


def _gaps(first: Mapping[int, RatedItem], second: Mapping[int, RatedItem]) -> list[list[int]]:
    """For each passage that someone rated in both systems."""
    gaps = (item.gaps(second[passage]) for passage, item in first.items() if passage in second)
    return list(filter(None, gaps))
