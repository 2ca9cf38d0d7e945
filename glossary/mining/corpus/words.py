"""The target text as a sequence of words, and the search for phrases in it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import cache, cached_property
from itertools import accumulate, compress
from operator import gt

from glossary.mining.languages import Language, fold
from translation.text.languages import HAN

Span = tuple[int, int]  # The first word, and the one after the last.

_LETTERS = rf"(?:[^\W_{HAN}]++|[\u0300-\u036f])++"
_WORD = re.compile(
    r"((?=[A-Z])(?:(?:Mrs?|Ms|Dr|Mt|St|Prof)\.|(?:[A-Z]\.){2,})"
    rf"|{_LETTERS}(?:['’‘ʻ](?!(?i:s|t|ll|d|ve|re|m)\b){_LETTERS})*)"
)
_GERMAN_ATTRIBUTE = re.compile("(?:.{3,}(?:isch|lich|ig)|[mdsk]ein|ihr|dies|all)e[mnrs]?")
_OPENS_SENTENCE = re.compile(r"[\n\0.!?…:。！？“„«\[(【*]|\s[\"'‘]|[—–]\s*[\"'‘]|[,\"'][\"']$")


class Gap(IntEnum):
    """What separates a word from the one before it."""

    HYPHEN = 0
    APOSTROPHE = 1
    SPACE = 2
    PUNCTUATION = 3
    SENTENCE = 4


_SPACE = Gap.SPACE  # Looking a member up on its enum is slow, and these loops are hot.


def _classify(gap: str) -> Gap:
    if gap in {"-", "‐", "‑", "-'"}:
        return Gap.HYPHEN
    if gap in {"'", "’"}:
        return Gap.APOSTROPHE
    if _OPENS_SENTENCE.search(gap):
        return Gap.SENTENCE
    return Gap.PUNCTUATION if gap.strip() else Gap.SPACE


class Words:
    """Parallel lists with one entry for each word of a text."""

    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.language = language
        pieces = _WORD.split(text)
        shared: dict[str, str] = {}
        self.surfaces = [shared.setdefault(word, word) for word in pieces[1::2]]
        self.starts = list(accumulate(map(len, pieces)))[0:-1:2]
        self.gaps = [Gap.SENTENCE, *map(cache(_classify), pieces[2:-1:2]), Gap.SENTENCE]
        self.folds = list(map({word: fold(word) for word in shared}.__getitem__, self.surfaces))
        self.stems = list(map(cache(language.stem), self.folds))
        self.capitals = list(map(cache(_is_capitalised), self.surfaces))
        # A hyphen is the only gap that is false.
        self._lower = Counter(compress(self.folds, map(gt, map(bool, self.gaps), self.capitals)))
        self._headings: set[int] = set()
        self._proper: Counter[str] | None = None

    def __len__(self) -> int:
        return len(self.surfaces)

    def mark_heading(self, span: Span) -> None:
        """Note words whose capitals say nothing. Call this before asking about names."""
        self._headings.update(range(*span))

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where a span starts and ends in the text."""
        last = span[1] - 1
        return self.starts[span[0]], self.starts[last] + len(self.surfaces[last])

    def phrase(self, span: Span) -> str:
        """A span as it is written."""
        start, end = self.offsets(span)
        return self.text[start:end]

    def key(self, span: Span) -> str:
        """What a span shares with others that differ in case, endings, accents and spacing."""
        first, end = span
        if end - first == 1:
            return self.stems[first]
        return self.stems[first] + "".join(map(self._step, range(first + 1, end)))

    def _step(self, index: int) -> str:
        return self.stems[index] if self.gaps[index] <= _SPACE else "," + self.stems[index]

    def joined(self, index: int) -> bool:
        """Whether no punctuation parts this word from the one before."""
        return self.gaps[index] <= _SPACE

    def is_function_word(self, index: int) -> bool:
        """Whether the word is an article, a pronoun or the like."""
        return self.folds[index] in self.language.function_words

    def capital_is_forced(self, index: int) -> bool:
        """Whether any word in this place would have a capital."""
        return self.gaps[index] is Gap.SENTENCE or index in self._headings

    def is_ordinary(self, index: int) -> bool:
        """Whether the text writes this word in lower case more often than as a name."""
        word = self.folds[index]
        return self._lower[word] > self._names()[word]

    def is_ever_lower(self, index: int) -> bool:
        """Whether the text has this word in lower case anywhere."""
        return self._lower[self.folds[index]] > 0

    def is_name(self, index: int) -> bool:
        """Whether the word's capital is chosen, here or as a rule."""
        if not self.capitals[index] or self.surfaces[index] == "I":
            return False
        if not self.capital_is_forced(index):
            return True
        word = self.folds[index]
        return not self.is_function_word(index) and self._names()[word] > self._lower[word]

    def has_name(self, span: Span) -> bool:
        """Whether any word of a span is capitalised as a name."""
        return any(map(self.is_name, range(*span)))

    def is_abbreviation(self, index: int) -> bool:
        """Whether the word is in capitals, like "US"."""
        return len(self.surfaces[index]) > 1 and self.surfaces[index].isupper()

    def is_attribute(self, index: int) -> bool:
        """Whether the word is a German or Russian adjective, with its noun next."""
        language, noun = self.language, index + 1
        if self.gaps[noun] is not Gap.SPACE or self.is_function_word(noun):
            return False
        placed = not language.capitalises_nouns or (
            self.folds[index - 1] in language.articles and self.capitals[noun]
        )
        return placed and self.folds[index].endswith(language.adjective_endings)

    def is_adjective_of_place(self, index: int) -> bool:
        """Whether the word is like "Chinese", or like "Korean" in a text that has "Korea"."""
        match = self.language.demonyms.search(word := self.folds[index])
        return match is not None and (not match.lastgroup or word[: match.start()] in self._names())

    def is_often_articled(self, index: int) -> bool:
        """Whether an article or an adjective precedes the word in a third of its uses or more."""
        uses, articled = self._articled
        return 3 * articled[self.folds[index]] >= uses[self.folds[index]]

    @cached_property
    def _articled(self) -> tuple[Counter[str], Counter[str]]:
        uses = Counter(self.folds)
        openers = self.language.articles | set(filter(_GERMAN_ATTRIBUTE.fullmatch, uses))
        follows = (  # After a comma, "die" is as likely a relative pronoun.
            self.folds[i - 1] in openers and self.gaps[i - 1] is not Gap.PUNCTUATION
            for i in range(1, len(self))
        )
        return uses, Counter(compress(self.folds[1:], follows))

    def _names(self) -> Counter[str]:
        if self._proper is None:
            capitals = compress(range(len(self)), self.capitals)
            self._proper = Counter(self.folds[i] for i in capitals if not self.capital_is_forced(i))
        return self._proper

    def find(self, keys: Collection[str]) -> dict[str, list[Span]]:
        """Every span that has one of the keys."""
        prefixes = {key[:size] for key in keys for size in range(1, len(key) + 1)}
        found: dict[str, list[Span]] = {}
        stems = [*self.stems, ""]
        # "The" begins "Theodore", but the next word mostly shows that it leads nowhere.
        openings = prefixes | {prefix.replace(",", "") for prefix in prefixes}
        firsts = compress(range(len(self)), map(prefixes.__contains__, stems))
        for first in [i for i in firsts if stems[i] in keys or stems[i] + stems[i + 1] in openings]:
            key, end = stems[first], first + 1
            while key in prefixes:
                if key in keys:
                    found.setdefault(key, []).append((first, end))
                if self.gaps[end] is Gap.SENTENCE and self._ends_passage(end):
                    break
                key += self._step(end)
                end += 1
        return found

    def _ends_passage(self, end: int) -> bool:
        return end == len(self) or "\0" in self.text[self.starts[end - 1] : self.starts[end]]


def keys_of(phrases: Iterable[str], language: Language) -> list[str]:
    """The search key of each phrase, less a leading article; "" for one without words."""
    keys = []
    for phrase in phrases:
        pieces = _WORD.split(phrase)
        if len(pieces) > 3 and pieces[1].lower() in language.articles:
            pieces = pieces[2:]
        steps = (
            ("," if index and _classify(gap) > Gap.SPACE else "") + language.stem(fold(word))
            for index, (gap, word) in enumerate(zip(pieces[::2], pieces[1::2], strict=False))
        )
        keys.append("".join(steps))
    return keys


def _is_capitalised(word: str) -> bool:
    return word[0].isupper()
