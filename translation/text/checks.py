"""Faults that make a chunk's translation unusable, found without a model."""

import math
import re
from enum import StrEnum

from translation.text.languages import HAN, LANGUAGES


class Fault(StrEnum):
    MISSING = "missing"
    CHINESE = "left in Chinese"
    SHORT = "far too short"


_HAN = re.compile(f"[{HAN}]+")
_NOT_A_WORD = re.compile(r"[\W_]+")
_LETTER = re.compile(rf"[^\W\d_{HAN}]")
_CHINESE_RUN = re.compile(rf"[{HAN}][{HAN}\d，、；：,“”「」…]*+([。！？．]?)")
_MAX_QUOTED = 12  # Chinese characters in a row: a name, a title or a line of verse.
_MAX_QUOTED_WITH_STOP = 1


def find_fault(source: str, text: str, language: str, *, by_line: bool = False) -> Fault | None:
    """The reason that `text` cannot stand as the translation of `source`, if there is one."""
    if not _has_words(source):
        return None
    if not _has_words(text) or (by_line and _lacks_a_line(source, text)):
        return Fault.MISSING
    if _is_left_in_chinese(text):
        return Fault.CHINESE
    if length_share(source, text, language) < _least_share(full_length(source, language)):
        return Fault.SHORT
    return None


def length_share(source: str, text: str, language: str) -> float:
    """The length of `text` as a share of what a full translation of `source` usually has."""
    expected = full_length(source, language)
    return full_length(text, language) / expected if expected else 1.0


def full_length(text: str, language: str) -> float:
    """The letters and digits that `text` would have with its Chinese put into `language`."""
    words = _NOT_A_WORD.sub("", text.replace(" ", ""))  # Spaces would be most of its matches.
    others = len(_HAN.sub("", words))
    return others + (len(words) - others) * LANGUAGES[language].expansion


def _least_share(expected: float) -> float:
    """The shorter a passage, the more its translations vary: 是的 may be just "Ja"."""
    return 0.6 - 2.2 / math.sqrt(expected)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _lacks_a_line(source: str, text: str) -> bool:
    source_lines = source.split("\n")
    lines = text.split("\n") + [""] * len(source_lines)
    return any(_has_words(a) and not b.strip() for a, b in zip(source_lines, lines, strict=False))


def _is_left_in_chinese(text: str) -> bool:
    if not _HAN.search(text):
        return False
    if not _LETTER.search(text):
        return True
    for paragraph in text.split("\n"):
        alone = not _LETTER.search(paragraph)
        for run in _CHINESE_RUN.finditer(paragraph):
            length = sum(map(len, _HAN.findall(run[0])))
            if alone and (run[1] or length > 1):
                return True
            if length > (_MAX_QUOTED_WITH_STOP if run[1] else _MAX_QUOTED):
                return True
    return False
