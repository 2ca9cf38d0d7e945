"""How much a chance meeting of a term and a name means in this particular book."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

from glossary.mining.corpus.words import Span
from glossary.mining.linking.ledger import Ledger

_LEAST_DENSITY = 1 / 300
_PRIOR_WEIGHT = 4


class Background(NamedTuple):
    """What to expect where a term has no rendering yet."""

    density: float
    """Unclaimed names for each character of source."""
    drift: float
    """The odds that the term has a new rendering there, and not a pronoun or nothing."""


def measure_background(ledger: Ledger, spans: Sequence[Span], terms: Iterable[str]) -> Background:
    """Compare how often unclaimed names lie near unexplained terms with how often they would."""
    bitext = ledger.bitext
    names = [bitext.facing(span) for span in spans if ledger.span_is_free(span)]
    length = sum(len(p.source) for p in bitext.passages for text in p.texts if text)
    density = len(names) / (length + 1)
    reach = 1.5 * bitext.spread
    met = [
        bisect_left(names, position - reach) < bisect_left(names, position + reach)
        for term in terms
        for position in ledger.unexplained(term)
    ]
    chance = min(1 - exp(-2 * reach * density), 0.9)
    # A true rendering is itself out of reach about one time in five.
    beyond_chance = (sum(met) - chance * len(met)) / (1 - chance) / 0.8
    share = (beyond_chance + 0.5 * _PRIOR_WEIGHT) / (len(met) + _PRIOR_WEIGHT)
    share = min(max(share, 0.3), 0.85)
    return Background(max(density, _LEAST_DENSITY), share / (1 - share))
