"""How far annotators agree. A unit is one item's scores, by annotator."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

from translation.evaluation.measures.bootstrap import FEWEST_UNITS
from translation.evaluation.measures.distributions import SCORES

Unit = Mapping[str, int]
Table = Counter[tuple[int, int]]
"""How many items got each pair of scores from two annotators."""

DISPUTED = 2
"""The gap between two scores that sends an item to a reviewer."""

# Krippendorff's thresholds for firm and for tentative conclusions.
_RELIABLE, _TENTATIVE = 0.8, 0.667


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    differences: tuple[int, ...]
    """The items on which their scores differ by 0, 1, 2, 3 and 4."""
    kappa: float | None

    @property
    def shared(self) -> int:
        return sum(self.differences)


@dataclass(frozen=True)
class Agreement:
    shared: int
    """The items that two or more annotators rated."""
    alpha: float | None
    pairs: list[Pair]

    @property
    def differences(self) -> list[int]:
        return [sum(pair.differences[gap] for pair in self.pairs) for gap in range(len(SCORES))]

    @property
    def kappa(self) -> float | None:
        """The mean over pairs of annotators."""
        kappas = [pair.kappa for pair in self.pairs if pair.kappa is not None]
        return fmean(kappas) if kappas else None

    def __str__(self) -> str:
        if self.shared < FEWEST_UNITS:
            return (
                f"Too few texts have been rated twice to measure agreement: "
                f"{self.shared}, where it takes {FEWEST_UNITS}."
            )
        if self.alpha is None:
            return "Every score is the same, so agreement cannot be told from chance."
        if self.alpha >= _RELIABLE:
            return "The annotators agree well enough to rely on."
        if self.alpha >= _TENTATIVE:
            return "The annotators agree well enough for tentative conclusions."
        return "The annotators agree too little for firm conclusions."


def agreement(units: Iterable[Unit]) -> Agreement:
    shared = [unit for unit in units if len(unit) > 1]
    tables: defaultdict[tuple[str, str], Table] = defaultdict(Counter)
    for scores, count in Counter(tuple(sorted(unit.items())) for unit in shared).items():
        for (first, one), (second, other) in combinations(scores, 2):
            tables[first, second][one, other] += count
    return Agreement(
        len(shared),
        ordinal_alpha(shared) if len(shared) >= FEWEST_UNITS else None,
        [_pair(*names, table) for names, table in sorted(tables.items())],
    )


def weighted_kappa(table: Table) -> float | None:
    """Cohen's kappa with quadratic weights. None if every score is the same."""
    rows: Counter[int] = Counter()
    columns: Counter[int] = Counter()
    for (one, other), count in table.items():
        rows[one] += count
        columns[other] += count
    observed = sum(count * (one - other) ** 2 for (one, other), count in table.items())
    expected = sum(rows[a] * columns[b] * (a - b) ** 2 for a, b in product(rows, columns))
    return 1 - table.total() * observed / expected if expected else None


def ordinal_alpha(units: Sequence[Unit]) -> float | None:
    """Krippendorff's alpha, for units of two or more scores. None if every score is the same."""
    totals = Counter(score for unit in units for score in unit.values())
    # The ordinal distance between two scores is the squared difference of their mid-ranks.
    rank = {s: sum(totals[t] for t in totals if t < s) + totals[s] / 2 for s in totals}
    kinds = Counter(tuple(sorted(unit.values())) for unit in units)
    observed = sum(
        count * sum((rank[a] - rank[b]) ** 2 for a, b in combinations(unit, 2)) / (len(unit) - 1)
        for unit, count in kinds.items()
    )
    expected = sum(
        totals[a] * totals[b] * (rank[a] - rank[b]) ** 2 for a, b in combinations(totals, 2)
    )
    return 1 - (totals.total() - 1) * observed / expected if expected else None


def _pair(first: str, second: str, table: Table) -> Pair:
    differences = [0] * len(SCORES)
    for (one, other), count in table.items():
        differences[abs(one - other)] += count
    kappa = weighted_kappa(table) if table.total() >= FEWEST_UNITS else None
    return Pair(first, second, tuple(differences), kappa)
