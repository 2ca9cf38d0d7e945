"""Mentions as plain data, and how they follow a person's edits."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from glossary.names import MAX_LENGTH
from glossary.rewriting.inflection import find_forms
from translation.text.spans import Span, WordDiff, overlap

TYPED = "A person typed this, and it is not always the term."
REWORDED = "A person put this where the term was. It may be a description."
SAME_NAME = 60
"""The similarity, out of 100, at which new words in a mention's place are a new spelling of it."""
LONGEST_PRONOUN = 4


class Sighting(NamedTuple):
    entry: int
    source: Span | None
    span: Span | None
    rendering: str = ""
    doubt: str = ""
    origin: int | None = None
    """Where it starts in the candidate that it came from."""

    def unlocated(self) -> "Sighting":
        return Sighting(self.entry, self.source, None)


class Spelling(NamedTuple):
    entry: int
    rendering: str
    is_risky: bool = False
    """It has been doubted somewhere, or is another term's too."""


def within(inner: Span | None, outer: Span | None) -> bool:
    if inner is None or outer is None:
        return False
    return outer[0] <= inner[0] and inner[1] <= outer[1] and inner != outer


def relocate(
    sightings: Iterable[Sighting], old: str, new: str, spellings: Iterable[Spelling], language: str
) -> list[Sighting]:
    """Carry sightings over to an edited text, and look for terms among its new words."""
    diff = WordDiff(old, new)
    located: list[Sighting] = []
    lost: list[Sighting] = []
    for sighting in sightings:
        if span := sighting.span and diff.carry(*sighting.span):
            located.append(sighting._replace(span=span))
        else:
            lost.append(sighting)

    for entry, rendering, is_risky in sorted(spellings, key=lambda each: -len(each.rendering)):
        for span in find_forms(new, rendering, language):
            own = sorted(
                (s for s in lost if s.entry == entry), key=lambda s: s.rendering != rendering
            )
            owner = own[0] if own else Sighting(entry, None, None)
            if diff.touches(*span) and _is_free(span, owner, located):
                doubt = owner.doubt if owner.rendering == rendering else TYPED * is_risky
                located.append(Sighting(entry, owner.source, span, rendering, doubt))
                lost = [sighting for sighting in lost if sighting is not owner]

    for sighting in sorted(lost, key=lambda s: -len(s.rendering)):
        located.append(_respelled(sighting, old, new, diff, located) or sighting.unlocated())
    return [sighting for sighting in located if sighting.span or sighting.source]


def _respelled(
    sighting: Sighting, old: str, new: str, diff: WordDiff, located: Sequence[Sighting]
) -> Sighting | None:
    """The words that took a mention's place, if they look like a name."""
    span = sighting.span and diff.follow(*sighting.span)
    if not sighting.span or not span or not _is_free(span, sighting, located):
        return None
    words = new[slice(*span)]
    if len(words) > MAX_LENGTH:
        return None
    if fuzz.ratio(old[slice(*sighting.span)], words) >= SAME_NAME:
        return sighting._replace(span=span, rendering=words, origin=None)
    if words[:1].isupper() and len(words) > LONGEST_PRONOUN and len(words.split()) <= 4:
        return Sighting(sighting.entry, sighting.source, span, words, REWORDED)
    return None


def _is_free(span: Span, owner: Sighting, located: Iterable[Sighting]) -> bool:
    """Mentions overlap only where a short name is part of a longer one, in both languages."""
    return all(
        within(span, other.span) and within(owner.source, other.source)
        for other in located
        if other.span and overlap(span, other.span)
    )
