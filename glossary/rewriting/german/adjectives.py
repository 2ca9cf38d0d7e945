"""Recognises the adjectives in German terms, and gives them their endings."""

import re

from glossary.rewriting.patterns import word_set

CASES = ("nom", "acc", "dat", "gen")
NOM, ACC, DAT, GEN = CASES
STRONG, WEAK, MIXED = DECLENSIONS = ("strong", "weak", "mixed")  # After no article, der, or ein.

_ENDINGS = {
    STRONG: {"m": "er en em en", "f": "e e er er", "n": "es es em en", "p": "e e en er"},
    WEAK: {"m": "e en en en", "f": "e e en en", "n": "e e en en", "p": "en en en en"},
    MIXED: {"m": "er en en en", "f": "e e en en", "n": "es es en en", "p": "en en en en"},
}
_STEMS = word_set(
    "acht alt azurn bitter blau bleich blind bös braun breit bunt dick dritt dunkl dünn edl ehern "
    "eisern erst fern fest finster frei fromm fünft gelb geheim gläsern golden grau groß "
    "gross grün gut halb hart heiß hell hoh höchst höher inner jung jünger jüngst kalt klar klein "
    "kühl lang leer letzt link mittler nah neu neunt nieder ober oberst purpurn recht rein rot "
    "sanft scharf schnell schwarz schwer schön sechst siebent siebt silbern stark steinern still "
    "stolz tief tot unter uralt viert violett voll wahr warm weis weit weiß wild zehnt zweit älter "
    "ältest äußer erhaben verboten verborgen verloren gefallen gefroren spirituell"
)
_DERIVED = re.compile(
    r"\w{2}(?:isch|lich|ig|los|haft|sam|bar|end|farben|iert|blau|grün|weiß|schwarz)$"
    r"|\w{4}rot$|^(?:ge|ver|zer|er|be)\w{3,}t$"
)
_ENDING = re.compile(r"(\w+)(e[rsnm]?)")
# Adjectives that serve as nouns: "der Älteste", "ein Unsterblicher".
_AS_NOUN = re.compile(r"(?:ältest|unsterblich|heilig|ehrwürdig|erhaben|gesandt|^alt|^weis)$")


def ending(declension: str, gender: str, case: str) -> str:
    return _ENDINGS[declension][gender].split()[CASES.index(case)]


def split(word: str) -> tuple[str, str] | None:
    """The stem and the ending, if the word is an inflected adjective."""
    match = _ENDING.fullmatch(word)
    if match and (match[1].lower() in _STEMS or _DERIVED.search(match[1].lower())):
        return match[1], match[2]
    return None


def split_noun(word: str) -> tuple[str, str] | None:
    """The stem and the ending, if the word is an adjective that serves as a noun."""
    match = re.fullmatch(r"([\w-]+)(e[rnm]?)", word)
    return (match[1], match[2]) if match and _AS_NOUN.search(match[1].lower()) else None
