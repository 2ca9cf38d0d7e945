"""Gives the spans of each accepted rendering to the terms that it belongs to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from glossary.mining.chinese.morphemes import is_address
from glossary.mining.corpus.phrases import is_isolated, may_open_a_name, splits_a_name, stands_alone
from glossary.mining.corpus.words import Span
from glossary.mining.findings import KnownTerm
from glossary.mining.linking.forms import Basis, Forms
from glossary.mining.linking.ledger import Ledger, Link, Pairing

_MOST_SPELLINGS = 8


class Room(Enum):
    """How clear of other unclaimed names a span must stand."""

    ISOLATED = auto()
    ALONE = auto()  # It may have a title, or be joined to another name by "of".
    UNHYPHENATED = auto()
    ANY = auto()


class Claims:
    """The accepted renderings, by key, and their spans that face no original."""

    def __init__(
        self, ledger: Ledger, forms: Forms, known: Mapping[str, Sequence[KnownTerm]]
    ) -> None:
        self.ledger = ledger
        self.words = ledger.bitext.words
        self.forms = forms
        self.known = known
        self.owners: dict[str, dict[str, Basis]] = {}
        self.keys: dict[str, set[str]] = {}
        self.spans: dict[str, list[Span]] = {}
        self._free: dict[str, list[Span]] = {}
        self.loose: list[tuple[Span, list[str]]] = []
        self._called: dict[tuple[str, ...], list[str]] = {}
        for source in filter(self._leading, filter(ledger.offsets.get, known)):
            self._called.setdefault(self._leading(source), []).append(source)

    def accept(self, source: str, key: str, basis: Basis) -> None:
        """Take a key for a rendering of a term, and of the term's other spellings."""
        self._own(source, key, basis)
        if basis in {Basis.ASSOCIATED, Basis.TRANSLATED}:
            for other in self.other_spellings(source):
                self._own(other, key, Basis.ASSOCIATED)

    def other_spellings(self, source: str) -> list[str]:
        """The known terms that are called as this one is (加州, 加利福尼亚), short forms aside."""
        alike = self._called.get(self._leading(source), [])[:_MOST_SPELLINGS]
        return [other for other in alike if other not in source and source not in other]

    def _leading(self, source: str) -> tuple[str, ...]:
        return tuple(r for entry in self.known.get(source, ()) for r in entry.renderings[:1])

    def _own(self, source: str, key: str, basis: Basis) -> None:
        owners = self.owners.setdefault(key, {})
        owners[source] = max(basis, owners.get(source, basis))
        self.keys.setdefault(source, set()).add(key)

    def basis(self, source: str, span: Span) -> Basis | None:
        """Why a span's key was accepted for a term, if it was."""
        return self.owners.get(self.words.key(span), {}).get(source)

    def search(self, keys: set[str]) -> None:
        """Find the spans of keys not yet searched for."""
        if new := keys - self.spans.keys():
            found = self.words.find(new)
            self.spans |= found
            self._free |= found

    def in_claiming_order(self) -> list[str]:
        """The accepted keys that occur: longest first, but forms of address after names."""
        return sorted(
            self.owners.keys() & self.spans.keys(),
            key=lambda key: (all(map(is_address, self.owners[key])), -len(key), key),
        )

    def free_spans(self, key: str, room: Room) -> list[Span]:
        """A key's unclaimed spans that have the room asked for."""
        words, is_free = self.words, self.ledger.word_is_free
        spans = list(filter(self.ledger.span_is_free, self._free.get(key, ())))
        if key in self._free:
            self._free[key] = spans  # Only `reopen` gives a claim up.
        if room is Room.ISOLATED:
            return [span for span in spans if is_isolated(words, span, is_free)]
        if room is Room.ALONE:
            return [span for span in spans if stands_alone(words, span, is_free)]
        return [span for span in spans if room is Room.ANY or not splits_a_name(words, span)]

    def reopen(self, key: str, links: Sequence[Link]) -> None:
        """Take some links back, so that a key's spans can have their words and occurrences."""
        if links:
            self.ledger.revoke(links)
        self._free[key] = self.spans[key]

    def pair(self, key: str, spans: list[Span]) -> list[Pairing]:
        """Match spans of a key with the occurrences of its owners."""
        owners = self.owners[key]
        return self.ledger.pair(
            spans, list(owners), lambda s, at: self.forms.fits(s, at, owners[s])
        )

    def drop_chance_owners(self, key: str) -> None:
        """Forget the terms that face too few of a key's spans to be its original."""
        owners = self.owners[key]
        if all(source not in self.ledger.offsets for source in owners):
            return
        spans = self.free_spans(key, Room.ALONE)
        if len(owners) > 1 and spans:
            self._drop_outfaced(owners, spans)
        names = sum(map(self._is_distinctive, spans))
        # A lower-case word that spells a term must face it half of the time; a name need not.
        needed = min(0.15 * (names - 2), 5) if names else max(2, len(spans) / 2) * bool(spans)
        new = [source for source in owners if source not in self.known]
        if new and needed > 0:
            support = Counter(pairing.source for pairing in self.pair(key, spans))
            for source in new:
                if support[source] < needed:
                    del owners[source]

    def _drop_outfaced(self, owners: dict[str, Basis], spans: list[Span]) -> None:
        """A glossary may give a term the name that the text still uses for another."""
        alike = [source for source in owners if self.forms.resemblance(source, spans[0]).complete]
        if alike and len(alike) < len(owners):
            best = len(self.ledger.pair(spans, alike))
            for source in [s for s in owners if s not in alike and owners[s] is Basis.KNOWN]:
                if len(self.ledger.pair(spans, [*alike, source])) <= 1.1 * best:
                    del owners[source]

    def settle(self, key: str, room: Room, *, is_early: bool = False) -> None:
        """Link a key's spans to the occurrences that they face, and set the others aside.

        Early on, a span is left free if it may open a longer name ("West" in "West Virginia").
        """
        spans = self.free_spans(key, room)
        for _, span, source, position in self.pair(key, spans):
            if self.ledger.span_is_free(span):
                self.ledger.record(Link(source, span, position))
        for span in filter(self.ledger.span_is_free, spans):
            if is_early and may_open_a_name(self.words, span):
                continue
            fitting = [s for s in self.fitting_owners(key, span) if self.is_term(s)]
            if fitting and self._is_distinctive(span):
                self.ledger.reserve(span)
                self.loose.append((span, fitting))

    def is_term(self, source: str) -> bool:
        """Whether a source is known, or has faced one of its renderings."""
        return source in self.known or source in self.ledger.rendered

    def is_rendered(self, source: str) -> bool:
        """Whether a term has been linked to a span, in this spelling or another."""
        return not self.ledger.rendered.isdisjoint([source, *self.other_spellings(source)])

    def are_called_alike(self, one: str, other: str) -> bool:
        """Whether two known terms have one leading rendering, so that a mix-up does no harm."""
        return self._leading(one) == self._leading(other) != ()

    def fitting_owners(self, key: str, span: Span) -> list[str]:
        """The terms that a span of a key could surely be."""
        return [
            source
            for source, basis in self.owners[key].items()
            if basis > Basis.GUESSED and self.forms.fits(source, span, basis)
        ]

    def _is_distinctive(self, span: Span) -> bool:
        """Whether a span is worth attention even with no original facing it."""
        return span[1] - span[0] > 1 or self.words.capitals[span[0]]
