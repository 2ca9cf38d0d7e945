"""Finds the nouns and pronouns of a German clause that could be its subject or an object."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from glossary.rewriting.german import adjectives, nouns, verbs
from glossary.rewriting.german.adjectives import ACC, CASES, DAT, GEN, NOM
from glossary.rewriting.german.determiners import CONTRACTIONS, NONE, PREPOSITIONS, determiner
from glossary.rewriting.patterns import word_set

SUBORDINATORS = word_set(
    "als bevor bis da damit dass ehe falls indem nachdem ob obwohl seit seitdem sobald solange "
    "warum weil wenn wenngleich wie wo während"
)
JOINERS = word_set("aber denn doch oder sondern und")
ADVERB = re.compile(
    r"also|auch|bald|da\w*|dennoch|deshalb|dort|einst|erneut|erst|heute|hier|inzwischen|je|jetzt"
    r"|kaum|nie|noch|nun|nur|schnell|schon|selbst|so|sofort|sogar|später|vielleicht|wieder|zuerst"
    r"|\w{3,}(?:lich|[elr]nd|sam|los|ig|isch|voll|weise|mals?|bar|haft|dessen|dem)"
)
_NUMERALS = word_set("acht drei einige fünf neun sechs sieben viele vier wenige zehn zwei")
_PRONOUNS = {
    word: frozenset(cases)
    for cases, words in {
        (NOM,): "du er ich jemand keiner man niemand wer wir",
        (NOM, ACC): "alle alles beide dies es etwas nichts sie was",
        (ACC,): "dich ihn mich wen",
        (DAT,): "dir ihm ihnen mir wem",
    }.items()
    for word in words.split()
}
_FUNCTION_WORDS = SUBORDINATORS | JOINERS | _NUMERALS | {*_PRONOUNS, *PREPOSITIONS, *CONTRACTIONS}
_TIMES = word_set("abend augenblick jahr jahre mal moment monat morgen nacht tag tage weile zeit")
_INFLECTED = re.compile(r"\w{3,}e[nrs]?")


class Participant(NamedTuple):
    cases: frozenset[str]
    is_person: bool


def is_noun(word: str, opens_sentence: bool) -> bool:
    """Whether a capital shows a noun or a name, as it need not at the start of a sentence."""
    lower = word.lower()
    if not word[:1].isupper() or lower in _FUNCTION_WORDS or determiner(lower) != NONE:
        return False
    return not (opens_sentence and (ADVERB.fullmatch(lower) or verbs.FINITE.fullmatch(lower)))


def participants(words: list[str]) -> Iterator[Participant]:
    """Leaves out whatever a preposition or another noun governs, and expressions of time."""
    governed, article, after_noun = False, "", False
    for word, following in pairwise([*words, ""]):
        lower, noun = word.lower(), is_noun(word, opens_sentence=False)
        if lower in PREPOSITIONS or lower in CONTRACTIONS:
            governed = True
        elif determiner(lower) != NONE:
            if article and not governed:
                yield _participant(article, "", "")
            article = lower
            governed = governed or (after_noun and GEN in _cases(lower, nouns.GENDERS))
        elif noun or lower in _PRONOUNS:
            if not (governed or lower in _TIMES or (after_noun and noun)):
                yield _participant(article, word, following)
            governed, article = False, ""
        after_noun = noun
    if article and not governed:
        yield _participant(article, "", "")


def _participant(article: str, word: str, following: str) -> Participant:
    if word.lower() in _PRONOUNS:
        return Participant(_PRONOUNS[word.lower()], word.lower() == "sie")
    noun = nouns.look_up(word)
    is_person = bool((noun and noun.person) or adjectives.split_noun(word))
    if not article:
        is_full_name = following[:1].isupper() and not _INFLECTED.fullmatch(word)
        return Participant(frozenset(CASES), is_person or is_full_name)
    # "der" is a nominative, unless the noun is feminine.
    likely = nouns.MASCULINE if article == "der" and not word.endswith("e") else ""
    gender = noun.gender if noun else likely
    cases = _cases(article, (gender,) if gender else ()) or _cases(article, nouns.GENDERS)
    return Participant(cases, is_person)


def _cases(article: str, genders: tuple[str, ...]) -> frozenset[str]:
    found = determiner(article)
    return frozenset(c for c in CASES for gender in genders if found.form(gender, c) == article)
