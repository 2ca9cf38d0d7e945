"""Renderings that may have more than one owner."""

from bisect import bisect_left
from collections import defaultdict

from glossary.mining.corpus.words import Span
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Link

_LEAST_FACED = 0.4


def suspend_borrowed(claims: Claims) -> list[tuple[str, str]]:
    """Withdraw, and return, each known rendering that mostly stands far from its term.

    A glossary may give a term a name that somebody else bears in the draft. Linked at once, it
    would take the places where the term's old name is to be found.
    """
    borrowed = []
    for key in claims.in_claiming_order():
        owners, spans = claims.owners[key], claims.spans[key]
        for source in [s for s, basis in owners.items() if basis is Basis.KNOWN]:
            likeness = claims.forms.resemblance(source, spans[0])
            if likeness.complete or likeness.echoes:
                continue
            names = list(filter(claims.words.has_name, spans))
            if len(claims.ledger.pair(names, [source])) < _LEAST_FACED * len(names):
                del owners[source]
                borrowed.append((source, key))
    return borrowed


def share_loose(claims: Claims) -> None:
    """Give a known term the spans that face it and sound like it, though another term has the key.

    One foreign name is often transcribed in two ways.
    """
    ledger, words = claims.ledger, claims.words
    lacking = sorted((at, source) for source in claims.known for at in ledger.unexplained(source))
    meetings: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for span, owners in claims.loose:
        expected = ledger.bitext.facing(span)
        reach = ledger.bitext.reach(expected)
        low, high = (bisect_left(lacking, (expected + d, "")) for d in (-reach, reach))
        for source in dict.fromkeys(source for _, source in lacking[low:high]):
            if _may_share(claims, source, span, owners):
                meetings[source, words.key(span)].append(span)
    linked: set[Span] = set()
    sharers: dict[str, list[str]] = defaultdict(list)
    for (source, key), spans in meetings.items():
        pairings = ledger.pair([span for span in spans if span not in linked], [source])
        if len(pairings) < _LEAST_FACED * len(ledger.positions(source)):
            continue
        claims.accept(source, key, Basis.ASSOCIATED if len(pairings) > 1 else Basis.GUESSED)
        sharers[key] += [source] * (len(pairings) > 1)
        for _, span, _, position in pairings:
            ledger.record(Link(source, span, position))
            linked.add(span)
    claims.loose = [
        (span, owners + sharers[words.key(span)])
        for span, owners in claims.loose
        if span not in linked
    ]


def _may_share(claims: Claims, source: str, span: Span, owners: list[str]) -> bool:
    """A romanisation belongs to the term that it spells, whatever else it sounds like."""
    resemblance = claims.forms.resemblance
    if span[1] - span[0] > 1 and claims.basis(source, (span[1] - 1, span[1])):
        return False  # The term is the surname alone.
    return resemblance(source, span).echoes and not any(
        source in owner or owner in source or resemblance(owner, span).spelt for owner in owners
    )
