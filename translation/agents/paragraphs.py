"""Takes the lines that need a model out of a chunk, and puts their translations back."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

Value = TypeVar("Value")

_PUNCTUATION = str.maketrans(
    "。．，、！？：；（）「」『』～\u3000０１２３４５６７８９", "..,,!?:;()“”‘’~ 0123456789"
)


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def worded_lines(text: str) -> list[str]:
    """The paragraphs, or parts of paragraphs, that hold a word."""
    return [line.strip() for line in text.split("\n") if has_words(line)]


def lay_out(source: str, translations: Iterable[str]) -> str:
    """One translation for each worded line, among the source's blank and wordless lines."""
    remaining = iter(translations)
    lines = (next(remaining) if has_words(line) else _carry(line) for line in source.split("\n"))
    return end_like(source, "\n".join(lines))


def end_like(source: str, text: str) -> str:
    """`text` with the separator that lets the next chunk's translation follow it."""
    breaks = source[len(source.rstrip()) :].count("\n")
    text = text.rstrip()
    return text + ("\n" * breaks or (" " if text else ""))


def regroup(values: Iterable[Value], groups: Iterable[Sequence[object]]) -> Iterator[list[Value]]:
    """A flat run of values, cut to the lengths of `groups`."""
    remaining = iter(values)
    return (list(islice(remaining, len(group))) for group in groups)


def _carry(line: str) -> str:
    """A scene break or a silence, in the target's punctuation."""
    return line.strip().translate(_PUNCTUATION).replace("……", "…")
