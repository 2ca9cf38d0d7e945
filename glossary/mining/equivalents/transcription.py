"""How closely a foreign name and its Chinese transcription (特朗普, Trump) sound alike."""

import re
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from glossary.mining.script import readings

_FROM_CYRILLIC = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхыэ", "abvgdeziiklmnoprstufhie", strict=True))
    | {"ж": "j", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
)
# Spellings reduced to the sounds that a transcription keeps apart, applied in turn.
_FOREIGN = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("ph", "f"), ("chr", "kr"), ("t?sch|[cs]h|d?j|[dt][sz]|c(?=[eiy])|g(?=e)", "s"),
        ("x", "ks"), ("gh(?![aeiou])|(?<=m)b$", ""), ("ng(?![aeiou])|m(?=[bp])", "n"),
        ("(?<=[aeiou])[hw](?![aeiou])", ""), ("(?<=[^aeiou])e$", ""),
    ]
]  # fmt: skip
_CHINESE = [
    (re.compile(pattern), sound)
    for pattern, sound in [("^er$", "l"), ("^[zcs]h|^[qxjc]", "s"), ("ng$", "n"), ("v", "u")]
]
_READ_OTHERWISE = str.maketrans("什茜", "士西")  # In foreign names these are shi and xi.
_ONCE_VELAR = re.compile("^[jq]i(?=a)|^[jq](?=i)")  # 加 in Canada, 基 in Kit, 京 in Peking.
_CLASSES = str.maketrans("bdgcqzrvwyeo", "ptkkkslffiiu")
_VOWELS = re.compile("[aiu]")
_SILENT_R = re.compile("(?<=[aeiou])r(?![aeiouy])")
_DOUBLES = re.compile(r"(.)\1+")


def _reduce(spelling: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, sound in rules:
        spelling = pattern.sub(sound, spelling)
    return spelling


def _skeletons(variants: set[str]) -> list[tuple[str, str]]:
    """Each variant's sounds, and its consonants alone."""
    plain = {_DOUBLES.sub(r"\1", variant.translate(_CLASSES)) for variant in variants}
    return [(sounds, consonants) for sounds in plain if (consonants := _VOWELS.sub("", sounds))]


@lru_cache(maxsize=1 << 16)
def _foreign(letters: str) -> list[tuple[str, str]]:
    hard = letters.replace("ге", "ги")  # Unlike a Latin g, г is never soft.
    sounds = _reduce(hard.translate(_FROM_CYRILLIC), _FOREIGN)
    variants = {sounds.replace("th", "s"), sounds.replace("th", "t")}
    if letters.startswith(("j", "дж")):  # Older names have it as y: Jacob, John.
        variants |= {"y" + v[1:] for v in variants}
    variants |= {_SILENT_R.sub("", v) for v in variants}
    variants |= {v.replace("w", "u").replace("v", "u") for v in variants}
    if not letters.isascii():
        variants |= {v.replace("g", "h") for v in variants}
    return _skeletons(variants)


@lru_cache(maxsize=1 << 16)
def _chinese(source: str) -> list[tuple[str, str]]:
    if source.isascii():  # The Chinese has left the name in Latin letters.
        return _foreign(source.lower().replace(" ", ""))
    plain = source.translate(_READ_OTHERWISE)
    variants = set()
    syllables = [syllable for each in plain for syllable in readings(each)[:1]]
    for reading in syllables, [_ONCE_VELAR.sub("k", syllable) for syllable in syllables]:
        sounds = "".join(_reduce(syllable, _CHINESE) for syllable in reading)
        variants.add(sounds.removeprefix("y") if source[0] == "亚" else sounds)  # 亚瑟 is Arthur.
        variants.add(sounds.replace("nm", "m"))  # 汤姆 is Tom.
        variants |= {sounds, sounds.replace("w", "u"), sounds.replace("hua", "wa")}
    return _skeletons(variants)


def likeness(source: str, letters: str) -> float:
    """From 0 to 1, weighing consonants above vowels. Unrelated words seldom pass 0.65."""
    return max(
        (
            0.6 * Levenshtein.normalized_similarity(consonants, heard_consonants)
            + 0.4 * Levenshtein.normalized_similarity(sounds, heard)
            - 0.15 * (consonants[0] != heard_consonants[0])
            for sounds, consonants in _foreign(letters)
            for heard, heard_consonants in _chinese(source)
        ),
        default=0.0,
    )
