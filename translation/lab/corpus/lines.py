"""Pairs two texts in which line N translates line N."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from translation.errors import InputError
from translation.lab.corpus.chapters import Chapter, is_overlong, name_of
from translation.lab.corpus.pairs import Ledger, Pair
from translation.text.chapters import split_book
from translation.text.lines import split_lines
from translation.text.manuscript import Manuscript
from translation.text.pairing import split_like

# How the GuoFeng corpus marks its books and chapters.
_TAG = re.compile(r"\s*</?(?:BOOK|CHAPTER)\b[^<>]*>\s*")


def are_line_aligned(source: Manuscript, target: Manuscript) -> bool:
    """Whether the texts have as many lines, and no chapter headings that say otherwise."""
    if len(source.lines) != len(target.lines) and _length(source.lines) != _length(target.lines):
        return False
    ours, theirs = ({o.title: o.number for o in text.openings()} for text in (source, target))
    shared = ours.keys() & theirs.keys()
    numbers = ({ours[line], theirs[line]} - {None} for line in shared)
    return 2 * len(shared) >= min(len(ours), len(theirs)) and all(len(n) < 2 for n in numbers)


def pair_lines(
    source: Manuscript, target: Manuscript, most_tokens: int, ledger: Ledger
) -> Iterator[Pair]:
    """Each chapter is a document."""
    book = split_book(source)
    translation = split_like(book, target.text)
    yield from line_pairs(Chapter("front matter", book.front_matter, translation.front_matter))
    for number, (ours, theirs) in enumerate(
        zip(book.chapters, translation.chapters, strict=True), 1
    ):
        chapter = Chapter(name_of(ours, number), ours.text, theirs.text)
        if not (ours.title and theirs.title and is_overlong(chapter, most_tokens, ledger)):
            yield from line_pairs(chapter)


def line_pairs(chapter: Chapter) -> Iterator[Pair]:
    name = chapter.name
    lines = zip_longest(split_lines(chapter.source), split_lines(chapter.target), fillvalue="")
    for number, (ours, theirs) in enumerate(lines, 2):
        if _is_tag(ours) and _is_tag(theirs):
            name = f"{chapter.name}, from line {number}"
        else:
            yield Pair(name, ours, theirs)


def untagged(text: Manuscript) -> Manuscript | None:
    """Its paragraphs, with a break in place of its tags. None if it has no tag."""
    if not any(map(_is_tag, text.lines)):
        return None
    whole = Manuscript()
    for is_tag, lines in groupby(text.lines, _is_tag):
        if not is_tag:
            whole.extend(Manuscript.from_text("".join(lines)), "")
    return whole


def pair_named_lines(source: Manuscript, target: Manuscript, names: Sequence[str]) -> list[Pair]:
    """`names` has each line's document."""
    lengths = [_length(lines) for lines in (source.lines, target.lines, names)]
    if max(lengths) > min(len(source.lines), len(target.lines), len(names)):
        raise InputError(
            "Line N must be the same in every file, but the source has {:,} lines, the target "
            "{:,} and the list of documents {:,}.".format(*lengths)
        )
    return list(map(Pair, map(str.strip, names), source.lines, target.lines))


def _is_tag(line: str) -> bool:
    return bool(_TAG.fullmatch(line))


def _length(lines: Sequence[str]) -> int:
    return "".join(lines).rstrip().count("\n") + 1
