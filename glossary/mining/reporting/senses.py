"""Shares out the mentions of one Chinese string among the known terms that have it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from glossary.mining.findings import FoundMention, KnownTerm

_NO_RENDERINGS = 60.0  # A sense with none yet takes what fits no other.


def share_out(
    mentions: Sequence[FoundMention], senses: Mapping[int, KnownTerm]
) -> Iterator[FoundMention]:
    """Give each mention its term: by its rendering, or else that of the last one rendered."""
    term_of = {
        rendering: max(senses, key=lambda index: _fit(rendering, senses[index]))
        for rendering in {mention.rendering for mention in mentions}
    }
    ordered = sorted(mentions, key=lambda mention: (mention.passage, not mention.rendering))
    latest = next((mention.rendering for mention in ordered if mention.rendering), "")
    for mention in ordered:
        latest = mention.rendering or latest
        yield replace(mention, term=term_of[latest])


def _fit(rendering: str, sense: KnownTerm) -> float:
    """Similarity of spelling, in which a name and a common noun are far apart."""
    fits = (
        fuzz.ratio(rendering, own) + 100 * (rendering.islower() == own.islower())
        for own in sense.renderings
    )
    return max(fits, default=_NO_RENDERINGS + 100)
