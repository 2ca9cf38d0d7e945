"""Ranks the names that stand near a glossary term, as what a draft may call it.

Association goes by exact position, and so needs many meetings where word order differs. A glossary
vouches for its terms, so here the question is only which of the names around is the likeliest.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise, starmap
from math import log, sqrt
from typing import NamedTuple

from glossary.mining.chinese.lexicon import NAME_TAGS, look_up
from glossary.mining.corpus.phrases import (
    is_german_noun,
    is_surely_german_noun,
    name_runs,
    readings_of,
)
from glossary.mining.corpus.words import Span
from glossary.mining.equivalents.transcription import likeness
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Link
from glossary.mining.linking.plausibility import Plausibility, Verdict
from glossary.mining.resemblance import ECHO

Places = Mapping[int, str]  # Where a term occurs in one draft, and how it is spelt there.

_SAMPLE = 10
_TOO_COMMON = 20  # Uses of a name for each occurrence of the term.
_SCENE = 600
_OTHER_PARAGRAPH = 60  # Counts as this many characters of distance.
_HALF_AS_LIKELY = 20  # Characters of distance.
_CHANCE_ECHO = 0.45


class Lead(NamedTuple):
    """A name that may render a term. The score is roughly the log of its odds."""

    score: float
    key: str
    meetings: dict[Span, int]  # The position that each of some uses faces.
    unfaced: list[Span]
    company: float  # From 0 to 1: how far the name and the term occur only together.
    echo: float
    verdict: Verdict


class Leads:
    """Finds leads among the words that neither the glossary nor a resemblance accounts for."""

    def __init__(self, claims: Claims, plausibility: Plausibility, terms: Iterable[Places]) -> None:
        self._claims = claims
        self._bitext = claims.ledger.bitext
        self._words = claims.words
        self._plausibility = plausibility
        self._taken: set[int] = set()
        self._explained: set[int] = set()
        self._disputable: dict[int, Link] = {}  # The links of proposed terms, by word.
        holders: dict[int | None, str] = {
            at + step: source
            for places in terms
            for at, source in places.items()
            for step in range(len(source))
        }
        loose = (Link(owners[0], span, None) for span, owners in claims.loose)
        for link in (*claims.ledger.links, *loose):
            is_known = link.source in claims.known
            least = Basis.ASSOCIATED if is_known else Basis.TRANSLATED
            # A proposed term that is part of ours, like 巴登 in 巴登-符腾堡, explains nothing.
            is_part = not is_known and link.source in holders.get(link.position, "")
            if (claims.basis(link.source, link.span) or 0) >= least and not is_part:
                self._taken.update(range(*link.span))
                self._explained.update(_characters(link))
            elif not is_known:
                self._disputable |= dict.fromkeys(range(*link.span), link)

    @cached_property
    def _groups(self) -> list[list[Span]]:
        return list(name_runs(self._words, lambda index: index not in self._taken))

    def unexplained(self, places: Places) -> Places:
        """The places that no firm link accounts for."""
        return {at: source for at, source in places.items() if at not in self._explained}

    def rank(self, terms: Sequence[Places]) -> Iterator[list[Lead]]:
        """Each term's leads, best first."""
        names = [self._names_near(places) for places in terms]
        self._claims.search({key for keys in names for key in keys})
        for places, keys in zip(terms, names, strict=True):
            leads = filter(None, (self._lead(key, places) for key in keys))
            yield sorted(leads, key=lambda lead: (-lead.score, lead.key))

    def _names_near(self, places: Places) -> set[str]:
        keys = set()
        for position in list(places)[:: 1 + len(places) // _SAMPLE]:
            low, high = (
                bisect_left(self._groups, index, key=lambda group: group[0][0])
                for index in self._bitext.words_near(position)
            )
            for group in self._groups[low:high]:
                singles = ((index, index + 1) for run in group for index in range(*run))
                for span in (*readings_of(self._words, group), *singles):
                    if self._could_be(places[position], span):
                        keys.add(self._words.key(span))
        return keys

    def _could_be(self, source: str, span: Span) -> bool:
        words, (first, end) = self._words, span
        named = words.has_name(span) or (words.capitals[first] and not words.is_ever_lower(first))
        return (
            named
            and not any(index in self._taken for index in range(first, end))
            and not self._sounds_like_a_rival(source, span)
            and self._claims.forms.fits(source, span, Basis.ASSOCIATED)
        )

    def _lead(self, key: str, places: Places) -> Lead | None:
        bitext, (position, source) = self._bitext, next(iter(places.items()))
        spans = self._claims.spans.get(key, ())
        if len(spans) > _TOO_COMMON * len(places) * bitext.drafts:
            return None
        uses = [
            span
            for span in spans
            if bitext.facing(span) // bitext.size == position // bitext.size
            and self._could_be(source, span)
        ]
        if not (meetings := self._meetings(uses, list(places))):
            return None
        echo, source, span = max(
            (self._echo(places[at], s), places[at], s) for s, at in meetings.items()
        )
        verdict = self._plausibility.verdict(source, span)
        shared = self._claims.forms.resemblance(source, span)
        common = list(map(self._is_common_word, range(*span)))
        is_noun = all(common)
        if verdict is Verdict.IMPOSSIBLE or (is_noun and shared.is_unlike and not shared.generic):
            return None
        company = len(meetings) / len(uses) * sqrt(len(meetings) / len(places))
        distance = sum(starmap(self._distance, meetings.items())) / len(meetings)
        score = (
            company * _repetition(meetings.values())
            + log(company)
            - log(2) * distance / _HALF_AS_LIKELY
            + max(12 * (echo - _CHANCE_ECHO), 3 * shared.name + 1.5 * shared.generic)
            + sum(starmap(self._rivalry, meetings.items())) / len(meetings)
            - (3 if is_noun else 0 if any(map(self._words.has_name, uses)) else 1.5)
            + 0.1 * (len(common) - 3 * sum(common))  # A name is taken whole, and no further.
        )
        unfaced = [use for use in uses if use not in meetings]
        return Lead(score, key, meetings, unfaced, company, echo, verdict)

    def _meetings(self, uses: list[Span], positions: list[int]) -> dict[Span, int]:
        """Match uses with positions one to one, nearest first."""
        options = []
        for span in uses:
            expected = self._bitext.facing(span)
            middle = bisect_left(positions, expected)
            for position in positions[max(0, middle - 2) : middle + 2]:
                if (distance := self._distance(span, position)) <= 2 * self._bitext.reach(position):
                    options.append((distance, span, position))
        spans: dict[int, Span] = {}
        meetings: dict[Span, int] = {}
        for _, span, position in sorted(options):
            if span not in meetings and spans.setdefault(position, span) == span:
                meetings[span] = position
        return meetings

    def _distance(self, span: Span, position: int) -> int:
        bitext = self._bitext
        start, end = sorted(at % bitext.size for at in (bitext.facing(span), position))
        return end - start + _OTHER_PARAGRAPH * (bitext.source.find("\n", start, end) >= 0)

    def _rivalry(self, span: Span, position: int) -> float:
        """A proposed term's claim to the name counts against it, unless that term holds ours."""
        link = self._disputable.get(span[1] - 1)
        if link is None:
            return 0
        return 1 if position in _characters(link) else -2

    def _sounds_like_a_rival(self, source: str, span: Span) -> bool:
        link = self._disputable.get(span[1] - 1)
        if link is None or source in link.source or link.source in source:
            return False
        resemblance = self._claims.forms.resemblance
        theirs = resemblance(link.source, link.span)
        return theirs.echoes and theirs.echo > resemblance(source, span).echo

    def _echo(self, source: str, span: Span) -> float:
        """The likeness of sound. Any name may be a transcription, unless the span is Chinese."""
        echo = self._claims.forms.resemblance(source, span).echo
        folds = self._words.folds[slice(*span)]
        if echo or len(source) < 2 or all(map(self._bitext.sounds.could_be_name, folds)):
            return echo
        echo = likeness(source, "".join(folds))
        is_listed_name = len(source) > 2 and look_up(source).tag in NAME_TAGS
        return echo if is_listed_name or echo >= ECHO else 0.0

    def _is_common_word(self, index: int) -> bool:
        words = self._words
        is_noun = is_surely_german_noun(words, index) or is_german_noun(words, index)
        return is_noun or words.is_ordinary(index)


def _repetition(positions: Iterable[int]) -> float:
    """Names keep each other company within a scene, so a meeting elsewhere says more."""
    return sum(
        4.5 if after - before > _SCENE else 3 for before, after in pairwise(sorted(positions))
    )


def _characters(link: Link) -> range:
    start = link.position
    return range(0) if start is None else range(start, start + len(link.source))
