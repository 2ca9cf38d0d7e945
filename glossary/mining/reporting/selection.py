"""Decides which of the strings that the miner met are worth proposing as new terms."""

from collections.abc import Mapping, Sequence

from glossary.mining.chinese.candidates import Candidates
from glossary.mining.chinese.lexicon import NAME_TAGS, is_ordinary, look_up
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Link

_LISTED = 0.0  # The termhood at which the source alone is reason enough to propose a term.
_LISTED_IF_SHORT = -0.8  # A short text repeats nothing often, and has little to sift.
_NAMELESS = frozenset("东西南北大中小上下嗳哎哟呀啊哈嘿嗯呵嘻")  # Directions and interjections.
_EVERYDAY = 500
_PROSAIC = -3.0
_SHORT = 20_000


def new_terms(
    claims: Claims, candidates: Candidates, links: Mapping[str, Sequence[Link]]
) -> set[str]:
    """The terms that the translation bears out, and the likely ones where there is none."""
    found = {
        source for source, own in links.items() if _is_borne_out(source, own, claims, candidates)
    }
    return found | _untranslated(claims, candidates).difference(claims.known)


def _is_borne_out(
    source: str, links: Sequence[Link], claims: Claims, candidates: Candidates
) -> bool:
    """Whether the translation treats a string as a term, more so if the source does not."""
    ledger = claims.ledger
    sure = [link for link in links if not link.doubt]
    if not sure or source in claims.known or _NAMELESS.issuperset(source):
        return False
    if len(source) == 1 and sum(link.position is not None for link in links) < 3:
        return False
    capitalised = sum(any(claims.words.capitals[slice(*link.span)]) for link in sure)
    lower_case = source in claims.forms.common or candidates.may_lack_capitals(source)
    if 2 * capitalised < len(sure) and not lower_case:
        return False
    unrendered = len(ledger.unexplained(source))
    bases = {claims.basis(source, link.span) for link in sure}
    if not bases.isdisjoint((Basis.SPELT, None)):
        # An everyday word that is romanised now and then is a translator's aside.
        everyday = is_ordinary(source) or look_up(source).frequency > _EVERYDAY
        return (2 if everyday else 20) * len(sure) >= unrendered
    if not any(candidates.segmentation.is_whole(at, source) for at in ledger.offsets[source]):
        return candidates.is_possible(source) and len(ledger.offsets[source]) > 2
    if Basis.TRANSLATED in bases:
        return 4 * len(sure) >= unrendered
    prosaic = candidates.termhood.get(source, 0) < _PROSAIC and look_up(source).tag not in NAME_TAGS
    return len(sure) >= (3 if prosaic else 1) * unrendered


def _untranslated(claims: Claims, candidates: Candidates) -> set[str]:
    bitext = claims.ledger.bitext
    if all(bitext.translated):
        return set()
    least = _LISTED_IF_SHORT if bitext.size < _SHORT else _LISTED
    found = set()
    for source, termhood in candidates.termhood.items():
        offsets = candidates.offsets[source]
        if termhood >= (least if len(offsets) > 1 else 0.5):
            translated = sum(bitext.translated[bitext.cell_at(offset)] for offset in offsets)
            if 2 * translated < len(offsets):
                found.add(source)
    return found
