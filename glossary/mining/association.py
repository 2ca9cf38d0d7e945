"""Finds renderings by where they stand: phrases that face what nothing else explains.

Each pair of a term and a phrase gets a score, roughly the log-odds that the one translates the
other. The best pair claims its mentions first, which takes them away from its rivals.
"""

import heapq
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from math import exp, log, sqrt

from glossary.mining import morphemes
from glossary.mining.claims import Basis, Claims
from glossary.mining.glosses import glosses_of
from glossary.mining.ledger import Pairing
from glossary.mining.proposals import Proposals
from glossary.mining.resemblance import Resemblance
from glossary.mining.words import Span

_SURE = 3.0
_WORTH_ASKING = 0.5
_UNFACED = 0.15  # The share of a true rendering's uses that face no original.
_ECHO = 0.7
_REJECTED = -100.0


class Association:
    """Scores proposals and accepts the good ones.

    `priors` has the log-odds against each source being a term, 0 for an accepted term.
    `density` is the number of unclaimed names per character of source.
    """

    def __init__(self, claims: Claims, priors: dict[str, float], density: float) -> None:
        self._claims = claims
        self._ledger = claims.ledger
        self._bitext = claims.ledger.bitext
        self._words = claims.words
        self._priors = priors
        self._density = density
        self._extents = self._chapter_extents()
        self._held = self._spans_held_back()

    def _chapter_extents(self) -> dict[tuple[int, int], tuple[int, int]]:
        extents: dict[tuple[int, int], tuple[int, int]] = {}
        starts = self._bitext.source_starts
        for cell in range(len(self._bitext.texts)):
            chapter = self._bitext.chapter_of(cell)
            extents[chapter] = extents.get(chapter, (starts[cell],))[0], starts[cell + 1]
        return extents

    def _spans_held_back(self) -> dict[int, Mapping[str, Basis]]:
        """The owners of accepted renderings that wait inside some longer name, by word."""
        claims = self._claims
        return {
            span[0]: owners
            for key, owners in claims.owners.items()
            for span in claims.free_spans(key, alone=False)
            if owners and self._words.is_name(span[0])
        }

    def run(self, proposals: Proposals) -> None:
        """Accept proposals, best first, scoring each again after its rivals have claimed."""
        claims = self._claims
        claims.search({key for _, key in proposals})
        queue = [
            (-score, source, key, span)
            for (source, key), span in proposals.items()
            if self._is_promising(source, key, span)
            and (score := self._score(source, key, span)) >= _WORTH_ASKING
        ]
        heapq.heapify(queue)
        while queue:
            stale, source, key, span = heapq.heappop(queue)
            score = self._score(source, key, span)
            if score < -stale - 0.01:
                if score >= _WORTH_ASKING:
                    heapq.heappush(queue, (-score, source, key, span))
            elif score >= _SURE or self._priors[source] == 0:
                self._accept(source, key, span, score)

    def _accept(self, source: str, key: str, span: Span, score: float) -> None:
        likeness = self._claims.resemblance(source, span)
        basis = Basis.TRANSLATED if likeness.complete else Basis.ASSOCIATED
        self._claims.accept(source, key, basis if score >= _SURE else Basis.GUESSED)
        self._claims.settle(key, alone=likeness.echo < _ECHO, vetted=True)
        self._priors[source] = 0

    def _is_promising(self, source: str, key: str, span: Span) -> bool:
        """A cheap test that spares most pairs their scoring."""
        uses = len(self._claims.spans.get(key, ()))
        occurrences = len(self._ledger.offsets[source])
        prior = self._priors[source]
        if prior < 0 and uses > 6 * occurrences * self._bitext.drafts:
            return False
        if prior > -2 or min(uses, occurrences) > 1:
            return True
        return self._bonus(source, span) > 2

    def _score(self, source: str, key: str, example: Span) -> float:
        claims, words = self._claims, self._words
        likeness = claims.resemblance(source, example)
        if self._is_another_name(source, example, likeness):
            return _REJECTED
        spans = [
            span
            for span in claims.free_spans(key, alone=likeness.echo < _ECHO)
            if claims.fits(source, span, Basis.ASSOCIATED)
        ]
        pairings = self._ledger.pair(spans, [source])
        if not pairings:
            return _REJECTED
        named = any(words.is_name(i) for pairing in pairings for i in range(*pairing.span))
        capital = words.capitals[example[0]] and not words.is_ordinary(example[0])
        density = self._density if named or (capital and likeness.echo >= _ECHO) else 0.5
        counted = [s for s in spans if not named or any(map(words.is_name, range(*s)))]
        unfaced = len(set(counted).difference(pairing.span for pairing in pairings))
        evidence = self._evidence(source, pairings, density) + unfaced * log(_UNFACED) * (
            0.3 if likeness.complete else 1.0
        )
        if not named and not likeness.complete and likeness.echo < _ECHO:
            evidence = evidence / 2 - 3
        score = evidence + self._bonus(source, example) + self._priors[source]
        # One meeting, with nothing in the words to back it, is for a person to judge.
        alike = likeness.complete or likeness.generic or likeness.echo >= _ECHO
        return score if alike or len(pairings) > 1 else min(score, _SURE - 0.1)

    def _evidence(self, source: str, pairings: list[Pairing], density: float) -> float:
        """How much likelier these meetings are if the phrase translates the term than by chance."""
        bitext = self._bitext
        chapters = {bitext.chapter_of(bitext.cell_at(pairing.position)) for pairing in pairings}
        local = [at for chapter in chapters for at in self._positions_in(source, chapter)]
        unexplained = sum(self._ledger.is_unexplained(source, at) for at in local)
        length = sum(self._extents[chapter][1] - self._extents[chapter][0] for chapter in chapters)
        overall = len(self._ledger.offsets[source]) * unexplained / len(local) / bitext.size
        rate = max(sqrt(overall * unexplained / length), 1 / 5000)
        nearness = [exp(-p.distance / bitext.spread) / (2 * bitext.spread) for p in pairings]
        # Drafts that meet the same occurrence repeat one another more than they add.
        repeats: Counter[int] = Counter()
        total = 0.0
        for place, (near, pairing) in enumerate(
            sorted(zip(nearness, pairings, strict=True), reverse=True)
        ):
            offset = pairing.position % bitext.size
            if place == 0:
                total += log(0.5 * len(pairings) / len(local) * near / density + 1e-9)
            else:
                total += log((1 - _UNFACED) * near / rate + _UNFACED) * (
                    0.2 if repeats[offset] else 1
                )
            repeats[offset] += 1
        # A name is rendered most of the time; a phrase that faces few of its uses is a bystander.
        share = len(pairings) / unexplained
        return total * min(1.0, share / 0.4) if total > 0 else total

    def _positions_in(self, source: str, chapter: tuple[int, int]) -> list[int]:
        start, end = self._extents[chapter]
        base, offsets = chapter[0] * self._bitext.size, self._ledger.offsets[source]
        low, high = bisect_left(offsets, start - base), bisect_left(offsets, end - base)
        return [base + offset for offset in offsets[low:high]]

    def _bonus(self, source: str, span: Span) -> float:
        """What the phrase's resemblance to the term adds to the score."""
        likeness = self._claims.resemblance(source, span)
        if likeness.complete:
            return 9.0
        telling = len(morphemes.bare_name(source)) > 1 and not self._claims.is_proper(source)
        by_parts = (4 if telling else 1.5) * likeness.name + 2 * likeness.generic
        if likeness.echo >= _ECHO:
            return max(by_parts, min(20 * (likeness.echo - 0.6), 6) + 2 * likeness.generic)
        # A romanised name that is not this term's is most likely somebody else's.
        spare = [self._words.folds[i] for i in range(*span) if self._claims.is_spare(source, i)]
        foreign = bool(spare) and all(map(self._bitext.sounds.openers, spare))
        return by_parts + 0.2 * min(span[1] - span[0], 4) - 5 * foreign

    def _is_part_of_a_rendering(self, source: str, stem: str) -> bool:
        return any(
            key != stem
            and (key.startswith(stem) or key.endswith(stem))
            and len(key) > len(stem) + 3
            for key in self._claims.keys.get(source, ())
        )

    def _is_another_name(self, source: str, span: Span, likeness: Resemblance) -> bool:
        """Whether the phrase is a short form, a longer name, a description or someone else's."""
        if likeness.complete:
            return False
        words, (first, end) = self._words, span
        if words.folds[first] in words.language.calendar:
            return True
        for index in range(first, end):
            owners = self._held.get(index)
            if owners and not any(owner in source and owner != source for owner in owners):
                return True
        if likeness.echo >= _ECHO:
            return False
        if morphemes.title_of(source):
            return (
                likeness.name < 0.5
                and len(morphemes.bare_name(source)) == 1
                or not likeness.spare
                and not likeness.generic
            )
        if end - first == 1 and self._is_part_of_a_rendering(source, words.stems[first]):
            return True
        if not likeness.spare and (likeness.sounded or morphemes.head_of(source)):
            realm = morphemes.HEADS.get(morphemes.head_of(source)) == "realm"
            return not (likeness.name == 1 and realm) and not (likeness.generic and likeness.name)
        is_title = glosses_of(words.language).is_title
        return not likeness.generic and any(
            is_title(words.folds[index]) and self._claims.is_spare(source, index)
            for index in (first, end - 1)
        )
