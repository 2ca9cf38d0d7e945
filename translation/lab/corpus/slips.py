"""Mends documents whose lines are out of step, though both sides have as many."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from statistics import StatisticsError, correlation

from translation.lab.corpus.chapters import Chapter, pair_sentences
from translation.lab.corpus.pairs import Ledger, Pair
from translation.prose import counted

_WINDOW = 20  # Lines.
_LEAST_LENGTHS = 10  # Fewer agree by chance.
_SHIFTS = (-2, -1, 1, 2)
_GOOD, _MARGIN = 0.8, 0.4  # Correlations of length.


def mend_slips(pairs: Sequence[Pair], language: str, ledger: Ledger) -> list[Pair]:
    """A document that has slipped is aligned by sentence. The others stay as they are."""
    documents = _by_document(pairs)
    slipped = [
        Chapter(name, _text([p.source for p in lines]), _text([p.target for p in lines]))
        for name, lines in documents.items()
        if _has_slipped(lines)
    ]
    if slipped:
        ledger.notes.append(
            f"Lines are out of step in {counted(len(slipped), 'document')}, "
            "so sentences were aligned there."
        )
        documents |= _by_document(list(pair_sentences(slipped, language)))
    return list(chain.from_iterable(documents.values()))


def _by_document(pairs: Sequence[Pair]) -> dict[str, list[Pair]]:
    return {name: list(group) for name, group in groupby(pairs, lambda pair: pair.document)}


def _text(lines: Sequence[str]) -> str:
    return "".join(filter(str.strip, lines))


def _has_slipped(lines: Sequence[Pair]) -> bool:
    """Whether some run of lines is unlike those opposite in length, and like their neighbours."""
    return any(
        _fit(run, shift) > max(_GOOD, fit + _MARGIN)
        for run in _runs(lines)
        # Lines of few lengths, such as a table's, may fit at any shift.
        if len({len(pair.source) for pair in run}) >= _LEAST_LENGTHS
        and (fit := _fit(run, 0)) < 1 - _MARGIN
        for shift in _SHIFTS
    )


def _runs(lines: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Overlapping windows, and what lies between blank lines, where a short slip may hide."""
    blocks = [list(run) for is_full, run in groupby(lines, _is_full) if is_full]
    yield from blocks
    full = list(chain.from_iterable(blocks))
    for start in range(0, len(full) - _WINDOW + 1, _WINDOW // 2):
        yield full[start : start + _WINDOW]


def _is_full(pair: Pair) -> bool:
    return bool(pair.source.strip() and pair.target.strip())


def _fit(run: Sequence[Pair], shift: int) -> float:
    facing = list(zip(run[max(-shift, 0) :], run[max(shift, 0) :], strict=False))
    ours = [math.sqrt(len(pair.source)) for pair, _ in facing]
    theirs = [math.sqrt(len(pair.target)) for _, pair in facing]
    try:
        return correlation(ours, theirs)
    except StatisticsError:  # One side's lines are all as long.
        return 0
