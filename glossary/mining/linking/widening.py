"""Renderings that hold a shorter one: "Fireball Spell" beside "Fireball" for 火球术."""

from collections.abc import Iterator

from glossary.mining.corpus.phrases import stands_alone
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.linking.claims import Claims, Room
from glossary.mining.linking.forms import Basis


def widen(claims: Claims) -> None:
    """Where a name touches a rendering and translates part of the same term, claim them as one."""
    found = {
        (pairing.source, claims.words.key(wider))
        for key in claims.in_claiming_order()
        for pairing in claims.pair(key, claims.free_spans(key, Room.UNHYPHENATED))
        if pairing.source not in claims.forms.proper
        for wider in _wider(claims, pairing.source, pairing.span)
    }
    claims.search({key for _, key in found})
    for source, key in sorted(found):
        claims.accept(source, key, Basis.ASSOCIATED)
        claims.settle(key, Room.ALONE)


def _wider(claims: Claims, source: str, span: Span) -> Iterator[Span]:
    words, is_free, (first, end) = claims.words, claims.ledger.word_is_free, span
    for gap, index, wider in ((first, first - 1, (first - 1, end)), (end, end, (first, end + 1))):
        if (
            words.gaps[gap] is Gap.SPACE
            and is_free(index)
            and words.is_name(index)
            and not claims.forms.resemblance(source, (index, index + 1)).spare
            and not words.is_function_word(index)
            and stands_alone(words, wider, is_free)
        ):
            yield wider
