"""Judges whether a rewrite put the decided terms in and left the rest alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Prefix

from glossary.rewriting.inflection import find_forms
from translation.agents.attempts import Failure

_TOKEN = re.compile(r"\w+|\S")
_REACH = 3  # Articles, prepositions and adjectives stand within so many words of their term.
_ADJUSTMENTS_FOR_A_TERM = 3
_STRAY_ADJUSTMENTS = 2  # A new gender or number reaches distant pronouns and verbs.
_UNKNOWN_RENDERING_WORDS = 5
_ENDING = 3
# The words that a change of term can force to change.
_AGREEING = {
    "en": re.compile("an?|the|s|is|are|was|were|has|have"),
    "de": re.compile(
        "d(?:er|ie|as|e[mns])|[ms]?ein(?:e[mnrs]?)?|ihr(?:e[mnrs]?)?|er|sie|es|ih[mn]"
        "|[ai][mn]|vo[mn]|zu[mr]?|beim?|[ai]ns|nach|s"
    ),
    "ru": re.compile("[вкс]о?|об?|обо|на|из|он[аои]?|н?(?:его|е[её]|ему|ей|им|их)"),
}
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
    added = sum(count for index, count in has.items() if not had[index])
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
    """`added` terms replaced words that were not known to be renderings."""
    terms = [position for position, token in enumerate(new) if isinstance(token, int)]
    near = {position + step for position in terms for step in range(-_REACH, _REACH + 1)}
    edits: Counter[tuple[str, str]] = Counter()
    for edit in Levenshtein.editops(old, new):
        removed = "" if edit.tag == "insert" else old[edit.src_pos]
        inserted = "" if edit.tag == "delete" else new[edit.dest_pos]
        if isinstance(removed, int):
            return False
        adjusts = isinstance(inserted, str) and _adjusts(removed, inserted, language)
        edits["near" if edit.dest_pos in near else "far", "grammar" if adjusts else "word"] += 1
    allowed = {
        ("near", "grammar"): _ADJUSTMENTS_FOR_A_TERM * len(terms),
        ("near", "word"): _UNKNOWN_RENDERING_WORDS * added,
        ("far", "grammar"): _STRAY_ADJUSTMENTS,
    }
    return edits <= Counter(allowed)


def _adjusts(removed: str, inserted: str, language: str) -> bool:
    """Whether an edit touches only punctuation, an agreeing word or an ending."""
    one, other = removed.lower(), inserted.lower()
    if all(not word.isalnum() or _AGREEING[language].fullmatch(word) for word in (one, other)):
        return True
    stem = Prefix.similarity(one, other)
    ending = _ENDING if language != "en" else 1
    return one.isalpha() and stem >= max(_ENDING, max(len(one), len(other)) - ending)
