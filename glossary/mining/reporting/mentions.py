"""Turns links and unexplained occurrences into the mentions of each passage."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from glossary.mining.chinese.lexicon import is_ordinary
from glossary.mining.chinese.segmentation import Segmentation
from glossary.mining.findings import FoundMention, KnownTerm
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.ledger import Link
from glossary.mining.reporting.endings import likely_ending
from glossary.rewriting.inflection import dictionary_forms

_SCENE = 400
_APOSTROPHE = re.compile("['’]")


class Mentions:
    """Lists each term's mentions. Their `term` is left 0 for the caller to fill in."""

    def __init__(
        self,
        claims: Claims,
        segmentation: Segmentation,
        links: Mapping[str, Sequence[Link]],
        known: Mapping[str, Sequence[KnownTerm]],
    ) -> None:
        self._forms = claims.forms
        self._spellings = claims.other_spellings
        self._ledger = claims.ledger
        self._bitext = claims.ledger.bitext
        self._segmentation = segmentation
        self._links = links
        self._known = known

    def of(self, sources: Collection[str]) -> dict[str, list[FoundMention]]:
        """The mentions of these terms."""
        found: dict[str, list[FoundMention]] = {}
        covered = bytearray(self._bitext.size)
        for source in sorted(sources, key=lambda source: (-len(source), source)):
            unlocated = (self._in_source(source, at) for at in self._unlocated(source, covered))
            found[source] = [*self._located(source), *unlocated]
        return found

    def _located(self, source: str) -> Iterator[FoundMention]:
        bitext, links = self._bitext, self._links.get(source, ())
        for link, rendering in zip(links, self._renderings(source, links), strict=True):
            cell = bitext.cell_of(link.span)
            draft, passage = divmod(cell, len(bitext.passages))
            start, end = (at - bitext.text_starts[cell] for at in bitext.words.offsets(link.span))
            origin = origin_end = None
            if link.position is not None and bitext.cell_at(link.position) == cell:
                origin = link.position - bitext.source_starts[cell]
                origin_end = origin + len(source)
            elif link.position is not None and bitext.translated[self._passage_at(link.position)]:
                # The aligner put the sentence's translation in the next passage or the last.
                yield self._in_source(source, link.position)
            yield FoundMention(
                0, passage, draft, origin, origin_end, start, end, rendering, link.doubt
            )

    def _renderings(self, source: str, links: Sequence[Link]) -> list[str]:
        """The dictionary form of each link's span."""
        if not links:
            return []
        words = self._bitext.words
        phrases = [" ".join(words.phrase(link.span).split()) for link in links]
        given = [r for entry in self._known.get(source, ()) for r in entry.renderings]
        # The shape of an apostrophe is typography, not spelling.
        if mark := _APOSTROPHE.search(" ".join([*given, *phrases])):
            phrases = [_APOSTROPHE.sub(mark[0], phrase) for phrase in phrases]
        forced = [words.capital_is_forced(link.span[0]) for link in links]
        chosen = {*given, *(p for p, opens in zip(phrases, forced, strict=True) if not opens)}
        # A sentence's capital is dropped where the same word opens a rendering in lower case.
        lower = {phrase.split()[0] for phrase in chosen if phrase[:1].islower()}
        phrases = [
            phrase[0].lower() + phrase[1:]
            if phrase not in chosen and phrase.split()[0].lower() in lower
            else phrase
            for phrase in phrases
        ]
        ending = likely_ending(source, [link.span for link in links], self._forms, words)
        # Another spelling of the term may have the name in a plainer case.
        alike = (link for other in self._spellings(source) for link in self._links.get(other, ()))
        evidence = dict.fromkeys(" ".join(words.phrase(link.span).split()) for link in alike)
        forms = dictionary_forms([*given, *phrases, *evidence], words.language.code, ending)
        return [forms[phrase] for phrase in phrases]

    def _passage_at(self, position: int) -> int:
        return self._bitext.cell_at(position % self._bitext.size)

    def _in_source(self, source: str, position: int) -> FoundMention:
        bitext = self._bitext
        cell = bitext.cell_at(position)
        draft, passage = divmod(cell, len(bitext.passages))
        if not bitext.translated[passage]:
            draft = -1
        start = position - bitext.source_starts[cell]
        return FoundMention(0, passage, draft, start, start + len(source), None, None, "")

    def _unlocated(self, source: str, covered: bytearray) -> Iterator[int]:
        """The positions of a term that have no rendering, less those within longer terms."""
        bitext = self._bitext
        for offset in self._true_occurrences(source):
            end = offset + len(source)
            if covered.find(1, offset, end) >= 0:
                continue
            covered[offset:end] = b"\1" * len(source)
            if not bitext.translated[bitext.cell_at(offset)]:
                yield offset
                continue
            for position in range(offset, bitext.drafts * bitext.size, bitext.size):
                if self._ledger.is_unexplained(source, position):
                    yield position

    def _true_occurrences(self, source: str) -> Iterator[int]:
        """Leave out parts of longer words, and an ordinary word far from where it is a name."""
        scenes: set[int] = set()
        if is_ordinary(source) and source not in self._forms.common:
            positions = (link.position for link in self._links.get(source, ()))
            offsets = (at % self._bitext.size for at in positions if at is not None)
            scenes = {offset // _SCENE + step for offset in offsets for step in (-1, 0, 1)}
        for offset in self._ledger.offsets.get(source, ()):
            remote = scenes and offset // _SCENE not in scenes
            if remote and self._bitext.translated[self._bitext.cell_at(offset)]:
                continue
            if not self._segmentation.is_inside_word(offset, source):
                yield offset
