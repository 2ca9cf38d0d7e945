"""The geometry of charts. Across is in percent and down is in pixels, so text never shrinks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

ROW_HEIGHT = 48
PLOT_HEIGHT = 220
TICKS = 4
COLOURS = 6
PLACES = 4
"""The most decimals that a figure shows. An axis does not zoom in on anything finer."""
NARROWEST_LABELLED = 9
"""Percent. A narrower part of a bar has no room for its figure."""


@dataclass(frozen=True)
class Axis:
    ticks: list[float]

    @classmethod
    def over(cls, values: Sequence[float]) -> Self:
        """Round ticks that take in all the values."""
        low, high = round(min(values), PLACES), round(max(values), PLACES)
        rough = ((high - low) or abs(high) or 1) / TICKS
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        first = math.floor(round(low / step, 9))
        last = max(math.ceil(round(high / step, 9)), first + 1)
        return cls([round(n * step, 9) for n in range(first, last + 1)])

    def percent(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def marks(self) -> list[tuple[float, str]]:
        return [(self.percent(tick), f"{tick:.9g}".replace("-", "−")) for tick in self.ticks]


class Part(NamedTuple):
    x: float
    width: float
    tone: str
    title: str

    @property
    def middle(self) -> float | None:
        """Where its figure goes, if that fits."""
        return round(self.x + self.width / 2, 2) if self.width >= NARROWEST_LABELLED else None


class Bar(NamedTuple):
    label: str
    note: str
    parts: list[Part]


def bar(
    label: str, note: str, amounts: Iterable[float], key: Mapping[str, str], whole: float
) -> Bar:
    """Amounts end to end, as shares of a whole. `key` gives each one's name by its tone."""
    parts, x = [], 0.0
    for amount, (tone, name) in zip(amounts, key.items(), strict=True):
        if amount:
            parts.append(Part(round(x, 2), round(100 * amount / whole, 2), tone, name))
            x += 100 * amount / whole
    return Bar(label, note, parts)


class Point(NamedTuple):
    """A figure and its interval."""

    label: str
    note: str
    value: float
    interval: Sequence[float] | None

    def on(self, axis: Axis) -> "Point":
        ends = self.interval and [axis.percent(end) for end in self.interval]
        return self._replace(value=axis.percent(self.value), interval=ends)


def spanning(points: Iterable[Point], *others: float) -> Axis:
    return Axis.over([*others, *(v for p in points for v in (p.value, *(p.interval or ())))])


class Dot(NamedTuple):
    x: float
    y: float
    value: float


@dataclass(frozen=True)
class Curve:
    label: str
    tone: str
    dots: list[Dot]

    @property
    def lines(self) -> list[tuple[Dot, Dot]]:
        return list(pairwise(self.dots))


@dataclass(frozen=True)
class Plot:
    curves: list[Curve]
    columns: list[tuple[float, str]]
    levels: list[tuple[float, str]]

    @classmethod
    def of(cls, columns: Sequence[str], series: Mapping[str, Sequence[float]]) -> Self:
        """A curve for each series, over evenly spaced columns."""
        axis = Axis.over([value for values in series.values() for value in values])
        across = [round(100 * (n + 0.5) / len(columns), 2) for n in range(len(columns))]

        def down(percent: float) -> float:
            return round(PLOT_HEIGHT * (1 - percent / 100), 1)

        curves = [
            Curve(
                label,
                f"series-{number % COLOURS}",
                [Dot(x, down(axis.percent(v)), v) for x, v in zip(across, values, strict=True)],
            )
            for number, (label, values) in enumerate(series.items())
        ]
        levels = [(down(percent), text) for percent, text in axis.marks()]
        return cls(curves, list(zip(across, columns, strict=True)), levels)
