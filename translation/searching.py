"""Finds text throughout a book."""

import re
from collections.abc import Iterator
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


def pattern_of(edit: BookEdit) -> Pattern:
    return Pattern(edit.pattern, edit.match_case, edit.whole_words, wildcards=edit.leaves_out)


def edited(edit: BookEdit, source: str, text: str) -> str:
    pattern = pattern_of(edit)
    if edit.leaves_out:
        return pattern.leave_out(source, text)
    return pattern.replace(text, edit.replacement)


def search(chunks: QuerySet[Chunk], pattern: Pattern) -> Iterator[Hit]:
    """The chunks whose source or working text matches, in the book's order."""
    narrowed = chunks.filter(_may_match(pattern)).order_by("chapter_id", "position")
    matches = pattern.regex.search
    for pk, source, text in narrowed.values_list("pk", "source", "head__text").iterator(200):
        if matches(text or "") or matches(source):
            yield Hit(pk, source, text or "")


def _may_match(pattern: Pattern) -> Q:
    """A quick test in the database. SQLite ignores case in ASCII alone, hence the spellings."""
    literal = max(pattern.literals, key=len)
    spellings = {literal}
    if not literal.isascii() and (words := re.findall(r"\w+", literal)):
        word = max(words, key=len)
        spellings = {word, word.lower(), word.capitalize(), word.upper()}
    return reduce(or_, (Q(head__text__icontains=s) | Q(source__icontains=s) for s in spellings))
