"""Derives one of a person's names from the rendering of another."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

MAX_LENGTH = 200
"""Of a term or a rendering, in characters."""

_NAME_DOT = re.compile("[·•・]")


class Name(NamedTuple):
    source: str
    pinyin: str
    rendering: str


def in_keeping(name: Name, decided: Name) -> str:
    """`name`'s rendering, brought into line with a decided one. A short name stays short."""
    if _NAME_DOT.search(decided.source + name.source):
        return _foreign(name, decided)
    if decided.source.endswith(name.source):
        return _split(decided)[1] or name.rendering
    surname, given = _split(name)
    if name.source.endswith(decided.source):
        return name.rendering.replace(given, decided.rendering) if given else name.rendering
    new_surname, is_full = _split(decided)
    if given and is_full and name.source[0] == decided.source[0]:
        return name.rendering.replace(surname, new_surname, 1)
    return name.rendering


def _split(name: Name) -> tuple[str, str]:
    """The surname and the rest. It stands first, unless the last word sounds more like it."""
    words = name.rendering.split()
    if len(words) < 2:
        return name.rendering, ""
    sound = name.pinyin.partition(" ")[0].lower()
    first, last = (fuzz.partial_ratio(sound, word.lower()) for word in (words[0], words[-1]))
    if last > first:
        return words[-1], " ".join(words[:-1])
    return words[0], " ".join(words[1:])


def _foreign(name: Name, decided: Name) -> str:
    """Transliterated names have a word for each part between the dots."""
    parts, words = _NAME_DOT.split(name.source), name.rendering.split()
    decided_parts, decided_words = _NAME_DOT.split(decided.source), decided.rendering.split()
    if len(parts) != len(words) or len(decided_parts) != len(decided_words):
        return name.rendering
    chosen = dict(zip(decided_parts, decided_words, strict=True))
    return " ".join(chosen.get(part, word) for part, word in zip(parts, words, strict=True))
