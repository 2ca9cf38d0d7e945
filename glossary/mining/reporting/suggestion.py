"""Chooses the rendering to propose for a term."""

from collections import Counter
from collections.abc import Sequence

from glossary.mining.chinese.morphemes import given_name
from glossary.mining.equivalents.romanisation import romanised
from glossary.mining.findings import FoundMention, Kind, KnownTerm
from glossary.mining.languages import Language
from glossary.mining.resemblance import is_romanisation
from glossary.mining.script import simplified


def suggest(
    term: KnownTerm, kind: str, full_name: str, mentions: Sequence[FoundMention], language: Language
) -> tuple[str, str]:
    """The rendering to propose, and the reason. `full_name` is "" if there is no fuller one."""
    if term.renderings:
        return term.renderings[0], "It is the rendering already on record."
    source = simplified(term.source)
    # The 景 of 景深 is no surname if his name is 陆景深.
    surnamed = kind == Kind.person and source != given_name(full_name)
    standard = romanised(source, language.code, personal=surnamed)
    located = [mention for mention in mentions if mention.rendering]
    sure = [mention for mention in located if not mention.doubt] or located
    if not sure:
        return standard, "No translation of it was found, so this is how it sounds."
    counts = Counter(mention.rendering for mention in sure)
    if len(counts) == 1:
        return sure[0].rendering, "It is the only rendering found."
    used = next((r for r in counts if r.replace("’", "'") == standard), "")
    if used and kind == Kind.person and _is_mostly_romanised(source, counts, language):
        return used, "It is the standard spelling of the name, and a draft uses it."
    leading = Counter(mention.rendering for mention in sure if mention.draft == 0)
    best = max(counts, key=lambda rendering: (counts[rendering], leading[rendering]))
    return best, f"No rendering is used more: {counts[best]} of {len(sure)} mentions."


def _is_mostly_romanised(source: str, counts: Counter[str], language: Language) -> bool:
    """If not, the name is a foreign one or a nickname, and its pinyin is a draft's lapse."""
    spelt = (n for rendering, n in counts.items() if is_romanisation(source, rendering, language))
    return 2 * sum(spelt) >= counts.total()
