"""Finds text throughout a book, and works out what a book edit would make of it."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, QuerySet

from translation.models import BookEdit, Chunk
from translation.text.patterns import Pattern


class Hit(NamedTuple):
    chunk: int
    source: str
    text: str
    edited: str
    needs_person: bool = False
    """Some of its Chinese is to be left out, but what translates that is not known."""

    @property
    def is_change(self) -> bool:
        return self.edited != self.text or self.needs_person


def pattern_of(edit: BookEdit) -> Pattern:
    return Pattern(edit.pattern, edit.match_case, edit.whole_words, wildcards=edit.leaves_out)


def search(edit: BookEdit, chunks: QuerySet[Chunk]) -> Iterator[Hit]:
    """The chunks whose source or working text matches, in the book's order."""
    pattern = pattern_of(edit)
    narrowed = chunks.filter(_may_match(pattern)).order_by("chapter_id", "position")
    if edit.leaves_out:
        for chapter_id in dict.fromkeys(narrowed.values_list("chapter", flat=True)):
            yield from _leave_out(edit, chapter_id)
        return
    matches = pattern.regex.search
    for pk, source, text in narrowed.values_list("pk", "source", "head__text").iterator(200):
        if matches(text := text or "") or matches(source):
            yield Hit(pk, source, text, pattern.replace(text, edit.replacement))


def _leave_out(edit: BookEdit, chapter_id: int) -> Iterator[Hit]:
    """A chapter is taken whole, as a paragraph can run through several chunks."""
    pattern, chunks = pattern_of(edit), edit.edition.chunks.filter(chapter=chapter_id)
    rows = chunks.order_by("position").values_list(
        "pk", "source", "head__text", "merged__draft__is_uploaded"
    )
    texts = [text or "" for _, _, text, _ in rows]
    sources_left, texts_left = pattern.remove([row[1] for row in rows]), pattern.remove(texts)
    for (pk, source, _, is_uploaded), text, source_left, left in zip(
        rows, texts, sources_left, texts_left, strict=True
    ):
        gone = _emptied_lines(source, source_left)
        lines = left.split("\n")
        filled = [number for number, line in enumerate(text.split("\n")) if line.strip()]
        # An uploaded draft divides its paragraphs in its own way, and often lacks the watermark.
        is_parallel = edit.edition.novel.line_aligned or is_uploaded is False
        if is_known := is_parallel and len(gone) == len(filled):
            for number, is_gone in zip(filled, gone, strict=True):
                lines[number] = "" if is_gone else lines[number]
        needs_person = any(gone) and not is_known and left == text
        if (source_left, left) != (source, text):
            yield Hit(pk, source, text, "\n".join(lines), needs_person)


def _emptied_lines(text: str, left: str) -> Sequence[bool]:
    pairs = zip(text.split("\n"), left.split("\n"), strict=True)
    return [not after.strip() for before, after in pairs if before.strip()]


def _may_match(pattern: Pattern) -> Q:
    """A quick test in the database. SQLite ignores case in ASCII alone, hence the spellings."""
    literal = max(pattern.literals, key=len)
    spellings = {literal}
    if (pattern.wildcards or not literal.isascii()) and (words := re.findall(r"\w+", literal)):
        word = max(words, key=len)
        cases = {word.lower(), word.capitalize(), word.upper()}
        spellings = {word} if word.isascii() else {word, *cases}
    return reduce(or_, (Q(head__text__icontains=s) | Q(source__icontains=s) for s in spellings))
