"""Finds translations that stand under the number of the line before or after their own.

Lengths, figures, questions and speech carry over from a line to its translation. A shift shows as
a run of lines that fit their neighbours' sources much better than their own.
"""

import math
import re
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from translation.text.checks import full_length

_FIGURE = re.compile(r"[0-9]{2,}")
_QUESTION = re.compile("[?？]")
_SPEECH = re.compile('^[“"„«「—–]')
_OFFSETS = (0, -1, 1)

# Costs are roughly negative log-likelihoods.
_SPREAD = 0.22
_WORST_LENGTH = 6.0
_MISMATCH = 1.5
_SWITCH = 3.0
_PADDING = 15  # Short lines vary more, in proportion, than long ones.


class _Shape(NamedTuple):
    length: float
    figures: frozenset[str]
    asks: bool
    speaks: bool


def is_shifted(sources: Sequence[str], texts: Mapping[int, str], language: str) -> bool:
    """Whether the cheapest way to pair the texts with sources ever leaves their own indices."""
    if len(texts) < 2:
        return False
    originals = [_shape(source, language) for source in sources]
    shapes = {index: _shape(text, language) for index, text in texts.items()}
    stretch = fmean(shape.length - originals[index].length for index, shape in shapes.items())
    in_place = 0.0
    costs = {offset: _SWITCH * abs(offset) for offset in _OFFSETS}
    for index, shape in shapes.items():
        misfits = {o: _misfit(originals, index + o, shape, stretch) for o in _OFFSETS}
        switched = min(costs.values()) + _SWITCH
        costs = {offset: min(cost, switched) + misfits[offset] for offset, cost in costs.items()}
        in_place += misfits[0]
    return any(cost + _SWITCH * abs(offset) < in_place for offset, cost in costs.items())


def _shape(line: str, language: str) -> _Shape:
    return _Shape(
        math.log(full_length(line, language) + _PADDING),
        frozenset(_FIGURE.findall(line)),
        bool(_QUESTION.search(line)),
        bool(_SPEECH.match(line)),
    )


def _misfit(originals: Sequence[_Shape], index: int, text: _Shape, stretch: float) -> float:
    if not 0 <= index < len(originals):
        return _WORST_LENGTH
    source = originals[index]
    length = ((text.length - source.length - stretch) / _SPREAD) ** 2 / 2
    lost_figures = bool(source.figures or text.figures) and source.figures.isdisjoint(text.figures)
    mismatches = lost_figures + (source.asks != text.asks) + (source.speaks != text.speaks)
    shares_a_figure = not source.figures.isdisjoint(text.figures)
    return min(length, _WORST_LENGTH) + _MISMATCH * (mismatches - shares_a_figure)
