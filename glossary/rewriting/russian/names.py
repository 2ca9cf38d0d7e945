"""Declines one word of a name: from the dictionary where it is there, by its ending otherwise."""

import re
from functools import lru_cache
from itertools import starmap, zip_longest

from rapidfuzz.distance import Prefix

from glossary.rewriting.russian import palladius
from glossary.rewriting.russian.dictionary import (
    ACCS,
    CACHED_WORDS,
    CASES,
    GENT,
    LOCATIVE,
    LOCT,
    NOMN,
    Forms,
    Reading,
    declined,
    readings,
)

# A name's last letters, and what replaces the group from the genitive to the prepositional.
# A dash is the accusative that copies the genitive for a person and the nominative for a thing.
_Rules = tuple[tuple[str, str], ...]
_MASCULINE: _Rules = (
    (r"[сц]к(ий)", "ого ому - им ом"),
    (r"и(й)", "я ю - ем и"),
    (r"([йь])", "я ю - ем е"),
    (r"[жцчшщ]()", "а у - ем е"),
    (r"[бвгдзклмнпрстфх]()", "а у - ом е"),
)
_IN_A: _Rules = (
    (r"[сц]к(ая)", "ой ой ую ой ой"),
    (r"и(я)", "и и ю ей и"),
    (r"[^\Wя](я)", "и е ю ей е"),
    (r"[жчшщ](а)", "и е у ей е"),
    (r"ц(а)", "ы е у ей е"),
    (r"[гкх](а)", "и е у ой е"),
    (r"[бвдзлмнпрстф](а)", "ы е у ой е"),
)
_SURNAMES: dict[str, _Rules] = {
    "masc": ((r"\w{3}[оеё]в()", "а у - ым е"),),
    "femn": ((r"\w{3}[оеё]в(а)", "ой ой у ой ой"),),
}
_NEUTER_PLACE: _Rules = ((r"\w{3}[^аеиоуыэюя]ь(е)", "я ю е ем е"), (r"\w{4}[нт]и(е)", "я ю е ем и"))
_FEMININE_PLACE: _Rules = ((r"(ь)", "и и ь ью и"),)


def unchanging(word: str) -> Forms:
    return dict.fromkeys((*CASES, LOCATIVE), word)


def spelled_like(word: str, forms: Forms) -> Forms:
    """Give the dictionary's forms the word's own capitals, and its choice of е or ё."""
    spelled = {}
    for case, form in forms.items():
        form = form if "ё" in word.lower() else form.replace("ё", "е")
        parts = zip_longest(word.split("-"), form.split("-"), fillvalue="")
        spelled[case] = "-".join(starmap(_with_stem_of, parts))
    return spelled


def _with_stem_of(word: str, form: str) -> str:
    shared = Prefix.similarity(word.lower(), form)
    return word[:shared] + form[shared:]


@lru_cache(maxsize=CACHED_WORDS)
def person(word: str, gender: str, *, surname: bool = False, chinese: bool = False) -> Forms:
    """A word of a personal name. `gender` is "masc" or "femn"."""
    if not _declines(word):
        return unchanging(word)
    if chinese or palladius.syllables(word) == 1 or (_is_chinese(word) and not readings(word)):
        return _by_rule(word, _MASCULINE if gender == "masc" else (), animate=True)
    for reading in _nominatives(word, "Surn" if surname else "Name"):
        # The dictionary leaves many foreign men's names unchanging, which usage does not.
        usable = reading.has(gender) and reading.has("anim") and not reading.has("Fixd")
        if usable and (forms := declined(reading, gender, True)):
            return spelled_like(word, forms)
    rules = (_SURNAMES[gender] if surname else ()) + _IN_A
    return _by_rule(word, rules + (_MASCULINE if gender == "masc" else ()), animate=True)


@lru_cache(maxsize=CACHED_WORDS)
def thing(word: str, *, feminine: bool = False) -> tuple[Forms, str]:
    """The name of a place or a thing, and its gender. One in -ь may be taken as `feminine`."""
    if feminine and word.endswith("ь"):
        return _by_rule(word, _FEMININE_PLACE, animate=False), "femn"
    for reading in _nominatives(word, "Geox"):
        usable = reading.has("Geox") and not (reading.has("Fixd") and word.endswith("нь"))
        if usable and (forms := declined(reading, reading.gender, False)):
            return spelled_like(word, forms), reading.gender
    if not _declines(word):
        return unchanging(word), ""
    forms = _by_rule(
        word, _MASCULINE + (() if _is_chinese(word) else _IN_A + _NEUTER_PLACE), animate=False
    )
    if forms[GENT] == word:
        return forms, ""
    return forms, {"а": "femn", "я": "femn", "е": "neut"}.get(word[-1], "masc")


def stems(word: str) -> list[str]:
    """The nominatives from which the rules could have made this form."""
    guesses = (
        word.removesuffix(ending) + nominative
        for endings, nominatives in (
            (("а", "у", "ом", "ем", "ым", "е"), ("",)),
            (("ии", "ию"), ("ия",)),
            (("я", "ю", "ем", "е", "и", "ью"), ("ь", "й")),
            (("ы", "и", "е", "у", "ой", "ей"), ("а",)),
            (("и", "е", "ю", "ей"), ("я",)),
            (("ого", "ому", "им", "ом"), ("ий",)),
        )
        for ending in endings
        for nominative in nominatives
        if word.endswith(ending) and len(word) > len(ending) + 1
    )
    return [guess for guess in guesses if not re.search("[аеиоуыэюя]ь$|[^аеиоуыэюя]й$", guess)]


def cases_shown(word: str) -> frozenset[str]:
    """The cases that an unknown name could be in. Any, if it may be one that never changes."""
    chinese = [stem for stem in stems(word) if _is_chinese(stem) and stem.endswith(("н", "ь", "й"))]
    if palladius.syllables(word) == 1 or not (chinese or word.endswith(("ом", "ем"))):
        return frozenset(CASES)
    forms = (person(stem, "masc") for stem in chinese or stems(word))
    return frozenset(c for each in forms for c in CASES if each[c] == word) or frozenset(CASES)


def _declines(word: str) -> bool:
    return len(word) > 1 and bool(re.search("[а-яё]$", word))


def _is_chinese(word: str) -> bool:
    """Лина, Ямада and Калония can be read as Chinese syllables, but decline as Russian names."""
    syllables = palladius.syllables(word)
    return syllables == 1 or (syllables > 1 and not re.search("[^аеиоуыэюя]а$|[ни]я$", word))


def _nominatives(word: str, preferred: str) -> list[Reading]:
    nouns = [r for r in readings(word) if r.has("NOUN") and r.case == NOMN]
    return sorted(nouns, key=lambda reading: not reading.has(preferred))


def _by_rule(word: str, rules: _Rules, *, animate: bool) -> Forms:
    for ending, endings in rules:
        if match := re.search(f"{ending}$", word.lower()):
            stem = word[: match.start(1)]
            forms = dict(zip(CASES, [word, *(stem + e for e in endings.split())], strict=True))
            if forms[ACCS].endswith("-"):
                forms[ACCS] = forms[GENT if animate else NOMN]
            return forms | {LOCATIVE: forms[LOCT]}
    return unchanging(word)
