"""The record of which words translate which source, and of what is still unexplained."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glossary.mining.corpus.bitext import Bitext
from glossary.mining.corpus.words import Span

_OTHER_PASSAGE = 15  # Counts as this many characters of distance.
_NEAREST = 6


class Pairing(NamedTuple):
    """A span, and an occurrence of a term that it could translate."""

    distance: int
    span: Span
    source: str
    position: int


@dataclass(slots=True)
class Link:
    """A span that names a term. It has no position where the source does not name it."""

    source: str
    span: Span
    position: int | None
    doubt: str = ""


class Ledger:
    """Hands out each word and each source character once."""

    def __init__(self, bitext: Bitext, offsets: dict[str, list[int]]) -> None:
        self.bitext = bitext
        self.offsets = offsets
        self.links: list[Link] = []
        self.rendered: set[str] = set()
        self.withheld: set[tuple[str, int]] = set()
        """Occurrences that only a longer term may claim for now."""
        self._words = bytearray(len(bitext.words))
        self._source = bytearray(bitext.source_starts[-1])
        for cell, text in enumerate(bitext.texts):
            if not text.strip() and cell not in bitext.spills:
                start, end = bitext.source_starts[cell : cell + 2]
                self._source[start:end] = b"\1" * (end - start)

    def word_is_free(self, index: int) -> bool:
        """Whether no term has claimed the word."""
        return not self._words[index]

    def span_is_free(self, span: Span) -> bool:
        """Whether no term has claimed any of the words."""
        return self._words.find(1, *span) < 0

    def is_unexplained(self, source: str, position: int) -> bool:
        """Whether an occurrence has a translation in which nothing has been linked to it."""
        free = self._source.find(1, position, position + len(source)) < 0
        return free and (source, position) not in self.withheld

    def positions(self, source: str) -> list[int]:
        """Where a term occurs, once for each draft."""
        size, offsets = self.bitext.size, self.offsets.get(source, ())
        return [draft * size + offset for draft in range(self.bitext.drafts) for offset in offsets]

    def unexplained(self, source: str) -> list[int]:
        """The positions of a term that still lack a translation."""
        return [at for at in self.positions(source) if self.is_unexplained(source, at)]

    def pair(
        self,
        spans: Iterable[Span],
        sources: Sequence[str],
        fits: Callable[[str, Span], bool] = lambda *_: True,
    ) -> list[Pairing]:
        """Match spans with unexplained occurrences one to one, nearest first. Claims nothing."""
        options = [
            option
            for span in spans
            for source in sources
            if fits(source, span)
            for option in self._options(span, source)
        ]
        # Of two terms at one place, the longer is the one that the text means.
        options.sort(key=lambda option: option.distance - 3 * len(option.source))
        chosen: dict[Span, Pairing] = {}
        used: set[int] = set()
        for option in options:
            characters = range(option.position, option.position + len(option.source))
            if option.span not in chosen and used.isdisjoint(characters):
                chosen[option.span] = option
                used.update(characters)
        return sorted(chosen.values(), key=lambda pairing: pairing.span)

    def _options(self, span: Span, source: str) -> Iterable[Pairing]:
        bitext, offsets = self.bitext, self.offsets.get(source, [])
        expected, cell = bitext.facing(span), bitext.cell_of(span)
        start, end = bitext.source_of(cell)
        base = start - start % bitext.size
        reach = bitext.reach(start)
        middle = bisect_left(offsets, expected - base)
        for offset in offsets[max(0, middle - _NEAREST) : middle + _NEAREST]:
            position = base + offset
            distance, inside = abs(position - expected), start <= position < end
            if distance <= reach * (2 if inside else 1) and self.is_unexplained(source, position):
                yield Pairing(distance + _OTHER_PASSAGE * (not inside), span, source, position)

    def links_by_source(self) -> dict[str, list[Link]]:
        """Each term's links, in the order of the text."""
        links: dict[str, list[Link]] = {}
        for link in sorted(self.links, key=lambda link: link.span):
            links.setdefault(link.source, []).append(link)
        return links

    def reserve(self, span: Span) -> None:
        """Keep a span from other terms."""
        self._words[span[0] : span[1]] = b"\1" * (span[1] - span[0])

    def record(self, link: Link) -> None:
        """Add a link, which claims its words and its characters."""
        self.links.append(link)
        self.rendered.add(link.source)
        self.reserve(link.span)
        if link.position is not None:
            self.explain(link.source, link.position)

    def revoke(self, links: Sequence[Link]) -> None:
        """Take links back, which frees their words and their characters."""
        revoked = set(map(id, links))
        self.links[:] = [link for link in self.links if id(link) not in revoked]
        for link in links:
            self._words[slice(*link.span)] = bytes(link.span[1] - link.span[0])
            if (start := link.position) is not None:
                self._source[start : start + len(link.source)] = bytes(len(link.source))

    def explain(self, source: str, position: int) -> None:
        """Keep an occurrence from other spans."""
        self._source[position : position + len(source)] = b"\1" * len(source)
