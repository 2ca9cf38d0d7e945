"""Judges whether a rewrite put the decided terms in and left the rest alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from glossary.rewriting.inflection import find_forms
from translation.agents.attempts import Failure

_TOKEN = re.compile(r"\w+|\S")
_REACH = 3  # Articles, prepositions and adjectives stand within so many words of their term.
_EDITS_BESIDE_A_TERM = 2
_UNKNOWN_RENDERING_WORDS = 4
_STRAY_MARKS = 2
_STRAY_AGREEMENTS = {"de": 2, "ru": 2}  # A new gender reaches distant pronouns and verbs.
_CHANGED = Failure("more than the terms was changed")


class Correction(NamedTuple):
    """A Chinese term, the dictionary form it must have, and the renderings it must not."""

    source: str
    wanted: str
    rejected: Sequence[str] = ()


class _Found(NamedTuple):
    start: int
    end: int
    correction: int
    rendering: str


def check_rewrite(
    before: str, after: str, corrections: Sequence[Correction], language: str
) -> Failure | None:
    """Why the rewrite cannot be accepted, or None if it can."""
    old, new = _find(before, corrections, language), _find(after, corrections, language)
    had, has = (Counter(found.correction for found in side) for side in (old, new))
    for found in new:
        if found.rendering != corrections[found.correction].wanted:
            return Failure(f"“{found.rendering}” is still there")
    for index, (_, wanted, _) in enumerate(corrections):
        if has[index] < had[index] or not find_forms(after, wanted, language):
            return Failure(f"“{wanted}” is missing")
    added = (has - had).total()
    close = _barely_changed(list(_tokens(before, old)), list(_tokens(after, new)), added, language)
    return None if close else _CHANGED


def _find(text: str, corrections: Sequence[Correction], language: str) -> list[_Found]:
    """Wanted and rejected renderings in order. Of two that overlap, the longer one counts."""
    first_with = {c.wanted: index for index, c in reversed(list(enumerate(corrections)))}
    renderings = [(index, wanted) for wanted, index in first_with.items()]
    renderings += [(first_with[c.wanted], name) for c in corrections for name in c.rejected]
    every = [
        _Found(start, end, index, rendering)
        for index, rendering in renderings
        for start, end in find_forms(text, rendering, language)
    ]
    kept: list[_Found] = []
    for found in sorted(every, key=lambda found: (found.start, -found.end)):
        if not kept or found.start >= kept[-1].end:
            kept.append(found)
    return kept


def _tokens(text: str, terms: Sequence[_Found]) -> Iterator[str | int]:
    """Words and marks, with each term as its number, so that a corrected term is no change."""
    position = 0
    for found in terms:
        yield from _TOKEN.findall(text, position, found.start)
        yield found.correction
        position = found.end
    yield from _TOKEN.findall(text, position)


def _barely_changed(old: list[str | int], new: list[str | int], added: int, language: str) -> bool:
    terms = [position for position, token in enumerate(new) if isinstance(token, int)]
    near = {position + step for position in terms for step in range(-_REACH, _REACH + 1)}
    edits: Counter[str] = Counter()
    for tag, old_position, position in Levenshtein.editops(old, new).as_list():
        removed = [] if tag == "insert" else [old[old_position]]
        inserted = [] if tag == "delete" else [new[position]]
        if any(isinstance(token, int) for token in removed):
            return False
        if position in near:
            edits["near"] += 1
        elif not any(str(token).isalnum() for token in removed + inserted):
            edits["mark"] += 1
        else:
            edits["agreement" if tag == "replace" else "word"] += 1
    allowed = Counter(
        near=_EDITS_BESIDE_A_TERM * len(terms) + _UNKNOWN_RENDERING_WORDS * added,
        mark=_STRAY_MARKS,
        agreement=_STRAY_AGREEMENTS.get(language, 0),
    )
    return edits <= allowed
