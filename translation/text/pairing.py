"""Which chapter of a draft translates which chapter of the source."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from translation.errors import InputError
from translation.text.chapters import Book, ChapterText
from translation.text.headings import Kind, parse_heading
from translation.text.lines import cut_lines, split_lines


@dataclass(frozen=True)
class _Label:
    """What a heading says about a chapter's place. None is "does not say"."""

    number: int | None
    volume: int | None
    kind: Kind | None
    ordinal: int | None
    """The number of a side story, which is counted apart from the chapters."""

    def fits(self, other: "_Label") -> bool:
        details = (
            (self.volume, other.volume),
            (self.kind, other.kind),
            (self.ordinal, other.ordinal),
        )
        return self.number == other.number and all(
            ours is None or theirs is None or ours == theirs for ours, theirs in details
        )


def pair_chapters(
    source: Sequence[ChapterText], draft: Sequence[ChapterText]
) -> dict[int, ChapterText]:
    """The draft's chapters, by the index of the source chapter that each translates."""
    if len(source) == len(draft) and _correspond_in_order(source, draft):
        return dict(enumerate(draft))
    if len(draft) == 1 and not draft[0].title:
        raise InputError(
            f"The draft has no chapter headings, but the source has {len(source):,} chapters."
        )
    if len(source) == 1 and not source[0].title:
        raise InputError(
            f"The source has no chapter headings, but the draft has {len(draft):,} chapters."
        )
    places, labels = list(enumerate(_labels(source))), _labels(draft)
    earliest = _match(places, labels)
    if len(earliest) < len(draft):
        stray = len(earliest)
        misplaced = stray > 0 and _match(places, [labels[stray]])
        raise InputError(
            f"The draft's “{draft[stray].title}” is repeated or out of order: "
            f"it follows “{draft[stray - 1].title}”."
            if misplaced
            else f"The draft's “{draft[stray].title}” has no chapter in the source "
            f"(chapters: {len(source):,} in the source, {len(draft):,} in the draft)."
        )
    latest = _match(reversed(places), reversed(labels))[::-1]
    for chapter, first, last in zip(draft, earliest, latest, strict=True):
        if first != last:
            raise InputError(
                f"The draft's “{chapter.title}” could translate either "
                f"“{source[first].title}” or “{source[last].title}”."
            )
    return dict(zip(earliest, draft, strict=True))


@dataclass(frozen=True)
class Proposal:
    partners: list[int | None]
    """For each of the draft's chapters, the index of its source chapter, if one was found."""
    doubt: str = ""
    """Why the headings alone do not settle it."""


def propose_pairs(
    source: Sequence[ChapterText], draft: Sequence[ChapterText], chosen: Mapping[int, int]
) -> Proposal:
    """Pair what can be paired, around the pairs (draft index: source index) a person has chosen."""
    ours = sorted(set(range(len(source))) - set(chosen.values()))
    theirs = [index for index in range(len(draft)) if index not in chosen]
    rest = [source[index] for index in ours], [draft[index] for index in theirs]
    found: Sequence[int | None]
    try:
        found, doubt = list(pair_chapters(*rest)) if theirs else [], ""
    except InputError as error:
        found, doubt = _match_loosely(*map(_labels, rest)), str(error)
    pairs = {a: ours[b] for a, b in zip(theirs, found, strict=True) if b is not None} | dict(chosen)
    return Proposal([pairs.get(index) for index in range(len(draft))], doubt)


def _match_loosely(source: Sequence[_Label], draft: Sequence[_Label]) -> list[int | None]:
    """Like `_match`, but passing over the labels that have no place."""
    by_number = defaultdict(list)
    for index, place in enumerate(source):
        by_number[place.number, place.kind, place.ordinal].append(index)
    found: list[int | None] = []
    start = 0
    for label in draft:
        alike = by_number[label.number, label.kind, label.ordinal]
        ahead = (alike[n] for n in range(bisect_left(alike, start), len(alike)))
        found.append(match := next((n for n in ahead if source[n].fits(label)), None))
        start = start if match is None else match + 1
    return found


def fold_asides(draft: Sequence[ChapterText]) -> list[ChapterText]:
    """Join what is not worded as a chapter, such as "Translator's notes", to the one before."""
    groups: list[list[ChapterText]] = []
    for chapter in draft:
        if groups and not _is_worded(chapter):
            groups[-1].append(chapter)
        else:
            groups.append([chapter])
    return [replace(group[0], text="".join(part.text for part in group)) for group in groups]


def _is_worded(chapter: ChapterText) -> bool:
    return chapter.number is not None or parse_heading(chapter.title) is not None


def _correspond_in_order(source: Sequence[ChapterText], draft: Sequence[ChapterText]) -> bool:
    """Whether two books of equal length differ, at most, in how they count."""
    if len(source) == 1 and None in (source[0].number, draft[0].number):
        return True
    if not all(map(_is_worded, [*source, *draft])):
        # A title such as "The Descent", or none at all, fits whatever stands opposite it.
        pairs = zip(source, draft, strict=True)
        if all(a.number == b.number for a, b in pairs if _is_worded(a) and _is_worded(b)):
            return True
    if [c.number is None for c in source] != [c.number is None for c in draft]:
        return False
    ours, theirs = ([c.number for c in book if c.number is not None] for book in (source, draft))
    if ours == theirs:
        return True
    if ours[0] != theirs[0] or sorted(ours) == sorted(theirs):
        return False
    if _counts_on(ours):
        return all(b == a + 1 or b == 1 < a for a, b in pairwise(theirs))
    # Translators count straight through where an author starts again or repeats a number.
    return _counts_on(theirs) and any(b <= a for a, b in pairwise(ours))


def _counts_on(numbers: list[int]) -> bool:
    return all(b == a + 1 for a, b in pairwise(numbers))


def _labels(chapters: Sequence[ChapterText]) -> list[_Label]:
    labels = []
    volume: int | None = None
    last = 0
    for chapter in chapters:
        if chapter.number is not None:
            # Numbering that starts again with no volume line opens a volume of unknown number.
            volume, last = (None if chapter.number < last else volume), chapter.number
        for line in chapter.text[: chapter.heading_length].splitlines():
            if heading := parse_heading(line):
                named = heading.number if heading.kind is Kind.VOLUME else heading.volume
                volume = named or volume
        if chapter.number is None and (title := parse_heading(chapter.title)):
            labels.append(_Label(None, None, title.kind, title.number))
        else:
            labels.append(_Label(chapter.number, volume, None, None))
    return labels


def _match(places: Iterable[tuple[int, _Label]], labels: Iterable[_Label]) -> list[int]:
    """Give each label the next place that fits it, for as long as there is one."""
    remaining = iter(places)
    indices = []
    for label in labels:
        index = next((index for index, place in remaining if place.fits(label)), None)
        if index is None:
            break
        indices.append(index)
    return indices


def split_like(source: Book, draft_text: str) -> Book:
    """Cut a line-aligned draft at the lines where the source's chapters begin."""
    source_lines, lines = split_lines(source.text), split_lines(draft_text)
    expected, found = _filled_length(source_lines), _filled_length(lines)
    if found != expected and len(lines) != len(source_lines):
        raise InputError(
            f"The draft has {found:,} lines and the source has {expected:,}: "
            "a line-aligned draft needs one line for each line of the source."
        )
    lines += [""] * (len(source_lines) - len(lines))
    text = "".join(line.removesuffix("\n") + "\n" for line in lines[: len(source_lines)])
    front_matter, *texts = cut_lines(source.texts, text)
    return Book(front_matter, list(map(_chapter_like, source.chapters, texts)))


def _filled_length(lines: list[str]) -> int:
    """The number of lines, less the blank ones at the end."""
    return next((n for n in range(len(lines), 0, -1) if lines[n - 1].strip()), 0)


def _chapter_like(source: ChapterText, text: str) -> ChapterText:
    heading = split_lines(text)[: source.text.count("\n", 0, source.heading_length)]
    title = " ".join(heading[-1].split()) if heading else ""
    return ChapterText(title, text, sum(map(len, heading)), source.number)
