"""Draws results as SVG."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template

from translation.evaluation import charts, systems
from translation.evaluation.charts import Axis, Bar, Plot, Point
from translation.evaluation.curves import Curves
from translation.evaluation.measures.distributions import SCORES, Distribution
from translation.evaluation.results import SystemResult
from translation.evaluation.scoreboard import Cell
from translation.evaluation.verdicts import Record

register = template.Library()

BARS, POINTS, PLOT = (f"evaluation/charts.html#{name}" for name in ("bars", "points", "plot"))
SCORE_KEY = {f"score-{score}": str(score) for score in SCORES}
OUTCOME_KEY = {"score-5": "Win", "score-3": "Tie", "score-1": "Lose"}

Context = dict[str, Any]


@register.filter
def labels(names: Iterable[str]) -> str:
    return ", ".join(map(systems.label, names))


@register.filter
def signed(value: float, places: int = 0) -> str:
    return f"{value:+.{places}f}".replace("-", "−") if round(value, places) else f"{0:.{places}f}"


@register.inclusion_tag(BARS)
def annotator_chart(title: str, distributions: Mapping[str, Distribution]) -> Context:
    bars = [
        charts.bar(name, f"mean {found.mean:.2f}", found.counts, SCORE_KEY, found.ratings)
        for name, found in distributions.items()
    ]
    return _rows(title, bars) | {"key": SCORE_KEY}


@register.inclusion_tag(BARS)
def share_chart(title: str, results: Sequence[SystemResult]) -> Context:
    bars = [charts.bar(r.name, "", r.counts, SCORE_KEY, r.ratings) for r in results]
    return _rows(title, bars) | {"key": SCORE_KEY}


@register.inclusion_tag(BARS)
def outcome_chart(title: str, records: Sequence[Record]) -> Context:
    bars = [charts.bar(r.name, "", (r.win, r.tie, r.lose), OUTCOME_KEY, 100) for r in records]
    return _rows(title, bars) | {"key": OUTCOME_KEY}


@register.inclusion_tag(BARS)
def change_chart(title: str, before: float, after: float) -> Context:
    whole = max(before, after)
    bars = [
        charts.bar("Before", f"{before:.2f}", [before], {"score-3": "Before"}, whole),
        charts.bar("After", f"{after:.2f}", [after], {"score-5": "After"}, whole),
    ]
    return _rows(title, bars)


@register.inclusion_tag(POINTS)
def mean_chart(title: str, results: Sequence[SystemResult]) -> Context:
    points = [Point(r.name, f"{r.mean:.2f}", r.mean, r.interval) for r in results]
    return _points(title, points, Axis(list(SCORES)))


@register.inclusion_tag(POINTS)
def net_chart(title: str, records: Sequence[Record]) -> Context:
    points = [Point(r.name, f"{signed(r.net)}%", r.net, r.interval) for r in records]
    return _points(title, points, charts.spanning(points, 0))


@register.inclusion_tag(POINTS)
def metric_chart(cells: Sequence[Cell]) -> Context:
    metric, scores = cells[0].metric, [cell.score for cell in cells]
    points = [
        Point(systems.label(s.system), f"{s.value:.{metric.places}f}", s.value, s.interval)
        for s in scores
    ]
    return _points(str(metric.label), points, charts.spanning(points))


@register.inclusion_tag(PLOT)
def sweep_chart(title: str, curves: Curves) -> Context:
    series = {model: [t.d_bleu or 0 for t in trials] for model, trials in curves.by_model.items()}
    plot = Plot.of([str(size) for size in curves.by_size], series)
    key = {curve.tone: curve.label for curve in plot.curves}
    return {"title": title, "plot": plot, "key": key, "height": charts.PLOT_HEIGHT}


def _rows(title: str, rows: Sequence[Bar | Point]) -> Context:
    placed = [(number * charts.ROW_HEIGHT, row) for number, row in enumerate(rows)]
    return {"title": title, "rows": placed, "height": len(rows) * charts.ROW_HEIGHT}


def _points(title: str, points: Sequence[Point], axis: Axis) -> Context:
    return _rows(title, [point.on(axis) for point in points]) | {"marks": axis.marks()}
