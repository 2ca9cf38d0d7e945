"""Finds renderings by where they stand: phrases that face what nothing else explains.

Each pair of a term and a phrase gets a score, roughly the log-odds that the one translates the
other. The best pair claims its mentions first, which takes them away from its rivals.
"""

import heapq
from bisect import bisect_left
from collections import Counter
from functools import cache
from math import exp, inf, log, sqrt
from typing import NamedTuple

from glossary.mining.corpus.words import Span
from glossary.mining.linking.background import Background, measure_background
from glossary.mining.linking.claims import Claims, Room
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Pairing
from glossary.mining.linking.plausibility import Plausibility, Verdict
from glossary.mining.linking.proposals import Proposals
from glossary.mining.resemblance import Resemblance

_PLAIN = 6.0
_SURE = 2.5
_WORTH_ASKING = 0.5
_UNFACED = 0.15  # The share of a true rendering's uses that face no original.
_WORDS_PER_CHARACTER = 0.5
_SCENE = 150


class _Uses(NamedTuple):
    """A key's free spans, the position that each faces, and how many are capitalised as names."""

    spans: list[Span]
    facing: list[int]
    names: int


class Association:
    """Scores proposals and accepts the good ones.

    `priors` has the log-odds of each source being a term, and 0 for an accepted term.
    """

    def __init__(
        self,
        claims: Claims,
        plausibility: Plausibility,
        priors: dict[str, float],
        names: list[Span],
    ) -> None:
        self._claims = claims
        self._ledger = claims.ledger
        self._bitext = claims.ledger.bitext
        self._words = claims.words
        self._plausibility = plausibility
        self._priors = priors
        self._names = names
        self._rendered = {link.source for link in claims.ledger.links}
        self._background = self._measure_background()
        self._uses = cache(self._count_uses)

    def run(self, proposals: Proposals) -> None:
        """Accept proposals, best first, scoring each again after its rivals have claimed."""
        pairs = [
            (source, key, span)
            for (source, key), spans in proposals.items()
            if self._is_promising(source, spans)
            and (span := self._plainest(spans))
            and self._plausibility.verdict(source, span) is not Verdict.IMPOSSIBLE
        ]
        self._claims.search({key for _, key, _ in pairs})
        pairs = [pair for pair in pairs if not self._is_too_common(*pair)]
        scores = {pair: self._score(*pair) for pair in pairs}
        self._accept_down_to(_PLAIN, scores)
        # With the plain cases gone, a meeting means something else and some phrases are freer.
        self._background = self._measure_background()
        left = (p for p, score in scores.items() if score > -2 or self._priors[p[0]] == 0)
        self._accept_down_to(_WORTH_ASKING, {pair: self._score(*pair) for pair in left})

    def _measure_background(self) -> Background:
        common = self._claims.forms.common
        terms = (s for s, prior in self._priors.items() if prior == 0 and s not in common)
        return measure_background(self._ledger, self._names, terms)

    def _accept_down_to(self, least: float, scores: dict[tuple[str, str, Span], float]) -> None:
        queue = [(-score, pair) for pair, score in scores.items() if score >= least]
        heapq.heapify(queue)
        while queue:
            earlier, pair = heapq.heappop(queue)
            score = self._score(*pair)
            if score < -earlier:
                if score >= least:
                    heapq.heappush(queue, (-score, pair))
            elif score >= _SURE or self._priors[pair[0]] == 0:
                self._accept(*pair, score)

    def _accept(self, source: str, key: str, span: Span, score: float) -> None:
        likeness = self._claims.forms.resemblance(source, span)
        basis = Basis.TRANSLATED if likeness.complete else Basis.ASSOCIATED
        self._claims.accept(source, key, basis if score >= _SURE else Basis.GUESSED)
        self._claims.settle(key, _room_for(likeness))
        # Where the rendering stands beside another name, the term is not to be had either.
        waiting = self._claims.pair(key, self._claims.free_spans(key, Room.ANY))
        self._ledger.withheld.update(
            (p.source, p.position) for p in waiting if not self._lacks_its_head(p.source, p.span)
        )
        self._priors[source] = 0
        self._rendered.add(source)
        self._uses.cache_clear()

    def _lacks_its_head(self, source: str, span: Span) -> bool:
        """Whether a span is "Fireball" in "Fireball Spell", which is a rendering of its own."""
        forms, (first, end) = self._claims.forms, span
        wider = (max(0, first - 1), end), (first, end + 1)
        return not forms.resemblance(source, span).generic and any(
            forms.resemblance(source, other).generic for other in wider
        )

    def _plainest(self, spans: list[Span]) -> Span:
        """The span with the least inflection, which stands for them all."""
        return min(spans, key=lambda span: sum(map(len, self._words.folds[span[0] : span[1]])))

    def _is_promising(self, source: str, meetings: list[Span]) -> bool:
        """A cheap test that spares most pairs their scoring."""
        prior, named = self._priors[source], self._words.has_name(meetings[0])
        if len(meetings) > (1 if prior > -4 else 2) or (prior == 0 and named):
            return True
        return prior >= -3 and self._plausibility.bonus(source, meetings[0]) > (2 if named else 4)

    def _is_too_common(self, source: str, key: str, span: Span) -> bool:
        """Whether a phrase occurs far more often than the term that it would render."""
        occurrences = (len(self._ledger.offsets[source]) + 1) * self._bitext.drafts
        if len(self._claims.spans.get(key, ())) <= 8 * occurrences:
            return False
        return self._priors[source] < 0 or not self._claims.forms.resemblance(source, span).complete

    def _score(self, source: str, key: str, example: Span) -> float:
        claims, words = self._claims, self._words
        verdict = self._plausibility.verdict(source, example)
        if verdict is Verdict.IMPOSSIBLE:
            return -inf
        likeness = claims.forms.resemblance(source, example)
        uses = self._uses(key, _room_for(likeness))
        near = self._facing(source, uses)
        spans = [span for span in near if claims.forms.fits(source, span, Basis.ASSOCIATED)]
        pairings = self._ledger.pair(spans, [source])
        faced = {pairing.span for pairing in pairings}
        named = any(map(words.has_name, faced)) or (
            likeness.echoes and words.capitals[example[0]] and not words.is_ordinary(example[0])
        )
        meetings = len({pairing.position % self._bitext.size for pairing in pairings})
        if meetings < (1 if named or self._priors[source] == 0 else 2):
            return -inf
        unfaced = max(0, (uses.names if named else len(uses.spans)) - len(pairings))
        score = self._evidence(
            source, pairings, self._background.density if named else _WORDS_PER_CHARACTER
        )
        weight = meetings / len(pairings) * (0.3 if likeness.complete or likeness.echoes else 1.0)
        score += unfaced * weight * log(_UNFACED)
        if not (named or likeness.complete):
            score = score / 2 - 3
        score += self._plausibility.bonus(source, example) + self._priors[source]
        # Of two phrases that meet a term as often, the longer is the whole name.
        score += 0.2 * min(example[1] - example[0], 4) * (1 if meetings > 1 else 0.1)
        doubtful = verdict is Verdict.DOUBTFUL or (
            verdict is Verdict.NEEDS_REPEATING and not self._takes_over(source, pairings, score)
        )
        if not (likeness.complete or likeness.generic) and self._is_companion(source, pairings):
            doubtful = True
        return _SURE - 1 / (1 + score) if doubtful and score >= _SURE else score

    def _count_uses(self, key: str, room: Room) -> _Uses:
        spans = self._claims.free_spans(key, room)
        facing = list(map(self._bitext.facing, spans))
        return _Uses(spans, facing, sum(map(self._words.has_name, spans)))

    def _facing(self, source: str, uses: _Uses) -> list[Span]:
        """The uses that could face a term, found from whichever of the two is rarer."""
        if len(uses.spans) <= len(self._ledger.offsets[source]) * self._bitext.drafts:
            return uses.spans
        indices: set[int] = set()
        for position in self._ledger.unexplained(source):
            reach = 2 * self._bitext.reach(position)
            indices.update(
                range(*(bisect_left(uses.facing, position + d) for d in (-reach, reach)))
            )
        return [uses.spans[index] for index in sorted(indices)]

    def _is_companion(self, source: str, pairings: list[Pairing]) -> bool:
        """Whether this may be just a German noun that keeps an already rendered term company."""
        if not self._words.language.capitalises_nouns or source not in self._rendered:
            return False
        return len(pairings) < max(2, 0.6 * len(self._in_chapters_of(source, pairings)))

    def _takes_over(self, source: str, pairings: list[Pairing], score: float) -> bool:
        """Whether the phrase is the term's main rendering in its scenes, and no lucky guess."""
        near = {
            position
            for _, _, _, met in pairings
            for position in self._between(source, met - _SCENE, met + _SCENE)
        }
        otherwise = sum(not self._ledger.is_unexplained(source, position) for position in near)
        if len(pairings) > 1:
            return len(pairings) >= otherwise
        return not otherwise and self._background.drift > 2 and score > _SURE + 1

    def _evidence(self, source: str, pairings: list[Pairing], density: float) -> float:
        """How much likelier these meetings are if the phrase translates the term than by chance."""
        bitext = self._bitext
        chapters = {bitext.chapter_around(pairing.position) for pairing in pairings}
        local = self._in_chapters_of(source, pairings)
        unexplained = sum(self._ledger.is_unexplained(source, at) for at in local)
        overall = len(self._ledger.offsets[source]) * unexplained / len(local) / bitext.size
        rate = max(sqrt(overall * unexplained / sum(e - s for s, e in chapters)), 1 / 5000)
        spread = bitext.spread
        (closest, first), *others = sorted((p.distance, p.position % bitext.size) for p in pairings)
        # The first meeting only proposes the phrase, from among all that could have stood there.
        total = (
            log(self._background.drift * len(pairings) / len(local) / (2 * spread) / density)
            - closest / spread
        )
        seen = Counter([first])
        for distance, offset in others:
            ratio = (1 - _UNFACED) * exp(-distance / spread) / (2 * spread) / rate + _UNFACED
            # Drafts that meet the same occurrence repeat one another more than they add.
            total += log(ratio) * (0.2 if seen[offset] else 1)
            seen[offset] += 1
        # A name is rendered most of the time; a phrase that faces few of its uses is a bystander.
        return min(total, total * len(pairings) / unexplained / 0.4) if total > 0 else total

    def _in_chapters_of(self, source: str, pairings: list[Pairing]) -> list[int]:
        chapters = {self._bitext.chapter_around(pairing.position) for pairing in pairings}
        return [at for start, end in chapters for at in self._between(source, start, end)]

    def _between(self, source: str, start: int, end: int) -> list[int]:
        """A term's positions in a range, within the draft that holds the range's middle."""
        middle, offsets = (start + end) // 2, self._ledger.offsets[source]
        base = middle - middle % self._bitext.size
        low, high = bisect_left(offsets, start - base), bisect_left(offsets, end - base)
        return [base + offset for offset in offsets[low:high]]


def _room_for(likeness: Resemblance) -> Room:
    """A foreign name is known by its sound even beside another: "Holt" in "Anna Holt"."""
    return Room.ANY if likeness.echoes else Room.ALONE
