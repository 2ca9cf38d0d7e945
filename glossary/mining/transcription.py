"""How closely a foreign name and its Chinese transcription (特朗普, Trump) sound alike."""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel

from glossary.mining.script import readings

_FROM_CYRILLIC = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "j", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
)
# Spellings reduced to the sounds that a transcription keeps apart, applied in turn.
_FOREIGN = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("ph", "f"), ("chr", "kr"), ("t?sch|[cs]h|d?j|t[sz]|c(?=[eiy])|g(?=e)", "s"), ("x", "ks"),
        ("th", "s"), ("gh(?![aeiou])", ""), ("ng(?![aeiou])|m(?=[bp])", "n"),
        ("(?<=[aeiou])[hw](?![aeiou])", ""), ("(?<=[^aeiou])e$", ""),
    ]
]  # fmt: skip
_CHINESE = [
    (re.compile(pattern), sound)
    for pattern, sound in [("^er$", "l"), ("^[zcs]h|^[qxjc]", "s"), ("ng$", "n"), ("v", "u")]
]
_CLASSES = str.maketrans("bdgcqzrvwyeo", "ptkkkslffiiu")
_VOWELS = re.compile("[aiu]")
_DOUBLES = re.compile(r"(.)\1+")


def _reduce(spelling: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, sound in rules:
        spelling = pattern.sub(sound, spelling)
    return spelling.translate(_CLASSES)


@lru_cache(maxsize=1 << 16)
def _foreign(letters: str) -> tuple[str, str]:
    sounds = _DOUBLES.sub(r"\1", _reduce(letters.translate(_FROM_CYRILLIC), _FOREIGN))
    return sounds, _VOWELS.sub("", sounds)


@lru_cache(maxsize=1 << 16)
def _chinese(source: str) -> tuple[str, str]:
    sounds = "".join(_reduce(s, _CHINESE) for character in source for s in readings(character)[:1])
    sounds = _DOUBLES.sub(r"\1", sounds)
    return sounds, _VOWELS.sub("", sounds)


def likeness(source: str, letters: str) -> float:
    """From 0 to 1, weighing consonants above vowels. Unrelated words seldom pass 0.7."""
    (sounds, consonants), (heard, heard_consonants) = _foreign(letters), _chinese(source)
    if not consonants or not heard_consonants:
        return 0.0
    score = 0.6 * Indel.normalized_similarity(consonants, heard_consonants)
    score += 0.4 * Indel.normalized_similarity(sounds, heard)
    return score if consonants[0] == heard_consonants[0] else score - 0.15
