"""Which of the lines that look like headings open a chapter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from translation.text.headings import Heading, Kind, parse_heading

# How many lines of each kind weigh as much as one 第三章 when a book has several kinds.
_CHAPTER_LEVELS = {Kind.CHAPTER: 1, Kind.SECTION: 12, Kind.NUMERAL: 40}
_MAX_EPIGRAPH_LINES = 3


@dataclass(frozen=True)
class Opening:
    """The lines `start` to `title`, inclusive, head a chapter. A volume's lines may come first."""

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
    def is_volume(self) -> bool:
        return self.heading.kind is Kind.VOLUME


def find_openings(lines: Sequence[str]) -> list[Opening]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    candidates = [
        _Candidate(index, rank, heading)
        for rank, index in enumerate(filled)
        if (heading := parse_heading(lines[index]))
    ]
    candidates = _at_chapter_level(candidates, len(filled))
    candidates = list(_without_repeats(_in_sequence(_without_contents(candidates))))
    return list(_openings(candidates))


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
    """Drop tables of contents: runs of headings, with no text between, that then start over."""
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
        numbered = [label for label in labels if label[0] in _CHAPTER_LEVELS]
        beginnings = {*labels[:1], *numbered[:1]}
        if len(set(labels)) < 2:
            kept += run
        elif labels[-1] in beginnings and labels[-1] in labels[:-1]:
            kept += run[run.index(entries[-2]) + 1 :]
        elif not beginnings & {candidate.label for candidate in following}:
            kept += run
        elif labels[-1][0] is Kind.OPENING:
            kept.append(entries[-1])
    return kept


def _in_sequence(candidates: list[_Candidate]) -> list[_Candidate]:
    """Drop the doubtful headings that the numbering around them does not call for."""
    dropped: set[int] = set()
    for kind in Kind:
        peers = [candidate for candidate in candidates if candidate.heading.kind is kind]
        previous: _Candidate | None = None
        for index, candidate in enumerate(peers):
            if candidate.heading.doubtful and not _expected(
                candidate, previous, peers[index + 1 : index + 4]
            ):
                dropped.add(candidate.line)
            else:
                previous = candidate
    return [candidate for candidate in candidates if candidate.line not in dropped]


def _expected(candidate: _Candidate, previous: _Candidate | None, ahead: list[_Candidate]) -> bool:
    sure = next((other for other in ahead if not other.heading.doubtful), None)
    if previous and sure and _follows(previous, sure):
        return False
    if previous and _follows(previous, candidate):
        return True
    if previous and previous.label == candidate.label:
        return False
    if previous is None and candidate.rank == 0:
        return True
    if sure and sure.label == candidate.label and sure is ahead[0]:
        return False
    if previous and ahead and _follows(previous, ahead[0]):
        return False
    first = previous is None and candidate.heading.number == 1
    return first or any(_follows(candidate, other) for other in ahead[:2])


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
    """A volume's line, and a short epigraph, join the heading of its first chapter."""
    start: int | None = None
    for candidate, following in zip(candidates, [*candidates[1:], None], strict=False):
        start = candidate.line if start is None else start
        if (
            candidate.is_volume
            and following
            and not following.is_volume
            and following.rank - candidate.rank <= 1 + _MAX_EPIGRAPH_LINES
        ):
            continue
        kind, number = candidate.label
        yield Opening(start, candidate.line, number if kind in _CHAPTER_LEVELS else None)
        start = None
