"""Shares out the mentions of one Chinese string among the known terms that have it."""

from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz

from glossary.mining.findings import FoundMention, KnownTerm


def sense_of_each(mentions: Sequence[FoundMention], senses: Mapping[int, KnownTerm]) -> list[int]:
    """The term of each mention: by its rendering, or else that of the nearest rendered one."""
    if len(senses) == 1:
        return [*senses] * len(mentions)
    by_rendering = {
        rendering: max(senses, key=lambda index: _fit(rendering, senses[index]))
        for rendering in {mention.rendering for mention in mentions}
    }
    order = sorted(
        range(len(mentions)), key=lambda i: (mentions[i].passage, not mentions[i].rendering)
    )
    rendered = [mentions[i].rendering for i in order if mentions[i].rendering]
    latest = rendered[0] if rendered else ""
    chosen = [0] * len(mentions)
    for index in order:
        latest = mentions[index].rendering or latest
        chosen[index] = by_rendering[latest]
    return chosen


def _fit(rendering: str, sense: KnownTerm) -> float:
    """Similarity of spelling, where a name and a common noun are never alike."""
    return max(
        (
            fuzz.ratio(rendering, own) + 50 * (rendering.islower() == own.islower())
            for own in sense.renderings
        ),
        default=60.0,
    )
