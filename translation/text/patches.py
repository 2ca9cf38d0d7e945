"""Reversible changes to a text.

A patch is placed in the *base*, the text as it would read with every patch undone. So patches can
be added and removed in any order without moving one another.
"""

from collections.abc import Sequence
from typing import NamedTuple

from translation.text.spans import WordDiff


class Patch(NamedTuple):
    start: int
    old: str
    new: str
    decisions: list[str]
    """The choices that called for it, each as a term and its rendering."""
    settled: bool = False
    """A person or a model chose these words, so they cannot be worked out again."""

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    @property
    def growth(self) -> int:
        return len(self.new) - len(self.old)


def apply(base: str, patches: Sequence[Patch]) -> str:
    """Apply patches, which are in order and don't overlap."""
    for patch in reversed(patches):
        base = base[: patch.start] + patch.new + base[patch.end :]
    return base


def revert(text: str, patches: Sequence[Patch]) -> str:
    """Give back the base of a patched text."""
    for patch in patches:
        text = text[: patch.start] + patch.old + text[patch.start + len(patch.new) :]
    return text


def place(start: int, end: int, patches: Sequence[Patch]) -> tuple[int, int]:
    """Where a span of the base lies in the patched text, widened over any patch that it cuts."""
    before = through = 0
    for patch in patches:
        if patch.end <= start:
            before += patch.growth
        elif patch.start < end:
            start, end = min(start, patch.start), max(end, patch.end)
        else:
            break
        through += patch.growth
    return start + before, end + through


def carry(patches: Sequence[Patch], diff: WordDiff) -> list[Patch]:
    """Keep the patches that an edit of the patched text left alone, placed in the new base."""
    kept: list[Patch] = []
    grown = 0
    for patch in patches:
        start = patch.start + grown
        grown += patch.growth
        if span := diff.carry(start, start + len(patch.new)):
            kept.append(patch._replace(start=span[0] - sum(other.growth for other in kept)))
    return kept
