"""Stretches of a translation that have the shape of a name."""

import re
from collections.abc import Callable, Iterator
from itertools import compress

from glossary.mining.corpus.words import Gap, Span, Words
from glossary.mining.equivalents.glosses import glosses_of

_MOST_WORDS = 8
_MOST_CONNECTORS = 2
_PREFIXES = frozenset({"anti", "pro", "ex"})
_GERMAN_NOUN = re.compile(".{3,}(?:ung|heit|keit|schaft|tion)(?:en|s)?|.{6,}[^i]en|.{5,}ern")
_ALSO_SYLLABLES = frozenset({"a", "ah", "an", "he", "she", "you", "du", "er", "ли", "ни", "а", "у"})


def name_runs(words: Words, is_free: Callable[[int], bool]) -> Iterator[list[Span]]:
    """Unbroken runs of capitalised words; those that connectors ("of the") link come together."""
    group: list[Span] = []
    end = 0
    for first in compress(range(len(words)), words.capitals):
        if first < end or not is_free(first) or _opens_sentence_only(words, first):
            continue
        end = first + 1
        while end - first < _MOST_WORDS and continues(words, end) and is_free(end):
            end += 1
        if group and (len(group) == 3 or not is_bridge(words, group[-1][1], first)):
            yield group
            group = []
        group.append((first, end))
    if group:
        yield group


def _opens_sentence_only(words: Words, index: int) -> bool:
    if words.surfaces[index] == "I":
        return not continues(words, index + 1)
    if not words.is_function_word(index) or not words.capital_is_forced(index):
        return False
    # "He Yun" and "You Ran" begin with what look like pronouns.
    return words.folds[index] not in _ALSO_SYLLABLES or not continues(words, index + 1)


def continues(words: Words, index: int) -> bool:
    """Whether a word carries on the name before it."""
    gap = words.gaps[index]
    return gap is Gap.HYPHEN or (gap is Gap.SPACE and words.capitals[index])


def is_bridge(words: Words, first: int, end: int) -> bool:
    """Whether only connectors lie from `first` up to `end`, with no punctuation."""
    return (
        0 < end - first <= _MOST_CONNECTORS
        and 0 < first < end < len(words)
        and all(word in words.language.connectors for word in words.folds[first:end])
        and all(map(words.joined, range(first, end + 1)))
    )


def readings_of(words: Words, group: list[Span]) -> Iterator[Span]:
    """The spans that a group of runs may hold as whole names."""
    for index, (first, _) in enumerate(group):
        for _, end in group[index:]:
            for start in _starts(words, first, group[index][1]):
                yield start, end
                if words.is_attribute(end - 1) or (_is_generic(words, end) and words.joined(end)):
                    yield start, end + 1


def _starts(words: Words, first: int, end: int) -> Iterator[int]:
    """A name may take in the titles before it, or shed them and a sentence's first word."""
    yield first
    start = first
    titled = glosses_of(words.language).is_title(words.folds[first])
    while (
        not titled
        and first - start < 2
        and words.gaps[start] is Gap.SPACE
        and _is_generic(words, start - 1)
    ):
        start -= 1
        yield start
    start = first
    while start + 1 < end and words.gaps[start + 1] is Gap.SPACE and is_outsider(words, start):
        start += 1
        yield start


def _is_generic(words: Words, index: int) -> bool:
    if not 0 <= index < len(words) or words.capitals[index]:
        return False
    glosses = glosses_of(words.language)
    return glosses.is_title(words.folds[index]) or glosses.is_head(words.folds[index])


def is_outsider(words: Words, index: int) -> bool:
    """Whether a word can stand beside a name without making it a different name."""
    if not words.is_name(index) or words.is_function_word(index):
        return True
    if words.is_attribute(index):
        return False
    glosses, word = glosses_of(words.language), words.folds[index]
    return words.language.capitalises_nouns or (
        glosses.is_title(word) and not glosses.is_head(word)
    )


def is_german_noun(words: Words, index: int) -> bool:
    """Whether an article or a gloss suggests that a word owes its capital to German spelling."""
    language = words.language
    return language.capitalises_nouns and (
        words.folds[index - 1] in language.articles
        or bool(glosses_of(language).parts(words.folds[index]))
    )


def is_surely_german_noun(words: Words, index: int) -> bool:
    """Whether a word's ending, or its articles elsewhere, show it to be a common noun."""
    return words.language.capitalises_nouns and (
        bool(_GERMAN_NOUN.fullmatch(words.folds[index])) or words.is_often_articled(index)
    )


def opens_a_compound(words: Words, span: Span) -> bool:
    """Whether hyphens tie a name to nothing but a German common noun ("Anti-Lin-Bündnis")."""
    first, end = span
    if not words.language.capitalises_nouns or words.gaps[end] is not Gap.HYPHEN:
        return False
    if words.gaps[first] is Gap.HYPHEN:
        return words.folds[first - 1] in _PREFIXES
    # A head may make another name of it: Mexiko-Stadt.
    is_head = glosses_of(words.language).is_head(words.folds[end])
    return not is_head and is_surely_german_noun(words, end)


def may_open_a_name(words: Words, span: Span) -> bool:
    """Whether a span is one word with a meaning, and a capitalised word follows."""
    first, end = span
    glossed = end - first == 1 and glosses_of(words.language).parts(words.folds[first])
    return bool(glossed) and continues(words, end)


def stands_alone(words: Words, span: Span, is_free: Callable[[int], bool]) -> bool:
    """Whether a span is not merely part of a longer name."""
    first, end = span
    if words.gaps[first] is Gap.HYPHEN or words.gaps[end] is Gap.HYPHEN:
        return False
    owned = first > 1 and words.gaps[first - 1] is Gap.APOSTROPHE and words.joined(first)
    if owned and is_free(first - 2) and words.is_name(first - 2):
        return False  # "Stone" in "Sage's Stone".
    return not any(
        words.gaps[gap] is Gap.SPACE and is_free(neighbour) and not is_outsider(words, neighbour)
        for gap, neighbour in ((first, first - 1), (end, end))
    )


def splits_a_name(words: Words, span: Span) -> bool:
    """Whether a hyphen ties a span to what may be one more syllable ("Lin Yuan-shan")."""
    return not opens_a_compound(words, span) and any(
        words.gaps[gap] is Gap.HYPHEN
        and len(words.folds[other]) <= 5
        and not words.is_ordinary(other)
        for gap, other in ((span[0], span[0] - 1), (span[1], span[1]))
    )


def is_isolated(words: Words, span: Span, is_free: Callable[[int], bool]) -> bool:
    """Whether not even a title or a connector ties a span to another unclaimed name."""
    first, end = span
    if Gap.HYPHEN in (words.gaps[first], words.gaps[end]):
        return False
    reach = _MOST_CONNECTORS + 1
    if not any(words.capitals[max(0, first - reach) : first] + words.capitals[end : end + reach]):
        return True
    for skip in range(_MOST_CONNECTORS + 1):
        for other, start, stop in (
            (first - 1 - skip, first - skip, first),
            (end + skip, end, end + skip),
        ):
            tied = is_bridge(words, start, stop) if skip else words.joined(start)
            if tied and is_free(other) and words.is_name(other):
                return False
    return True
