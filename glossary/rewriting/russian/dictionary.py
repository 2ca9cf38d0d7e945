"""What the OpenCorpora dictionary, through pymorphy3, knows about a word."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import pymorphy3

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
NOMN, GENT, DATV, ACCS, ABLT, LOCT = CASES
LOCATIVE = "loc2"  # "в Крыму", beside "о Крыме".
CACHED_WORDS = 1 << 16
_PLAIN_CASES = {case: case for case in CASES} | {"gen2": GENT, LOCATIVE: LOCT}
_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_NONSTANDARD = frozenset({"Arch", "Dist", "Erro", "Infr", "Init", "V-be", "V-bi", "V-ey", "V-oy"})

Forms = dict[str, str]  # A word or a phrase in each case.


@dataclass(frozen=True, slots=True)
class Reading:
    """One analysis of a word."""

    lemma: str
    tags: frozenset[str]
    case: str
    score: float
    parse: Any = field(compare=False, repr=False)

    def has(self, *tags: str) -> bool:
        """Whether any of the tags applies."""
        return not self.tags.isdisjoint(tags)

    @property
    def is_proper(self) -> bool:
        return not self.tags.isdisjoint(_PROPER)

    @property
    def gender(self) -> str:
        """What agreeing words show: "plur", "masc", "femn", "neut", or "" for either sex."""
        return next((tag for tag in ("plur", "masc", "femn", "neut") if tag in self.tags), "")


@cache
def _analyzer() -> Any:
    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=CACHED_WORDS)
def readings(word: str) -> tuple[Reading, ...]:
    """The dictionary's analyses, likeliest first. An unknown word has none."""
    return guessed_readings(word) if _analyzer().word_is_known(word) else ()


@lru_cache(maxsize=CACHED_WORDS)
def guessed_readings(word: str) -> tuple[Reading, ...]:
    """Analyses by analogy, for a word that the dictionary may lack."""
    return tuple(
        Reading(p.normal_form, p.tag.grammemes, _PLAIN_CASES.get(p.tag.case, ""), p.score, p)
        for p in _analyzer().parse(word)
        if "Init" not in p.tag.grammemes
    )


@lru_cache(maxsize=CACHED_WORDS)
def declined(reading: Reading, gender: str, animate: bool) -> Forms:
    """A noun or an adjective in each case, in lower case. Empty if it lacks this number."""
    number = "plur" if gender == "plur" else "sing"
    kept = reading.tags & {"NOUN", "ADJF", "PRTF", "Supr", "actv", "pssv", "past", "pres"}
    is_noun = "NOUN" in kept
    wanted = kept | ({number} if is_noun and not reading.has("Surn") else {number, gender})
    barred = (_NONSTANDARD | {"Supr", "Abbr"}) - reading.tags
    if not is_noun:
        barred |= {"inan" if animate else "anim"}
    forms: Forms = {}
    for form in reading.parse.lexeme:
        tags = form.tag.grammemes
        if wanted <= tags and barred.isdisjoint(tags):
            forms.setdefault(str(form.tag.case), form.word)
    if not all(case in forms for case in CASES):
        return {}
    if is_noun and (gender == "plur" or (reading.has("masc") and forms[NOMN][-1] not in "ая")):
        # The dictionary's Меч is a thing, but the term may be a man's nickname.
        forms[ACCS] = forms[GENT if animate else NOMN]
    return {case: forms[case] for case in CASES} | {LOCATIVE: forms.get(LOCATIVE, forms[LOCT])}
