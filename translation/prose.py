"""Phrases that messages share."""

from collections.abc import Iterable, Iterator
from itertools import groupby

MAX_RANGES = 12


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ranges(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each unbroken run."""
    for _, group in groupby(enumerate(sorted(set(numbers))), lambda item: item[1] - item[0]):
        run = [number for _, number in group]
        yield run[0], run[-1]


def list_chapters(numbers: Iterable[int]) -> str:
    """Name chapters briefly, as in "the front matter and chapters 1–3, 7"."""
    unique = set(numbers)
    chapters = unique - {0}
    named = [f"{first}–{last}" if last > first else str(first) for first, last in ranges(chapters)]
    if len(named) > MAX_RANGES:
        named[MAX_RANGES:] = [f"… ({len(chapters):,} in all)"]
    parts = ["the front matter"] if 0 in unique else []
    if chapters:
        parts.append(f"chapter{'s' if len(chapters) > 1 else ''} {', '.join(named)}")
    return " and ".join(parts)
