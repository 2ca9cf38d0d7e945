"""Pairs of text from parallel files, in whichever way those are aligned."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import PurePath

from translation.agents.wrong_language import is_other_language
from translation.errors import InputError, blaming
from translation.formats.readers import File, read_manuscript
from translation.lab.corpus.chapters import MOST_TOKENS, pair_books, pair_sentences
from translation.lab.corpus.lines import are_line_aligned, pair_lines, pair_named_lines, untagged
from translation.lab.corpus.pairs import Filter, Ledger, Pair
from translation.lab.corpus.slips import mend_slips
from translation.text.chapters import require_source, split_book
from translation.text.languages import LANGUAGES
from translation.text.manuscript import Manuscript
from translation.text.provenance import is_another_book

_SAMPLE_LINES = 200


@dataclass(frozen=True)
class Text:
    """A file, or the files of a folder."""

    name: str
    files: Sequence[File]

    def read(self, language: str | None, *, by_line: bool = False) -> Manuscript:
        with blaming(self.name):
            return read_manuscript(self.files, is_source=language == "zh", by_line=by_line)

    def by_number(self) -> dict[tuple[int, ...], File]:
        """The files by the numbers in their names, if those tell them apart."""
        numbered = {
            tuple(map(int, re.findall(r"\d+", PurePath(file.name).stem))): file
            for file in self.files
        }
        return numbered if len(numbered) == len(self.files) > 1 else {}

    def only(self, numbers: Set[tuple[int, ...]], language: str, ledger: Ledger) -> "Text":
        """The files with those numbers. The others go into the ledger."""
        files = self.by_number()
        for number in sorted(files.keys() - numbers):
            file = files.pop(number)
            ledger.drop(Filter.UNALIGNED, file.name, Text(file.name, [file]).read(language).text)
        return Text(self.name, list(files.values()))


@dataclass(frozen=True)
class Layout:
    """What a user says about the files."""

    source_language: str = "zh"
    language: str | None = None
    is_aligned: bool = False
    documents: Text | None = None
    most_tokens: int | None = None


def read_pairs(
    source: Text, target: Text, layout: Layout, ledger: Ledger
) -> tuple[list[Pair], tuple[str, str]]:
    """The pairs, and their languages."""
    ours = source.read(layout.source_language, by_line=True)
    theirs = target.read(layout.language, by_line=True)
    language = layout.language or _language_of(theirs)
    languages = layout.source_language, language
    most_tokens = MOST_TOKENS[language] if layout.most_tokens is None else layout.most_tokens
    if layout.documents:
        names = layout.documents.read(None, by_line=True).lines
        return pair_named_lines(ours, theirs, names), languages
    # The sentence aligner reads only Chinese sources.
    if layout.is_aligned or layout.source_language != "zh":
        return list(pair_lines(ours, theirs, most_tokens, ledger)), languages
    # Without headings, only a file's name says which chapter it is.
    shared = source.by_number().keys() & target.by_number().keys()
    if shared and not (_has_headings(ours) and _has_headings(theirs)):
        source, target = source.only(shared, "zh", ledger), target.only(shared, language, ledger)
        ours, theirs = source.read("zh", by_line=True), target.read(language, by_line=True)
    if are_line_aligned(ours, theirs):
        pairs = list(pair_lines(ours, theirs, most_tokens, ledger))
        if is_another_book([(pair.source, pair.target) for pair in pairs], language):
            raise InputError(
                f"{target.name} has as many lines as {source.name}, but does not seem to "
                "translate it. If it does, add --aligned."
            )
        return mend_slips(pairs, language, ledger), languages

    ledger.notes.append(
        f"The files do not match line for line ({len(ours.lines):,} lines against "
        f"{len(theirs.lines):,}), so they were aligned by chapter and then by sentence."
    )
    book = split_book(untagged(ours) or source.read("zh"))
    translation = split_book(untagged(theirs) or target.read(language))
    require_source(book.text)
    chapters = list(pair_books(book, translation, language, most_tokens, ledger))
    return list(pair_sentences(chapters, language)), languages


def _has_headings(text: Manuscript) -> bool:
    return any(opening.number is not None for opening in text.openings())


def _language_of(text: Manuscript) -> str:
    lines = text.lines[:: 1 + len(text.lines) // _SAMPLE_LINES]
    sample = " ".join(line[:200] for line in lines)
    for code in LANGUAGES:
        if not is_other_language("", sample, code):
            return code
    raise InputError("The target is not English, German or Russian. The source comes first.")
