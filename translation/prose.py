"""Phrases that messages share."""

from collections.abc import Iterable
from itertools import groupby

MAX_RANGES = 12


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def list_chapters(numbers: Iterable[int]) -> str:
    """Name chapters briefly, as in "the front matter and chapters 1–3, 7"."""
    unique = set(numbers)
    chapters = sorted(unique - {0})
    ranges = []
    for _, group in groupby(enumerate(chapters), lambda item: item[1] - item[0]):
        first, *rest = (number for _, number in group)
        ranges.append(f"{first}–{rest[-1]}" if rest else str(first))
    if len(ranges) > MAX_RANGES:
        ranges[MAX_RANGES:] = [f"… ({len(chapters):,} in all)"]
    parts = ["the front matter"] if 0 in unique else []
    if chapters:
        parts.append(f"chapter{'s' if len(chapters) > 1 else ''} {', '.join(ranges)}")
    return " and ".join(parts)
