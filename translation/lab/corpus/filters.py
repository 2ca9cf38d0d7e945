"""The filters that every pair goes through (Sun et al., WMT24, section 2)."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from translation.agents.paragraphs import has_words
from translation.lab.corpus import noise
from translation.lab.corpus.pairs import Filter, Ledger, Pair

_MOST_FOREIGN = 1 / 3
"""Of a text's letters. With more cut out, the rest no longer matches the other side."""
_SPACES = re.compile(r"[^\S\n]+")
_GAP = "\0"  # No file's text has one.
_SPARE_SPACE = re.compile(r" (?=\0+[\s,.!?;:…)”])")
_GAP_BETWEEN_WORDS = re.compile(r"(?<=[\w,.!?])\0+(?=\w)")


def filter_pairs(
    pairs: Iterable[Pair], languages: tuple[str, str], ledger: Ledger
) -> Iterator[Pair]:
    """The pairs that are fit to learn from, with their noise cut out."""
    for document, *texts in pairs:
        if not any(map(str.strip, texts)):
            continue
        cleaned = list(map(cut_noise, texts, languages))
        if fault := _fault(texts, cleaned, languages):
            ledger.drop(fault, document, *map(str.strip, texts))
            continue
        (source, ours), (target, theirs) = cleaned
        for cause in dict.fromkeys([*ours, *theirs]):
            ledger.trim(cause, document, ours.get(cause, []) + theirs.get(cause, []))
        yield Pair(document, source, target)


def cut_noise(text: str, language: str) -> tuple[str, dict[Filter, list[str]]]:
    """The text with the same separator at its end, and what each filter took out of it."""
    patterns = {
        Filter.GARBLED: noise.GARBLED,
        Filter.EMOTICONS: noise.EMOTICONS,  # These borrow foreign letters and symbols.
        Filter.EMOJI: noise.EMOJI,
        Filter.FOREIGN: noise.foreign(language),
    }
    space = "" if language == "zh" else " "
    separator = "\n" if "\n" in text[len(text.rstrip()) :] else space
    cuts = {}
    for cause, pattern in patterns.items():
        if found := [match[0] for match in pattern.finditer(text) if not match.lastgroup]:
            cuts[cause] = found
            text = pattern.sub(lambda match: match[0] if match.lastgroup else _GAP, text)
            text = _SPARE_SPACE.sub("", text)
            text = _GAP_BETWEEN_WORDS.sub(space, text).replace(_GAP, "")
    return _SPACES.sub(" ", text).strip() + separator, cuts


def _fault(
    texts: list[str], cleaned: list[tuple[str, dict[Filter, list[str]]]], languages: tuple[str, str]
) -> Filter | None:
    if not all(map(str.strip, texts)):
        return Filter.UNPAIRED
    for text, (rest, cuts), language in zip(texts, cleaned, languages, strict=True):
        if (Filter.GARBLED in cuts and _has_broken_word(text)) or noise.is_misread(text):
            return Filter.GARBLED
        if Filter.FOREIGN in cuts:
            cut = _letters("".join(cuts[Filter.FOREIGN]))
            if cut > _MOST_FOREIGN * (cut + _letters(rest)):
                return Filter.FOREIGN
        if noise.lacks_own_script(rest, language):
            return Filter.FOREIGN
        if not (has_words(rest) or any(map(str.isdigit, rest))):
            return next(iter(cuts), Filter.WORDLESS)
    return None


def _has_broken_word(text: str) -> bool:
    """Garbage beside a word has taken the place of something, which cutting cannot bring back."""
    pieces = noise.GARBLED.split(text)
    return any(has_words(a.rstrip()[-1:] + b.lstrip()[:1]) for a, b in pairwise(pieces))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
