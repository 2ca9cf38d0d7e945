"""The last chance for a glossary's foreign name: a word nearby that plainly sounds like it."""

from glossary.mining.corpus.words import Span
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import NEAR_PERFECT, Basis
from glossary.mining.resemblance import CLEAR_ECHO, may_be_foreign

_MOST_PLACES = 10


def accept_echoes(claims: Claims) -> None:
    """Find the names that word order, or a longer Chinese word, kept from facing their terms."""
    found = []
    for source in claims.known:
        if len(source) > 2 and may_be_foreign(source) and not claims.is_rendered(source):
            echo, span = max(_echoes(claims, source), default=(0.0, (0, 0)))
            if echo >= CLEAR_ECHO:
                basis = Basis.ASSOCIATED if echo >= NEAR_PERFECT else Basis.GUESSED
                found.append((source, claims.words.key(span), basis))
    claims.search({key for _, key, _ in found})
    for source, key, basis in found:
        claims.accept(source, key, basis)


def _echoes(claims: Claims, source: str) -> list[tuple[float, Span]]:
    """How much each free name near a term sounds like it."""
    ledger = claims.ledger
    spans = {
        (index, index + 1)
        for position in ledger.positions(source)[:_MOST_PLACES]
        for index in range(*ledger.bitext.words_near(position))
        if claims.words.is_name(index) and ledger.word_is_free(index)
    }
    return [
        (claims.forms.resemblance(source, span).echo, span)
        for span in spans
        if claims.forms.fits(source, span, Basis.ASSOCIATED)
    ]
