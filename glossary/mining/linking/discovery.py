"""Finds terms from the translation: names that spell or translate some of the facing source."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import NamedTuple

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.candidates import Candidates
from glossary.mining.chinese.lexicon import is_ordinary, look_up
from glossary.mining.corpus.bitext import Bitext
from glossary.mining.corpus.phrases import name_runs, readings_of
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.equivalents.glosses import glosses_of
from glossary.mining.equivalents.romanisation import spelt_until
from glossary.mining.resemblance import resemblance

_LONGEST = 10
_MOST_OCCURRENCES = 24  # Of one morpheme near one phrase.
_MOST_FAILURES = 25  # A phrase that has matched nothing so often never will.


class Match(NamedTuple):
    """A source, and the key of a phrase that accounts for all of it."""

    source: str
    key: str
    spelt: bool
    capitals: tuple[bool, bool]  # Of the first word and the last.


class Discovery:
    """Pairs each capitalised phrase with the source that it accounts for completely."""

    def __init__(self, bitext: Bitext, candidates: Candidates) -> None:
        self._candidates = candidates
        self._bitext = bitext
        self._words = bitext.words
        self._language = bitext.language
        self._glosses = glosses_of(bitext.language)
        self._sounds = bitext.sounds
        self._originals: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._failures: Counter[tuple[str, ...]] = Counter()
        self._is_readable = cache(self._readable)

    def matches(self) -> list[Match]:
        """Each pair of a source and a key, in order of appearance."""
        found: dict[Match, None] = {}
        for group in name_runs(self._words, lambda _: True):
            for span in dict.fromkeys(self._spans(group)):
                if match := self._match(span):
                    found[match] = None
        loans = (self._match((index, index + 1)) for index in self._possible_loanwords())
        return [*found, *(match for match in loans if match)]

    def _possible_loanwords(self) -> Iterator[int]:
        """Lower-case words made of Chinese syllables, like "jianghu"; a few uses of each."""
        words, uses = self._words, Counter[str]()
        loans = {word for word in set(words.folds) if len(word) > 5 and self._sounds.openers(word)}
        for index in compress(range(len(words)), map(loans.__contains__, words.folds)):
            uses[words.folds[index]] += 1
            if not words.capitals[index] and uses[words.folds[index]] <= 5:
                yield index

    def _match(self, span: Span) -> Match | None:
        """The source that a span accounts for, unless the same phrase has found it already."""
        phrase = tuple(self._words.folds[span[0] : span[1]])
        seen = self._originals[phrase]
        if self._failures[phrase] > _MOST_FAILURES * (1 + 4 * len(seen)) or not self._is_readable(
            phrase
        ):
            return None
        window = self._window(span)
        if any(source in window for source in seen):
            return None
        source = self._original(phrase, window)
        if not source or not self._is_credible(source, span, phrase):
            self._failures[phrase] += 1
            return None
        seen.append(source)
        spelt = resemblance(source, phrase, self._language).spelt
        capitals = self._words.capitals[span[0]], self._words.capitals[span[1] - 1]
        return Match(source, self._words.key(span), spelt, capitals)

    def _window(self, span: Span) -> str:
        start, end = self._bitext.source_near(self._bitext.facing(span))
        return self._bitext.source[start:end]

    def _spans(self, group: list[Span]) -> Iterator[Span]:
        yield from readings_of(self._words, group)
        gaps, folds = self._words.gaps, self._words.folds
        for first, end in group:
            edges = [first, *(i for i in range(first + 1, end) if gaps[i] is Gap.SPACE), end]
            if len(edges) > 2:
                yield from (
                    (start, stop)
                    for index, start in enumerate(edges)
                    for stop in edges[index + 1 :]
                    if all(map(self._sounds.openers, folds[start:stop]))
                )

    def _readable(self, phrase: tuple[str, ...]) -> bool:
        """Whether every word could spell or translate something."""
        return phrase[0] not in self._language.connectors and all(
            self._sounds.openers(word)
            or self._glosses.parts(word)
            or word in self._language.connectors
            for word in phrase
        )

    def _original(self, phrase: tuple[str, ...], window: str) -> str:
        """The shortest stretch of the window that the phrase accounts for completely, or ""."""
        marked: set[int] = set()
        for word in phrase:
            hits = self._hits(word, window)
            if not hits and word not in self._language.connectors:
                return ""
            marked |= hits
        stretches = []
        for start in sorted(marked):
            for end in range(start + 1, min(start + _LONGEST, len(window))):
                if end in marked:
                    stretches.append(window[start : end + 1])
                elif window[end] != "之":
                    break
        complete = [s for s in stretches if resemblance(s, phrase, self._language).complete]
        termhood = self._candidates.termhood
        shortest = min(
            complete,
            key=lambda s: (termhood.get(s, -9) < -1, len(s), _off_centre(s, window)),
            default="",
        )
        # 薛姨 is complete for "Aunt Xue", but the title is 姨妈.
        bare = morphemes.bare_name(shortest)
        return max(
            (s for s in complete if s.startswith(shortest) and morphemes.bare_name(s) == bare),
            key=len,
            default=shortest,
        )

    def _hits(self, word: str, window: str) -> set[int]:
        """The offsets of the characters that a word spells or translates."""
        hits: set[int] = set()
        if openers := self._sounds.openers(word):
            for character in openers.intersection(window):
                for start in _occurrences(character, window):
                    hits.update(
                        range(start, spelt_until(word, window, start, self._language.code) or 0)
                    )
        for part in self._glosses.parts(word):
            for morpheme in part:
                for start in _occurrences(morpheme, window):
                    hits.update(range(start, start + len(morpheme)))
        return hits

    def _is_credible(self, source: str, span: Span, phrase: tuple[str, ...]) -> bool:
        """Whether the match is more than the translation of ordinary words, or chance."""
        if source in morphemes.STOCK_TERMS:
            return True
        if morphemes.is_politely_named(source) or source in morphemes.TITLES:
            return False
        if source[0] in morphemes.GRAMMATICAL and not look_up(source).frequency:
            return False
        words = self._words
        indices = [i for i in range(*span) if words.folds[i] not in self._language.connectors]
        if resemblance(source, phrase, self._language).spelt:
            if not words.capitals[span[0]]:
                return len(phrase) == 1 and is_ordinary(source)
            return words.has_name(span) or not all(map(words.is_ordinary, indices))
        if source in morphemes.HEADS or not any(map(words.is_name, indices)):
            return False
        if self._language.capitalises_nouns:
            return morphemes.bare_name(source) != source and not is_ordinary(source)
        return True


def _off_centre(source: str, window: str) -> int:
    return min(abs(2 * start - len(window)) for start in _occurrences(source, window))


def _occurrences(string: str, text: str) -> Iterator[int]:
    start = -1
    for _ in range(_MOST_OCCURRENCES):
        if (start := text.find(string, start + 1)) < 0:
            break
        yield start
