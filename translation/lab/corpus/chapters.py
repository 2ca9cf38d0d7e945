"""Pairs two books that are aligned by chapter at best: first the chapters, then the sentences."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from translation.errors import InputError
from translation.lab.corpus.pairs import Filter, Ledger, Pair
from translation.llm.messages import estimate_tokens
from translation.prose import counted
from translation.text.chapters import Book, ChapterText
from translation.text.checks import length_share
from translation.text.lines import split_lines
from translation.text.pairing import propose_pairs
from translation.text.provenance import is_another_book
from translation.text.sentences import split_sentences

MOST_TOKENS = {"en": 0, "de": 8000, "ru": 8000}
"""In a chapter or its translation. The paper sets no limit for English."""

_LEAST_SHARE, _MOST_SHARE = 0.35, 4.0  # Of a translation's usual length.
_MOST_STRAYS = 3
_BATCH_CHARACTERS = 1_000_000


class Chapter(NamedTuple):
    name: str
    source: str
    target: str


def name_of(chapter: ChapterText, number: int) -> str:
    """Titles repeat, and so do the numbers in them."""
    return f"{number} {chapter.title}".strip()


def pair_books(
    source: Book, target: Book, language: str, most_tokens: int, ledger: Ledger
) -> Iterator[Chapter]:
    for book in (source, target):
        if book.front_matter.strip():
            ledger.drop(Filter.FRONT_MATTER, "", book.front_matter)
    proposal = propose_pairs(source.chapters, target.chapters, {})
    if proposal.doubt and not any(chapter.title for chapter in source.chapters + target.chapters):
        raise InputError(
            f"The source has {counted(len(source.chapters), 'chapter')} and the target "
            f"{len(target.chapters):,}, with no headings or numbered file names to pair them by."
        )
    if proposal.doubt:
        ledger.notes.append(proposal.doubt)
    partners = {}
    for index, theirs in zip(proposal.partners, target.chapters, strict=True):
        if index is None:
            ledger.drop(Filter.UNALIGNED, theirs.title, theirs.text)
        else:
            partners[index] = theirs.text
    for index, ours in enumerate(source.chapters):
        chapter = Chapter(name_of(ours, index + 1), ours.text, partners.get(index, ""))
        is_chapter = bool(ours.title) or len(source.chapters) > 1
        if chapter.target and is_chapter and is_overlong(chapter, most_tokens, ledger):
            continue
        if _is_translation(chapter, language):
            yield chapter
        else:
            ledger.drop(Filter.UNALIGNED, *chapter)


def is_overlong(chapter: Chapter, most_tokens: int, ledger: Ledger) -> bool:
    """If it is, it goes into the ledger."""
    if 0 < most_tokens < max(estimate_tokens(chapter.source), estimate_tokens(chapter.target)):
        ledger.drop(Filter.OVERLONG, *chapter)
        return True
    return False


def _is_translation(chapter: Chapter, language: str) -> bool:
    """Headings agree even where a site has cut or numbered the chapters in its own way."""
    _, source, target = chapter
    is_plausible = _LEAST_SHARE <= length_share(source, target, language) <= _MOST_SHARE
    return is_plausible and not is_another_book([(source, target)], language)


def pair_sentences(chapters: Sequence[Chapter], language: str) -> Iterator[Pair]:
    """Every sentence is in one pair. One that has no counterpart stands opposite nothing."""
    # This brings in numpy and scipy, which line-aligned files never need.
    from translation.text.sentence_alignment import align_sentences

    batches = 1 + sum(len(chapter.source) for chapter in chapters) // _BATCH_CHARACTERS
    size = math.ceil(len(chapters) / batches) or 1
    for start in range(0, len(chapters), size):
        batch = chapters[start : start + size]
        split = [(split_sentences(a, "zh"), split_sentences(b, language)) for _, a, b in batch]
        alignment = align_sentences(split, language)
        for chapter, sentences, beads in zip(batch, split, alignment.beads, strict=True):
            yield from _pairs(chapter.name, *sentences, beads.tolist())


def _pairs(name: str, ours: list[str], theirs: list[str], beads: list[list[int]]) -> Iterator[Pair]:
    full = [(a, b, c, d) for a, b, c, d in beads if a < b and c < d]
    runs = _widen(ours, [bead[:2] for bead in full]), _widen(theirs, [bead[2:] for bead in full])
    ends = (len(ours), len(ours)), (len(theirs), len(theirs))
    row = column = 0
    for (a, b), (c, d) in [*zip(*runs, strict=True), ends]:
        yield from (Pair(name, line, "") for line in split_lines("".join(ours[row:a])))
        yield from (Pair(name, "", line) for line in split_lines("".join(theirs[column:c])))
        if a < b:
            yield Pair(name, "".join(ours[a:b]), "".join(theirs[c:d]))
        row, column = b, d


def _widen(sentences: list[str], runs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """A stray sentence in a translated paragraph is seldom an omission, so it joins a neighbour."""
    taken = 0
    for (start, end), (following, _) in pairwise([*runs, (len(sentences), 0)]):
        least, most = max(taken, start - _MOST_STRAYS), min(following, end + _MOST_STRAYS)
        while start > least and not sentences[start - 1].endswith("\n"):
            start -= 1
        while end < most and not sentences[end - 1].endswith("\n"):
            end += 1
        yield start, (taken := end)
