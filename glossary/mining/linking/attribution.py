"""Decides whose the spans with no facing original are, and which links a person must check."""

from bisect import bisect_left
from collections import Counter, defaultdict
from math import inf

from glossary.mining.chinese.lexicon import is_ordinary
from glossary.mining.chinese.morphemes import is_phonetic
from glossary.mining.corpus.phrases import (
    is_german_noun,
)
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Link
from glossary.mining.linking.neighbours import Neighbours
from glossary.mining.linking.usage import Usage
from glossary.mining.resemblance import may_be_foreign

GUESSED = "Only its place in the sentence suggests that this is the term."
ORDINARY = "This may be an ordinary word and not the name."
SHARED = "More than one term is spelt this way."
PARTIAL = "This may be part of a different name."
UNFACED = "The Chinese here does not have the term."

_SCENE = 600  # Characters within which a term counts as present.


class Attribution:
    """Completes the ledger once all renderings are known."""

    def __init__(self, claims: Claims) -> None:
        self._claims = claims
        self._ledger = claims.ledger
        self._bitext = claims.ledger.bitext
        self._words = claims.words
        self._faced: dict[str, list[int]] = defaultdict(list)
        self._usage = Usage(self._words, self._ledger.links)
        self._neighbours = Neighbours(claims, self._usage)
        self._habits: Counter[tuple[str, str, tuple[int, int]]] = Counter()
        self._followers: Counter[str] = Counter()
        self._capitals: Counter[str] = Counter()  # Links with a capital, less those without.
        self._starting = {span[0]: Link(owners[0], span, None) for span, owners in claims.loose}
        self._starting |= {link.span[0]: link for link in self._ledger.links}
        self._given_names = {
            self._words.key(link.span)
            for link in self._ledger.links
            if link.span[1] in self._starting and self._precedes_its_term(link.source, link.span)
        }
        for link in self._ledger.links:
            self._capitals[link.source] += 1 if self._words.capitals[link.span[0]] else -1
            if link.position is not None:
                self._faced[link.source].append(link.position)
            if not self._could_be_ordinary(link.source, link.span):
                self._habits[self._habit(link.source, link.span)] += 1
                if self._words.gaps[link.span[0]] is Gap.SENTENCE:
                    self._followers[self._follower(link.span)] += 1
        for positions in self._faced.values():
            positions.sort()

    def run(self) -> None:
        """Link the loose spans, and note a doubt on every link that deserves one."""
        for link in self._ledger.links:
            link.doubt = self._doubt(link)
        loose = self._claims.loose
        for span, owners in loose:
            if len(owners) == 1 and not self._could_be_ordinary(owners[0], span):
                self._habits[self._habit(owners[0], span)] += 1
        for span, owners in loose:
            if adopted := self._adopt(span, owners):
                self._ledger.record(adopted)

    def _adopt(self, span: Span, owners: list[str]) -> Link | None:
        expected = self._bitext.facing(span)
        ranked = sorted((self._distance(source, expected), source) for source in owners)
        distance, source = ranked[0]
        alike = [s for _, s in ranked if s == source or self._claims.are_called_alike(source, s)]
        if len(alike) > 1:
            source = max(alike, key=lambda s: self._claims.forms.resemblance(s, span).echoes)
        link = Link(source, span, None)
        link.doubt = self._doubt(link)
        if link.doubt == ORDINARY and distance > _SCENE and not self._is_habitual(link):
            return None
        if distance > max(self._leeway(s, span) for s in alike):
            link.doubt = link.doubt or UNFACED
        rivals = [
            away
            for away, other in ranked[1:]
            if not (
                other in source or source in other or self._claims.are_called_alike(source, other)
            )
        ]
        if rivals and rivals[0] < max(_SCENE, 4 * distance):
            link.doubt = link.doubt or SHARED
        return link

    def _leeway(self, source: str, span: Span) -> float:
        """How far from the term's nearest original a span may be, and still surely be the term."""
        first, end = span
        if source in self._claims.forms.common or not any(self._words.capitals[first:end]):
            return _SCENE
        if self._words.language.code == "en" and self._claims.forms.is_usual_name(source, span):
            return _SCENE  # In English, many name people or things too: Jordan, Turkey.
        if end - first == 1 and not self._claims.forms.resemblance(source, span).echoes:
            return 10 * _SCENE
        return inf

    def _distance(self, source: str, position: int) -> int:
        positions = self._faced.get(source, [])
        index = bisect_left(positions, position)
        near = positions[max(0, index - 1) : index + 1]
        return min((abs(position - other) for other in near), default=1 << 40)

    def _doubt(self, link: Link) -> str:
        if self._is_guessed(link):
            return GUESSED
        if self._could_be_ordinary(link.source, link.span) and not self._acts_as_name(link):
            return ORDINARY
        if self._usage.is_inhabitant(link.span):
            return ORDINARY
        if link.position is None and self._is_misread(link):
            return ORDINARY
        if link.position is None and self._is_plural_name(link):
            return UNFACED
        if link.position is None and self._ends_in_prose(link):
            return ORDINARY
        is_other = self._usage.is_derivative(link) or self._neighbours.may_hold(link)
        return PARTIAL if is_other else ""

    def _is_guessed(self, link: Link) -> bool:
        """Weighs a link's basis against the glossary's other spellings of the same name."""
        claims = self._claims
        basis = claims.basis(link.source, link.span)
        if basis is Basis.GUESSED:
            owners = claims.fitting_owners(self._words.key(link.span), link.span)
            return not any(claims.are_called_alike(link.source, other) for other in owners)
        if basis is not Basis.ASSOCIATED:
            return False
        key = self._words.key(link.span)
        unlike = (
            key in self._given_names and not claims.forms.resemblance(link.source, link.span).echoes
        )
        return unlike or self._precedes_its_term(link.source, link.span)

    def _precedes_its_term(self, source: str, span: Span) -> bool:
        """ "Dianne" is merely left over, when the same term has taken the surname after it."""
        following = self._starting.get(span[1]) if self._words.joined(span[1]) else None
        return (
            following is not None
            and self._claims.are_called_alike(source, following.source)
            and self._claims.basis(following.source, following.span) is not Basis.GUESSED
        )

    def _is_misread(self, link: Link) -> bool:
        """Whether only a shared stem ties a word to a foreign name."""
        established = link.source in self._faced and may_be_foreign(link.source)
        return established and self._usage.is_other_word(link.span)

    def _ends_in_prose(self, link: Link) -> bool:
        """Whether a person's name is spelt by a name and an ordinary word, as in "Lin ran"."""
        words, (first, end) = self._words, link.span
        return link.source in self._claims.forms.proper and any(
            words.gaps[gap] is Gap.SPACE and not words.capitals[edge] and words.is_ordinary(edge)
            for edge, gap in ((first, first + 1), (end - 1, end - 1))
            if end - first > 1
        )

    def _is_plural_name(self, link: Link) -> bool:
        words = self._words
        plural = words.language.code == "en" and words.folds[link.span[1] - 1].endswith("s")
        return plural and self._claims.forms.resemblance(link.source, link.span).spelt

    def _could_be_ordinary(self, source: str, span: Span) -> bool:
        """Whether this is one word, not a romanisation, whose case proves nothing."""
        words, first = self._words, span[0]
        if span[1] - first > 1:
            return False
        if not words.capitals[first]:
            return source not in self._claims.forms.common
        if not words.capital_is_forced(first) and not is_german_noun(words, first):
            return False
        likeness = self._claims.forms.resemblance(source, span)
        if likeness.spelt:
            return words.is_ordinary(first)
        # A foreign name is not translated by meaning, so a faint likeness is enough.
        transcribed = is_phonetic(source) and not (likeness.is_unlike or likeness.name)
        everyday = words.is_ever_lower(first) or is_german_noun(words, first)
        return not likeness.echoes and (everyday or not transcribed)

    def _acts_as_name(self, link: Link) -> bool:
        """Whether two of three signs agree: an original, the chapter's habit, the next word."""
        forms = self._claims.forms
        if link.position is not None and (
            link.source in forms.common
            or (link.source in forms.impersonal and not self._words.is_ever_lower(link.span[0]))
        ):
            return True
        # Every German noun has a capital, so there the Chinese must say whether it is a name.
        if (
            link.position is not None
            and self._words.language.capitalises_nouns
            and not is_ordinary(link.source)
        ):
            return True
        if not self._words.capitals[link.span[0]]:
            return self._capitals[link.source] < 0
        follower = self._follower(link.span)
        acts = follower == "s" or (
            follower not in self._words.language.abstract_followers
            and (self._followers[follower] > 0 or follower.endswith(("ed", "te", "л", "ла")))
        )
        close = link.position is not None and (
            abs(self._bitext.facing(link.span) - link.position) <= 3 * self._bitext.spread
        )
        return close + self._is_habitual(link) + acts >= 2

    def _is_habitual(self, link: Link) -> bool:
        return self._habits[self._habit(link.source, link.span)] > 0

    def _habit(self, source: str, span: Span) -> tuple[str, str, tuple[int, int]]:
        return source, self._words.key(span), self._bitext.chapter_around(self._bitext.facing(span))

    def _follower(self, span: Span) -> str:
        return self._words.folds[span[1]] if self._words.joined(span[1]) else ""
