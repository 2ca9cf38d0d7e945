"""The odds that a phrase translates a term, from where the two stand and how alike they are."""

from bisect import bisect_left
from collections import Counter
from functools import cache
from math import exp, inf, log, sqrt
from typing import NamedTuple

from glossary.mining.chinese.lexicon import NAME_TAGS, look_up
from glossary.mining.chinese.morphemes import is_phonetic
from glossary.mining.corpus.phrases import is_surely_german_noun
from glossary.mining.corpus.words import Span
from glossary.mining.linking.background import measure_background
from glossary.mining.linking.claims import Claims, Room
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Pairing
from glossary.mining.linking.plausibility import Plausibility, Verdict
from glossary.mining.resemblance import Resemblance, may_be_foreign

SURE = 2.5
"""The score from which a rendering needs no person's consent."""
WORTH_ASKING = 0.5

_CLOSE = 2  # The drift above which a translation seldom leaves a name out.
_VOUCHED = 8  # The odds that a known term is rendered somehow, and not always left out.
_NEAR_MISS = -0.5
_JUST_THERE = 15  # Characters.
_UNFACED = 0.15  # The share of a true rendering's uses that face no original.
_WORDS_PER_CHARACTER = 0.5
_SCENE = 150
_MANY_MEETINGS = 5


class _Uses(NamedTuple):
    """A key's free spans, the position that each faces, and how many are capitalised as names."""

    spans: list[Span]
    facing: list[int]
    names: int


class Odds:
    """Scores pairs against the ledger as it stands, roughly as log-odds.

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
        terms = (s for s, prior in priors.items() if prior == 0 and s not in claims.forms.common)
        self._background = measure_background(claims.ledger, names, terms)
        self._uses = cache(self._count_uses)

    def note_claim(self, source: str) -> None:
        """Take into account that a term has just claimed a rendering."""
        self._priors[source] = 0
        self._uses.cache_clear()

    def score(self, source: str, key: str, example: Span) -> float:
        """The score of a term and a key, of which `example` is one span."""
        verdict = self._plausibility.verdict(source, example)
        if verdict is Verdict.IMPOSSIBLE:
            return -inf
        words, forms = self._words, self._claims.forms
        likeness = forms.resemblance(source, example)
        uses = self._uses(key, room_for(likeness))
        spans = [s for s in self._facing(source, uses) if forms.fits(source, s, Basis.ASSOCIATED)]
        pairings = self._ledger.pair(spans, [source])
        named = any(words.has_name(pairing.span) for pairing in pairings) or (
            likeness.echoes and words.capitals[example[0]] and not words.is_ordinary(example[0])
        )
        meetings = len({pairing.position % self._bitext.size for pairing in pairings})
        if meetings < (1 if named or self._priors[source] == 0 else 2):
            return -inf

        density = self._background.density if named else _WORDS_PER_CHARACTER
        unfaced = max(0, (uses.names if named else len(uses.spans)) - len(pairings))
        if unfaced and source in self._claims.known and words.language.capitalises_nouns:
            # "New Yorker" has the key of "New York", and says nothing against it.
            unfaced = max(0, unfaced - sum(forms.is_demonym(source, s) for s in uses.spans))
        weight = meetings / len(pairings) * (0.3 if likeness.complete or likeness.echoes else 1.0)
        # A name that hardly occurs but opposite the term is no bystander, however rare beside it.
        devoted = named and meetings >= _MANY_MEETINGS and len(pairings) >= 3 * unfaced
        score = self._evidence(source, pairings, density, devoted=devoted) + unfaced * weight * log(
            _UNFACED
        )
        if not (named or likeness.complete):
            score = score / 2 - 3  # Ordinary words keep a term company without being it.
        score += self._plausibility.bonus(source, example) + self._priors[source]
        # Of two phrases that meet a term as often, the longer is the whole name.
        score += min(example[1] - example[0], 4) * (0.2 if meetings > 1 else 0.02)
        noun = example[1] - example[0] == 1 and is_surely_german_noun(words, example[0])
        second = likeness.is_unlike and self._has_its_name(source)
        if second and (noun or meetings < 2 or score < SURE or verdict is Verdict.DOUBTFUL):
            return -inf
        recurs = meetings > 1 and len(pairings) > unfaced
        vouched = named and (likeness.echoes or not noun) and self._awaits_a_name(source)
        if vouched:
            score = self._lifted(score, (SURE, WORTH_ASKING) if recurs else (WORTH_ASKING,))
        clear = vouched and likeness.echoes and (recurs or not (unfaced or noun))

        doubtful = (
            verdict is Verdict.DOUBTFUL
            or (meetings < 3 and (second or self._should_sound_alike(source, likeness)))
            or (
                verdict is Verdict.NEEDS_REPEATING
                and not (clear or self._takes_over(source, pairings, score))
            )
            or (
                not (
                    likeness.complete or likeness.generic or devoted or (likeness.echoes and recurs)
                )
                and self._is_companion(source, pairings)
            )
        )
        if score < WORTH_ASKING and self._fills_a_gap(source, pairings, unfaced, score):
            return WORTH_ASKING + 1 / (100 - score)
        # A doubtful pair stays just short of sure, and keeps its rank among its like.
        return SURE - 1 / (1 + score) if doubtful and score >= SURE else score

    def _lifted(self, score: float, levels: tuple[float, ...]) -> float:
        """The highest level that vouching reaches, yet behind the pairs that need no such help."""
        reach = score + log(_VOUCHED / self._background.drift)
        return next((at + 1 / (100 - score) for at in levels if score < at <= reach), score)

    def _awaits_a_name(self, source: str) -> bool:
        """Whether the glossary vouches for a term, and no rendering has been found for it."""
        return source in self._claims.known and not self._claims.is_rendered(source)

    def _has_its_name(self, source: str) -> bool:
        """Whether this is a foreign name with a rendering. Those vary in spelling, if at all."""
        if self._claims.forms.usual_names.get(source):
            return True
        return may_be_foreign(source) and self._claims.is_rendered(source)

    def _should_sound_alike(self, source: str, likeness: Resemblance) -> bool:
        """Whether a known term is a transcription or a real place, and the phrase is unlike it."""
        is_name = is_phonetic(source) or look_up(source).tag in NAME_TAGS
        foreign = source.isascii() or (len(source) > 2 and is_name)
        listed = source in self._claims.forms.usual_names
        return likeness.is_unlike and source in self._claims.known and (foreign or listed)

    def _fills_a_gap(
        self, source: str, pairings: list[Pairing], unfaced: int, score: float
    ) -> bool:
        """Whether a phrase is worth a question, as it stands just where a term is missing."""
        distance, span, *_ = min(pairings)
        if self._priors[source] or distance > _JUST_THERE:
            return False
        if self._words.has_name(span):
            likely = score > _NEAR_MISS or self._background.drift > _CLOSE
            telling = likely and not self._words.language.capitalises_nouns
            return not unfaced and (len(pairings) > 1 or telling)
        return self._plausibility.is_stand_in(source, span)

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
        if not self._words.language.capitalises_nouns or source not in self._ledger.rendered:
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
        return not otherwise and self._background.drift > _CLOSE and score > SURE + 1

    def _evidence(
        self, source: str, pairings: list[Pairing], density: float, *, devoted: bool
    ) -> float:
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
        share = max(len(pairings) / unexplained / 0.4, 0.5 * devoted)
        return min(total, total * share) if total > 0 else total

    def _in_chapters_of(self, source: str, pairings: list[Pairing]) -> list[int]:
        chapters = {self._bitext.chapter_around(pairing.position) for pairing in pairings}
        return [at for start, end in chapters for at in self._between(source, start, end)]

    def _between(self, source: str, start: int, end: int) -> list[int]:
        """A term's positions in a range, within the draft that holds the range's middle."""
        middle, offsets = (start + end) // 2, self._ledger.offsets[source]
        base = middle - middle % self._bitext.size
        low, high = bisect_left(offsets, start - base), bisect_left(offsets, end - base)
        return [base + offset for offset in offsets[low:high]]


def room_for(likeness: Resemblance) -> Room:
    """A foreign name is known by its sound even beside another: "Holt" in "Anna Holt"."""
    return Room.UNHYPHENATED if likeness.echoes else Room.ALONE
