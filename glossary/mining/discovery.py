"""Finds terms from the translation: names that spell or translate some of the facing source."""

from collections.abc import Iterator
from functools import cache

from glossary.mining import morphemes
from glossary.mining.bitext import Bitext
from glossary.mining.candidates import Candidates
from glossary.mining.glosses import glosses_of
from glossary.mining.lexicon import is_ordinary
from glossary.mining.phrases import name_runs, readings_of
from glossary.mining.resemblance import resemblance
from glossary.mining.romanisation import SoundIndex, spelt_until
from glossary.mining.script import is_han
from glossary.mining.words import Gap, Span

_LONGEST = 10


class Discovery:
    """Pairs each capitalised phrase with the source that it accounts for completely."""

    def __init__(self, bitext: Bitext, candidates: Candidates) -> None:
        self._candidates = candidates
        self._bitext = bitext
        self._words = bitext.words
        self._language = bitext.language
        self._glosses = glosses_of(bitext.language)
        self._sounds = bitext.sounds
        self._originals: dict[tuple[str, ...], list[str]] = {}
        self._is_readable = cache(self._readable)

    def pairs(self) -> dict[tuple[str, str], bool]:
        """Each (source, key) found, and whether the source is spelt out, in order of appearance."""
        found: dict[tuple[str, str], bool] = {}
        for group in name_runs(self._words, lambda _: True):
            window = ""
            for span in dict.fromkeys(self._spans(group)):
                phrase = tuple(self._words.folds[span[0] : span[1]])
                if not self._is_readable(phrase):
                    continue
                window = window or self._window(span)
                seen = self._originals.setdefault(phrase, [])
                if any(source in window for source in seen):
                    continue
                source = self._original(phrase, window)
                if source and self._is_credible(source, span, phrase):
                    seen.append(source)
                    spelt = resemblance(source, phrase, self._language).spelt
                    found[source, self._words.key(span)] = spelt
        return found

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
        shortest = min(complete, key=lambda s: (termhood.get(s, -9) < -1, len(s)), default="")
        # 薛姨 is complete for "Aunt Xue", but the title is 姨妈.
        bare = morphemes.bare_name(shortest)
        return max(
            (s for s in complete if morphemes.bare_name(s) == bare), key=len, default=shortest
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
        words = self._words
        indices = [i for i in range(*span) if words.folds[i] not in self._language.connectors]
        if resemblance(source, phrase, self._language).spelt:
            return words.capitals[span[0]] and not all(map(words.is_ordinary, indices))
        if source in morphemes.HEADS or not any(map(words.is_name, indices)):
            return False
        if self._language.capitalises_nouns:
            return morphemes.bare_name(source) != source and not is_ordinary(source)
        return True


def _occurrences(string: str, text: str) -> Iterator[int]:
    start = text.find(string)
    while start >= 0:
        yield start
        start = text.find(string, start + 1)
