"""Intervals and significance by resampling. The seed is fixed, so a figure never wavers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RESAMPLES = 1000
SEED = 12345
FEWEST_UNITS = 10
"""With fewer passages, items or documents, no interval or coefficient is given."""
SIGNIFICANT = 0.05
_BLOCK = 50
"""Resamples summed in one matrix product. All at once would not fit in memory for a long book."""
_ROUNDING = 1e-9


class Interval(NamedTuple):
    """The middle 95% of the resampled values."""

    low: float
    high: float


def interval(resampled: Floats) -> Interval:
    ordered, tail = np.sort(resampled), len(resampled) // 40
    return Interval(float(ordered[tail]), float(ordered[-1 - tail]))


def mean_interval(units: Iterable[Sequence[int]]) -> Interval | None:
    """For the mean of all values. Those of one unit are not independent, so are drawn together."""
    kinds = Counter((sum(values), len(values)) for values in units)
    count = kinds.total()
    if count < FEWEST_UNITS:
        return None
    # Units are of few kinds, so drawing how many of each takes the same time for any sample.
    sums, shares = zip(*((kind, n / count) for kind, n in sorted(kinds.items())), strict=True)
    totals = np.random.default_rng(SEED).multinomial(count, shares, RESAMPLES) @ np.array(sums)
    return interval(totals[:, 0] / totals[:, 1])


def resampled_sums(tables: Sequence[Floats]) -> list[Floats]:
    """Each table's column sums in every resample. All of them have the same rows drawn."""
    joined = np.hstack(tables)
    count, random = len(joined), np.random.default_rng(SEED)

    def weights() -> Floats:
        draws = (random.integers(count, size=count) for _ in range(_BLOCK))
        return np.array([np.bincount(rows, minlength=count) for rows in draws], dtype=float)

    sums = np.vstack([weights() @ joined for _ in range(RESAMPLES // _BLOCK)])
    return np.hsplit(sums, np.cumsum([table.shape[1] for table in tables[:-1]], dtype=int))


def p_value(difference: float, resampled_differences: Floats) -> float:
    """How often chance alone makes a gap this wide.

    A gap that is exactly as wide counts, or identical systems would be called different.
    """
    chance = np.abs(resampled_differences - resampled_differences.mean())
    return (int((chance >= abs(difference) - _ROUNDING).sum()) + 1) / (len(chance) + 1)
