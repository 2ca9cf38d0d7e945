"""Which chapters of a file are copies of those that a novel already has."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import islice

from rapidfuzz.fuzz import ratio

from translation.text.chapters import MAX_CHARACTERS, ChapterText

_OPENING, _MIN_SHARED = 1000, 100  # Characters.
# Unrelated chapters have about 20% of their characters in the same order, and two scripts 65%.
_MIN_LIKENESS = 50
_MAX_NAMESAKES = 50


def recognise(parts: Sequence[ChapterText], stored: Sequence[ChapterText]) -> list[int | None]:
    """For each part, the index of the stored chapter that it is a copy of, changed or not."""
    if not stored:
        return [None] * len(parts)
    by_body, by_number, by_name = (_Index(stored, key) for key in (_body, _number, _name))
    matches: list[int | None] = []
    last, shares_text = -1, False
    for part in parts:
        namesakes = by_name.after(last, part)
        alike = (n for n in namesakes + by_number.after(last, part) if _resemble(part, stored[n]))
        copies = by_body.after(last, part) or list(islice(alike, 1))
        shares_text |= bool(copies)
        matches.append(match := next(iter(copies or namesakes), None))
        last = last if match is None else match
    return [None] * len(parts) if not shares_text and _goes_on(parts[0], stored) else matches


class _Index:
    def __init__(self, stored: Sequence[ChapterText], key: Callable[[ChapterText], Hashable]):
        self._key = key
        self._places: defaultdict[Hashable, list[int]] = defaultdict(list)
        for place, chapter in enumerate(stored):
            self._places[key(chapter)].append(place)

    def after(self, last: int, part: ChapterText) -> list[int]:
        """The next few stored chapters that have the part's key."""
        places = self._places[self._key(part)]
        start = bisect_right(places, last)
        return places[start : start + _MAX_NAMESAKES]


def _goes_on(first: ChapterText, stored: Sequence[ChapterText]) -> bool:
    """Titles such as 第一章 and 番外 come round again, so alone they do not make a copy."""
    if first.number is None:
        return True
    last = next((chapter.number for chapter in reversed(stored) if chapter.number), 0)
    heading = _heading(first)
    opens_volume = len(heading) > 1 and all(_heading(chapter) != heading for chapter in stored)
    return opens_volume or first.number == last + 1


def _resemble(one: ChapterText, other: ChapterText) -> bool:
    ours, theirs = (_body(chapter, _OPENING) for chapter in (one, other))
    shared = max(min(len(ours), len(theirs)), _MIN_SHARED)  # One copy may have been cut off.
    return ratio(ours[:shared], theirs[:shared]) >= _MIN_LIKENESS


def _heading(chapter: ChapterText) -> list[str]:
    lines = chapter.text[: chapter.heading_length].splitlines()
    return ["".join(words) for line in lines if (words := line.split())]


def _body(chapter: ChapterText, length: int = MAX_CHARACTERS) -> str:
    start = chapter.heading_length
    return "".join(chapter.text[start : start + length].split()) or chapter.title


def _number(chapter: ChapterText) -> int | None:
    return chapter.number


def _name(chapter: ChapterText) -> str:
    return chapter.title or chapter.text.lstrip().partition("\n")[0]
