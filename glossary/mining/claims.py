"""Gives the spans of each accepted rendering to the terms that it belongs to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum

from glossary.mining import morphemes
from glossary.mining.findings import Kind, KnownTerm
from glossary.mining.ledger import Ledger, Link, Pairing
from glossary.mining.phrases import stands_alone
from glossary.mining.resemblance import Resemblance, resemblance
from glossary.mining.words import Gap, Span


class Basis(IntEnum):
    """Why a phrase is taken for a rendering of a term, weakest reason first."""

    GUESSED = 0
    ASSOCIATED = 1
    TRANSLATED = 2
    SPELT = 3
    KNOWN = 4


_THINGS = {Kind.item, Kind.technique, Kind.realm, Kind.title}


class Claims:
    """The accepted renderings, by key, and the spans that have no original facing them."""

    def __init__(self, ledger: Ledger, known: Mapping[str, Sequence[KnownTerm]]) -> None:
        self.ledger = ledger
        self.words = ledger.bitext.words
        self.known = known
        self.owners: dict[str, dict[str, Basis]] = {}
        self.spans: dict[str, list[Span]] = {}
        self.loose: list[tuple[Span, list[str]]] = []

    def resemblance(self, source: str, span: Span) -> Resemblance:
        """How far a span accounts for a term."""
        return resemblance(source, tuple(self.words.folds[span[0] : span[1]]), self.words.language)

    def accept(self, source: str, key: str, basis: Basis) -> None:
        """Take a key for a rendering of a term."""
        owners = self.owners.setdefault(key, {})
        owners[source] = max(basis, owners.get(source, basis))

    def search(self, keys: set[str]) -> None:
        """Find the spans of keys not yet searched for."""
        self.spans |= self.words.find(keys - self.spans.keys())

    def free_spans(self, key: str, *, alone: bool) -> list[Span]:
        """A key's unclaimed spans; with `alone`, only those that are not part of a longer name."""
        ledger = self.ledger
        return [
            span
            for span in self.spans.get(key, ())
            if ledger.span_is_free(span)
            and (not alone or stands_alone(self.words, span, ledger.word_is_free))
        ]

    def settle_all(self, *, alone: bool) -> None:
        """Settle every accepted key, longest first."""
        for key in sorted(self.owners.keys() & self.spans.keys(), key=lambda k: (-len(k), k)):
            self.settle(key, alone=alone)

    def settle(self, key: str, *, alone: bool, vetted: bool = False) -> None:
        """Link a key's spans to the occurrences that they face, and set the others aside."""
        owners = self.owners[key]
        spans = self.free_spans(key, alone=alone)
        if not alone:
            spans = [span for span in spans if not self._splits_a_name(span)]

        def fits(source: str, span: Span) -> bool:
            return self.fits(source, span, owners[source])

        pairings = self.ledger.pair(spans, list(owners), fits)
        if alone and not vetted and (unfounded := self._unfounded(owners, pairings, spans)):
            for source in unfounded:
                del owners[source]
            pairings = self.ledger.pair(spans, list(owners), fits)
        for _, span, source, position in pairings:
            if self.ledger.span_is_free(span):
                self.ledger.record(Link(source, span, position))
        for span in filter(self.ledger.span_is_free, spans):
            if self._is_distinctive(span) and (fitting := [s for s in owners if fits(s, span)]):
                self.ledger.reserve(span)
                self.loose.append((span, fitting))

    def _unfounded(
        self, owners: dict[str, Basis], pairings: list[Pairing], spans: list[Span]
    ) -> list[str]:
        """Owners that face too few of the spans for the match to be more than chance."""
        support = Counter(pairing.source for pairing in pairings)
        names = sum(map(self._is_distinctive, spans))
        return [
            source
            for source, basis in owners.items()
            if source not in self.known and support[source] < min(0.15 * (names - 2), 5)
        ]

    def fits(self, source: str, span: Span, basis: Basis) -> bool:
        """Whether this span, though it has the right key, is written as the term would be."""
        words = self.words
        first, end = span
        if basis is Basis.SPELT and not self.resemblance(source, span).spelt:
            return False
        if end - first > 1 and basis is not Basis.KNOWN and self._ends_in_grammar(span):
            return False
        if words.gaps[first] is Gap.APOSTROPHE:
            return False
        return any(words.capitals[first:end]) or self.may_be_lower_case(source, end - first)

    def _ends_in_grammar(self, span: Span) -> bool:
        """ "Chia she" and "an an" only look like names."""
        words = self.words
        return any(
            words.is_function_word(index)
            and not words.capitals[index]
            and words.gaps[gap] is Gap.SPACE
            for index, gap in ((span[0], span[0] + 1), (span[1] - 1, span[1] - 1))
        )

    def may_be_lower_case(self, source: str, length: int) -> bool:
        """Whether a rendering of so many words can lack capitals and still be the term."""
        entries = self.known.get(source, ())
        if any(r.islower() for entry in entries for r in entry.renderings):
            return True
        if kinds := {entry.kind for entry in entries} - {"", Kind.other}:
            return bool(kinds & _THINGS) or (length > 1 and Kind.person not in kinds)
        return source in morphemes.STOCK_TERMS or (
            length > 1
            and (morphemes.bare_name(source) != source or not morphemes.given_name(source))
        )

    def _is_distinctive(self, span: Span) -> bool:
        """Whether a span is worth attention even with no original facing it."""
        return span[1] - span[0] > 1 or self.words.capitals[span[0]]

    def _splits_a_name(self, span: Span) -> bool:
        """Whether a hyphen ties the span to what may be one more syllable ("Lin Yuan-shan")."""
        words = self.words
        return any(
            words.gaps[gap] is Gap.HYPHEN
            and len(words.folds[other]) <= 5
            and not words.is_ordinary(other)
            for gap, other in ((span[0], span[0] - 1), (span[1], span[1]))
        )
