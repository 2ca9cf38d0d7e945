"""Decides which of the strings that the miner met are worth proposing as new terms."""

from collections.abc import Mapping, Sequence

from glossary.mining.candidates import Candidates
from glossary.mining.claims import Claims
from glossary.mining.forms import Basis
from glossary.mining.ledger import Link

_LISTED = 0.0  # The termhood at which the source alone is reason enough to propose a term.
_LISTED_IF_SHORT = -0.8  # A short text repeats nothing often, and has little to sift.
_SHORT = 20_000


def new_terms(
    claims: Claims, candidates: Candidates, links: Mapping[str, Sequence[Link]]
) -> set[str]:
    """The terms that the translation bears out, and the likely ones where there is none."""
    found = {source for source, own in links.items() if _is_borne_out(source, own, claims)}
    return (found | _untranslated(claims, candidates)).difference(claims.known)


def _is_borne_out(source: str, links: Sequence[Link], claims: Claims) -> bool:
    """Whether a term is rendered most of the time, or now and then by its sound or meaning."""
    sure = [link for link in links if not link.doubt]
    resembles = any(claims.basis(source, link.span) is not Basis.ASSOCIATED for link in sure)
    unrendered = len(claims.ledger.unexplained(source))
    return len(sure) * (20 if resembles else 1) >= max(1, unrendered)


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
