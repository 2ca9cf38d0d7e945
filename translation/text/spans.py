"""Follows spans of a text through an edit."""

import re
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

Span = tuple[int, int]

_TOKEN = re.compile(r"\w+(?:-\w+)*|\s+|.", re.DOTALL)


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


class Change(NamedTuple):
    old: Span
    new: Span


class WordDiff:
    """The runs of words in which two texts differ."""

    def __init__(self, old: str, new: str) -> None:
        old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
        at_old = [0, *accumulate(map(len, old_tokens))]
        at_new = [0, *accumulate(map(len, new_tokens))]
        self.changes: list[Change] = []
        for tag, i, j, k, m in Indel.opcodes(old_tokens, new_tokens).as_list():
            if tag == "equal":
                continue
            was, now = (at_old[i], at_old[j]), (at_new[k], at_new[m])
            if self.changes and not old[self.changes[-1].old[1] : was[0]].strip(" "):
                last = self.changes.pop()
                was, now = (last.old[0], was[1]), (last.new[0], now[1])
            self.changes.append(Change(was, now))

    def carry(self, start: int, end: int) -> Span | None:
        """Where a span of the old text lies in the new one, or None if it was touched."""
        is_touched = any(was[1] > start and was[0] < end for was, _ in self.changes)
        return None if is_touched else (start + self._shift(start), end + self._shift(start))

    def follow(self, start: int, end: int) -> Span | None:
        """What a span of the old text became, unless a change runs over one of its edges."""
        if any(was[0] < edge < was[1] for was, _ in self.changes for edge in (start, end)):
            return None
        start, end = start + self._shift(start), end + self._shift(end)
        return (start, end) if start < end else None

    def touches(self, start: int, end: int) -> bool:
        """Whether a span of the new text holds a change."""
        return any(overlap((start, end), change.new) for change in self.changes)

    def _shift(self, offset: int) -> int:
        """How far the changes that end by an offset have moved it."""
        return next((now[1] - was[1] for was, now in self.changes[::-1] if was[1] <= offset), 0)
