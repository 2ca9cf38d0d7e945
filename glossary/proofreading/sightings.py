"""Mentions as plain data, and how they follow a person's edits."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from glossary.rewriting.inflection import find_forms
from translation.text.spans import Span, WordDiff, overlap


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


def within(inner: Span | None, outer: Span | None) -> bool:
    if inner is None or outer is None or inner == outer:
        return False
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def relocate(
    sightings: Iterable[Sighting],
    old: str,
    new: str,
    spellings: Mapping[int, Sequence[str]],
    language: str,
) -> list[Sighting]:
    """Carry sightings over to an edited text, and look for their terms among its new words."""
    diff = WordDiff(old, new)
    located: list[Sighting] = []
    lost: list[Sighting] = []
    for sighting in sightings:
        if span := sighting.span and diff.carry(*sighting.span):
            located.append(sighting._replace(span=span))
        else:
            lost.append(sighting.unlocated())

    entries = dict.fromkeys(sighting.entry for sighting in [*lost, *located])
    wordings = [(entry, rendering) for entry in entries for rendering in spellings.get(entry, ())]
    for entry, rendering in sorted(wordings, key=lambda wording: -len(wording[1])):
        for span in find_forms(new, rendering, language):
            owner = next((s for s in lost if s.entry == entry), Sighting(entry, None, None))
            if diff.touches(*span) and _is_free(span, owner, located):
                located.append(owner._replace(span=span, rendering=rendering))
                lost = [sighting for sighting in lost if sighting is not owner]
    return located + [sighting for sighting in lost if sighting.source]


def _is_free(span: Span, owner: Sighting, located: Iterable[Sighting]) -> bool:
    """Mentions overlap only where a short name is part of a longer one, in both languages."""
    return all(
        within(span, other.span) and within(owner.source, other.source)
        for other in located
        if other.span and overlap(span, other.span)
    )
