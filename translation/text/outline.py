"""Which of the lines that look like headings open a chapter."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from translation.text.headings import Heading, Kind, parse_heading

# How many lines of each kind weigh as much as one 第三章 when a book has several kinds.
_CHAPTER_LEVELS = {Kind.CHAPTER: 1, Kind.SECTION: 12, Kind.NUMERAL: 40}
_MAX_EPIGRAPH_LINES = 3
_MAX_QUOTED_HEADINGS = 12
_END_OF_VOLUME = {"完", "终", "終", "完结", "完結", "end", "theend", "ende", "конец"}


@dataclass(frozen=True)
class Opening:
    """The lines `start` to `title`, inclusive, head a chapter. A volume's lines may come first.

    In a chapter with no heading, `title` is the line before `start`.
    """

    start: int
    title: int
    number: int | None


@dataclass(frozen=True)
class _Candidate:
    line: int
    rank: int
    """The line's place among those that are not blank."""
    heading: Heading

    @property
    def label(self) -> tuple[Kind, int | None]:
        return self.heading.kind, self.heading.number

    @property
    def number(self) -> int:
        return self.heading.number or 0

    @property
    def is_numbered(self) -> bool:
        return self.heading.kind in _CHAPTER_LEVELS

    @property
    def is_volume(self) -> bool:
        return self.heading.kind is Kind.VOLUME


def find_openings(lines: Sequence[str]) -> list[Opening]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    candidates = [
        _Candidate(index, rank, heading)
        for rank, index in enumerate(filled)
        if (heading := parse_heading(lines[index]))
    ]
    candidates = _without_contents(_at_chapter_level(candidates, len(filled)))
    candidates = _without_quoted(_in_sequence(_without_mentions(candidates)))
    return list(_openings(list(_without_repeats(candidates))))


def _at_chapter_level(candidates: list[_Candidate], lines: int) -> list[_Candidate]:
    """Drop sections and numbered lists, unless they are how this book numbers its chapters."""
    counts = Counter(candidate.heading.kind for candidate in candidates)
    if not _numerals_are_chapters([c for c in candidates if c.heading.kind is Kind.NUMERAL], lines):
        counts[Kind.NUMERAL] = 0
    level = max(_CHAPTER_LEVELS, key=lambda kind: counts[kind] / _CHAPTER_LEVELS[kind])
    dropped = _CHAPTER_LEVELS.keys() - {level}
    return [candidate for candidate in candidates if candidate.heading.kind not in dropped]


def _numerals_are_chapters(numerals: list[_Candidate], lines: int) -> bool:
    """They count upwards from near the top, with text between them."""
    steps = sum(_follows(a, b) and b.rank > a.rank + 1 for a, b in pairwise(numerals))
    return steps > 0 and 3 * steps >= len(numerals) and numerals[0].rank <= max(3, lines // 20)


def _follows(first: _Candidate, second: _Candidate) -> bool:
    kind, number = first.label
    return number is not None and second.label == (kind, number + 1)


def _without_contents(candidates: list[_Candidate]) -> list[_Candidate]:
    """Drop tables of contents: runs of headings, with no text between, that the book repeats."""
    runs: list[list[_Candidate]] = []
    for candidate in candidates:
        if runs and candidate.rank == runs[-1][-1].rank + 1:
            runs[-1].append(candidate)
        else:
            runs.append([candidate])
    kept: list[_Candidate] = []
    for run, following in pairwise([*runs, []]):
        entries = [candidate for candidate in run if not candidate.is_volume]
        labels = [entry.label for entry in entries]
        numbered = [entry.label for entry in entries if entry.is_numbered]
        beginnings = {*labels[:1], *numbered[:1]}
        if len(set(labels)) < 2:
            kept += run
        elif labels[-1] in beginnings and labels[-1] in labels[:-1]:
            kept += run[run.index(entries[-2]) + 1 :]
        elif not following and len(numbered) > 1 and set(numbered) <= {c.label for c in kept}:
            break  # Calibre and Kindle books have their contents at the end.
        elif not beginnings & {candidate.label for candidate in following}:
            kept += run
        elif labels[-1][0] is Kind.OPENING:
            kept.append(entries[-1])
    return kept


def _without_mentions(candidates: list[_Candidate]) -> list[_Candidate]:
    """Volumes and prologues stand before chapters. Elsewhere the story only speaks of them."""
    if not any(candidate.is_numbered for candidate in candidates):
        return candidates
    first = next(candidate for candidate in candidates if candidate.is_numbered)
    kept: list[_Candidate] = []
    for candidate in reversed(candidates):
        if candidate.is_volume:
            stands = bool(kept) and _opens_volume(candidate, kept[-1])
        elif candidate.heading.kind is Kind.OPENING and candidate.rank > first.rank:
            stands = bool(kept) and kept[-1].is_numbered and kept[-1].number <= 1
        else:
            stands = True
        if stands:
            kept.append(candidate)
    return kept[::-1]


def _opens_volume(volume: _Candidate, following: _Candidate) -> bool:
    epigraph = 0 if volume.heading.doubtful or following.is_volume else _MAX_EPIGRAPH_LINES
    near = following.rank - volume.rank <= 1 + epigraph
    return near and volume.heading.name not in _END_OF_VOLUME


def _in_sequence(candidates: list[_Candidate]) -> list[_Candidate]:
    """Drop the doubtful chapter headings that the numbering around them does not call for."""
    peers = [c for c in candidates if c.is_numbered] or [c for c in candidates if c.is_volume]
    after_volume = {candidate.rank + 1 for candidate in candidates if candidate.is_volume}
    dropped: set[int] = set()
    previous: _Candidate | None = None
    for index, candidate in enumerate(peers):
        sure = (
            not candidate.heading.doubtful or candidate.rank in after_volume or not candidate.rank
        )
        if sure or _expected(candidate, previous, peers[index + 1 : index + 4]):
            previous = candidate
        else:
            dropped.add(candidate.line)
    return [candidate for candidate in candidates if candidate.line not in dropped]


def _expected(candidate: _Candidate, previous: _Candidate | None, ahead: list[_Candidate]) -> bool:
    """Whether a doubtful heading fills a place in the numbering that no other line fills."""
    sure = next((other for other in ahead if not other.heading.doubtful), None)
    leads_on = any(_follows(candidate, other) for other in ahead[:2])
    if previous is None:
        return (leads_on or candidate.number == 1) and not (sure and sure.label == candidate.label)
    if previous.label == candidate.label or (sure and _follows(previous, sure)):
        return False
    if _follows(previous, candidate):
        return True
    if any(_follows(previous, other) for other in ahead[:1]):
        return False
    # A book whose headings are all doubtful may still skip a number.
    rises = previous.number < candidate.number < min((c.number for c in ahead), default=math.inf)
    skips = rises and previous.heading.doubtful and candidate.heading.kind is Kind.CHAPTER
    return leads_on or skips


def _without_quoted(candidates: list[_Candidate]) -> list[_Candidate]:
    """Drop the chapters of a book within the book: old numbers, after which the count resumes."""
    peers = [candidate for candidate in candidates if candidate.is_numbered]
    seen: set[int] = set()
    dropped: set[int] = set()
    for index, candidate in enumerate(peers):
        if candidate.line in dropped:
            continue
        seen.add(candidate.number)
        quoted: list[int] = []
        for other in peers[index + 1 : index + 2 + _MAX_QUOTED_HEADINGS]:
            if _follows(candidate, other):
                dropped.update(quoted)
            if other.number >= candidate.number or not (
                other.number in seen or other.number < peers[0].number
            ):
                break
            quoted.append(other.line)
    return [candidate for candidate in candidates if candidate.line not in dropped]


def _without_repeats(candidates: list[_Candidate]) -> Iterator[_Candidate]:
    """Sites print a heading again above the text, and at the top of each page."""
    previous: _Candidate | None = None
    for candidate in candidates:
        if previous and previous.label == candidate.label:
            names = previous.heading.name, candidate.heading.name
            adjacent = candidate.rank == previous.rank + 1
            same_volume = previous.heading.volume == candidate.heading.volume
            if adjacent or (names[0] == names[1] and same_volume):
                continue
        previous = candidate
        yield candidate


def _openings(candidates: list[_Candidate]) -> Iterator[Opening]:
    """A volume's line joins the heading of its first chapter, in a book that has chapters."""
    has_chapters = any(candidate.is_numbered for candidate in candidates)
    start: int | None = None
    for candidate in candidates:
        start = candidate.line if start is None else start
        if not (candidate.is_volume and has_chapters):
            counted = candidate.is_numbered or candidate.is_volume
            yield Opening(start, candidate.line, candidate.heading.number if counted else None)
            start = None
