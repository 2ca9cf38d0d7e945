"""Chooses the rendering to propose for a term."""

from collections import Counter
from collections.abc import Sequence

from glossary.mining.equivalents.romanisation import romanised
from glossary.mining.findings import FoundMention, Kind, KnownTerm


def suggest(
    term: KnownTerm, kind: str, mentions: Sequence[FoundMention], code: str
) -> tuple[str, str]:
    """The rendering to propose, and the reason."""
    if term.renderings:
        return term.renderings[0], "It is the rendering already on record."
    standard = romanised(term.source, code, personal=kind == Kind.person)
    located = [mention for mention in mentions if mention.rendering]
    sure = [mention for mention in located if not mention.doubt] or located
    if not sure:
        return standard, "No translation of it was found, so this is how it sounds."
    counts = Counter(mention.rendering for mention in sure)
    if len(counts) == 1:
        return sure[0].rendering, "It is the only rendering found."
    for rendering in counts:
        if kind == Kind.person and rendering.replace("’", "'") == standard:
            return rendering, "It is the standard spelling of the name, and a draft uses it."
    leading = Counter(mention.rendering for mention in sure if mention.draft == 0)
    best = max(counts, key=lambda rendering: (counts[rendering], leading[rendering]))
    return best, f"No rendering is used more: {counts[best]} of {len(sure)} mentions."
