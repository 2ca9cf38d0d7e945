"""Turns links and unexplained occurrences into the mentions of each passage."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from glossary.mining.candidates import Candidates
from glossary.mining.claims import Claims
from glossary.mining.findings import FoundMention, KnownTerm
from glossary.mining.ledger import Link
from glossary.mining.lexicon import is_ordinary
from glossary.rewriting.inflection import dictionary_forms

_SCENE = 400


class Mentions:
    """Lists each term's mentions. Their `term` is left 0 for the caller to fill in."""

    def __init__(
        self, claims: Claims, candidates: Candidates, known: Mapping[str, Sequence[KnownTerm]]
    ) -> None:
        self._known = known
        self._claims = claims
        self._ledger = claims.ledger
        self._bitext = claims.ledger.bitext
        self._candidates = candidates
        self.links: dict[str, list[Link]] = defaultdict(list)
        for link in sorted(self._ledger.links, key=lambda link: link.span):
            self.links[link.source].append(link)

    def of(self, sources: Collection[str]) -> dict[str, list[FoundMention]]:
        """The mentions of these terms."""
        found = {source: list(self._located(source)) for source in sources}
        for source, position in self._unlocated(sources):
            found[source].append(self._in_source(source, position))
        return found

    def _located(self, source: str) -> Iterator[FoundMention]:
        bitext, links = self._bitext, self.links.get(source, [])
        forms = self._forms(source, links)
        for link in links:
            cell = bitext.cell_of(link.span)
            draft, passage = divmod(cell, len(bitext.passages))
            start, end = (at - bitext.text_starts[cell] for at in bitext.words.offsets(link.span))
            origin: tuple[int, int] | tuple[None, None] = None, None
            if link.position is not None and bitext.cell_at(link.position) == cell:
                offset = link.position - bitext.source_starts[cell]
                origin = offset, offset + len(source)
            elif link.position is not None:
                yield self._in_source(source, link.position)
            yield FoundMention(0, passage, draft, *origin, start, end, forms[link.span], link.doubt)

    def _forms(self, source: str, links: list[Link]) -> dict[tuple[int, int], str]:
        """The dictionary form of each span."""
        if not links:
            return {}
        words = self._bitext.words
        phrases = {link.span: " ".join(words.phrase(link.span).split()) for link in links}
        given = [r for entry in self._known.get(source, ()) for r in entry.renderings]
        chosen = {phrases[span] for span in phrases if not words.capital_is_forced(span[0])}
        chosen.update(given)
        for span, phrase in phrases.items():
            if phrase not in chosen and (lowered := phrase[0].lower() + phrase[1:]) in chosen:
                phrases[span] = lowered
        forms = dictionary_forms([*given, *phrases.values()], words.language.code)
        return {span: forms[phrase] for span, phrase in phrases.items()}

    def _in_source(self, source: str, position: int) -> FoundMention:
        bitext = self._bitext
        cell = bitext.cell_at(position)
        draft, passage = divmod(cell, len(bitext.passages))
        start = position - bitext.source_starts[cell]
        translated = any(map(str.strip, bitext.passages[passage].texts))
        return FoundMention(
            0, passage, draft if translated else -1, start, start + len(source), None, None, ""
        )

    def _unlocated(self, sources: Collection[str]) -> Iterator[tuple[str, int]]:
        """Occurrences with no rendering, leaving out those that are probably not the term."""
        bitext, ledger = self._bitext, self._ledger
        covered = bytearray(bitext.size)
        for source in sorted(sources, key=lambda source: (-len(source), source)):
            scenes = {
                link.position % bitext.size // _SCENE
                for link in self.links.get(source, ())
                if link.position is not None
            }
            ambiguous = (
                bool(scenes) and is_ordinary(source) and source not in self._claims.forms.common
            )
            for offset in ledger.offsets.get(source, ()):
                end = offset + len(source)
                if covered.find(
                    1, offset, end
                ) >= 0 or self._candidates.segmentation.is_inside_word(offset, source):
                    continue
                covered[offset:end] = b"\1" * len(source)
                scene = offset // _SCENE
                if ambiguous and scenes.isdisjoint((scene - 1, scene, scene + 1)):
                    continue
                if not any(map(str.strip, bitext.passages[bitext.cell_at(offset)].texts)):
                    yield source, offset
                    continue
                for position in range(offset, bitext.drafts * bitext.size, bitext.size):
                    if ledger.is_unexplained(source, position):
                        yield source, position
