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
        self._romanised: set[str] = set()
        self.owners: dict[str, dict[str, Basis]] = {}
        self.keys: dict[str, set[str]] = {}
        self.spans: dict[str, list[Span]] = {}
        self.loose: list[tuple[Span, list[str]]] = []

    def resemblance(self, source: str, span: Span) -> Resemblance:
        """How far a span accounts for a term."""
        return resemblance(source, tuple(self.words.folds[span[0] : span[1]]), self.words.language)

    def accept(self, source: str, key: str, basis: Basis) -> None:
        """Take a key for a rendering of a term."""
        owners = self.owners.setdefault(key, {})
        self.keys.setdefault(source, set()).add(key)
        owners[source] = max(basis, owners.get(source, basis))

    def note_romanised(self, source: str) -> None:
        """Record that a term is written as it sounds, with a capital."""
        if source not in morphemes.STOCK_TERMS and not morphemes.title_of(source)[1:]:
            if len(source) == 2 or morphemes.given_name(source) or not morphemes.head_of(source):
                self._romanised.add(source)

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
            fitting = [s for s in owners if owners[s] > Basis.GUESSED and fits(s, span)]
            if fitting and self._is_distinctive(span):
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
        if words.gaps[first] is Gap.APOSTROPHE:
            return False
        if basis is Basis.SPELT and not self.resemblance(source, span).spelt:
            return False
        if basis is not Basis.KNOWN and self._has_stray_edge(source, span, basis):
            return False
        if any(words.capitals[first:end]):
            return True
        return self.is_common_noun(source) or (end - first > 1 and not self.is_proper(source))

    def _has_stray_edge(self, source: str, span: Span, basis: Basis) -> bool:
        """Whether a span begins or ends with a word that is no part of a name ("Chia she")."""
        words, (first, end) = self.words, span
        if end - first == 1:
            return (
                words.is_function_word(first)
                and words.surfaces[first][1:].islower()
                or words.folds[first] in "ai"
            )
        for edge, gap in ((first, first + 1), (end - 1, end - 1)):
            if words.gaps[gap] is Gap.HYPHEN:
                continue
            grammar = words.is_function_word(edge)
            if grammar and not words.capitals[edge]:
                return True
            odd = grammar or (not words.capitals[edge] and any(map(words.is_name, range(*span))))
            if odd and basis <= Basis.ASSOCIATED and self.is_spare(source, edge):
                return True
        return False

    def is_spare(self, source: str, index: int) -> bool:
        """Whether a word accounts for no part of a term."""
        return self.resemblance(source, (index, index + 1)).spare > 0

    def is_common_noun(self, source: str) -> bool:
        """Whether even one word in lower case can be the term."""
        entries = self.known.get(source, ())
        if any(rendering.islower() for entry in entries for rendering in entry.renderings):
            return True
        if kinds := {entry.kind for entry in entries} - {"", Kind.other}:
            return bool(kinds & _THINGS)
        return source in morphemes.STOCK_TERMS

    def is_proper(self, source: str) -> bool:
        """Whether the term is a bare personal name, whose meaning in lower case is only a pun."""
        return (
            source in self._romanised
            or any(entry.kind == Kind.person for entry in self.known.get(source, ()))
            and not morphemes.title_of(source)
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
