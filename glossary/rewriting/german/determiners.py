"""German articles and prepositions: the cases they show, and how they contract."""

import re
from typing import NamedTuple

from glossary.rewriting.german.adjectives import (
    ACC,
    CASES,
    DAT,
    GEN,
    MIXED,
    NOM,
    STRONG,
    WEAK,
    ending,
)
from glossary.rewriting.german.nouns import GENDERS, MASCULINE, NEUTER, PLURAL

PREPOSITIONS: dict[str, tuple[str, ...]] = {
    word: cases
    for cases, words in {
        (ACC,): "bis durch für gegen ohne um wider",
        (DAT,): "ab aus außer bei entgegen gegenüber gemäß laut mit nach nahe samt seit von zu",
        (GEN,): "abseits angesichts anhand anstatt anstelle aufgrund außerhalb bezüglich "
        "diesseits hinsichtlich infolge inmitten innerhalb jenseits mithilfe nördlich oberhalb "
        "östlich seitens statt südlich trotz unterhalb unweit wegen westlich zugunsten",
        (DAT, ACC): "hinter in neben unter vor zwischen",
        (ACC, DAT): "an auf über",
    }.items()
    for word in words.split()
}
CONTRACTIONS = {
    "am": ("an", "dem"),
    "ans": ("an", "das"),
    "beim": ("bei", "dem"),
    "im": ("in", "dem"),
    "ins": ("in", "das"),
    "vom": ("von", "dem"),
    "zum": ("zu", "dem"),
    "zur": ("zu", "der"),
}
_CONTRACTED = {words: contraction for contraction, words in CONTRACTIONS.items()}
_DEFINITE = {
    "m": "der den dem des",
    "f": "die die der der",
    "n": "das das dem des",
    "p": "die die den der",
}
_DER_WORD = re.compile(r"(dies|jen|jed|welch)e[rsnm]?")
_EIN_WORD = re.compile(r"(k?ein|[mds]ein|ihr|unser|eur)(?:e[rsnm]?)?")


class Determiner(NamedTuple):
    stem: str
    declension: str  # That of the adjectives after it.

    def form(self, gender: str, case: str) -> str:
        if self == DEFINITE:
            return _DEFINITE[gender].split()[CASES.index(case)]
        if self == NONE or (self.stem == "ein" and gender == PLURAL):
            return ""
        bare = (gender, case) in ((MASCULINE, NOM), (NEUTER, NOM), (NEUTER, ACC))
        if bare and self.declension == MIXED:
            return self.stem
        genitive = case == GEN and gender in (MASCULINE, NEUTER)
        return self.stem + ("es" if genitive else ending(STRONG, gender, case))


DEFINITE = Determiner("d", WEAK)
NONE = Determiner("", STRONG)
ARTICLES = frozenset(DEFINITE.form(gender, case) for gender in GENDERS for case in CASES)


def determiner(word: str) -> Determiner:
    if word in ARTICLES:
        return DEFINITE
    if match := _DER_WORD.fullmatch(word):
        return Determiner(match[1], WEAK)
    match = _EIN_WORD.fullmatch(word)
    return Determiner(match[1], MIXED) if match else NONE


def contracted(preposition: str, article: str) -> list[str]:
    if contraction := _CONTRACTED.get((preposition, article)):
        return [contraction]
    return [word for word in (preposition, article) if word]
