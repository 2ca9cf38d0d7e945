"""The forms a German term takes, and the way back from a form to the term."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from glossary.rewriting.german import adjectives, nouns
from glossary.rewriting.german.adjectives import CASES, DECLENSIONS, NOM, STRONG
from glossary.rewriting.german.nouns import FEMININE, GENDERS, MASCULINE, PLURAL
from glossary.rewriting.german.terms import Term, analyse
from glossary.rewriting.grouping import group_forms
from glossary.rewriting.patterns import LETTER, WORD_START, any_of

# A capital "Die" before one short word is a Chinese name: "Die Yi".
_ARTICLE = re.compile(r"(der|die|das|Der|Das|Die(?! \w{1,4}$)) (.+)")
# A hyphen joins a name to a noun ("Lin-Familie"), but also the syllables of a name ("Pao-yü").
_NOUN = r"(?:[A-ZÄÖÜ][a-zäöüß]{5}|Clan|Klan|Haus|Berg|Tal|See|Stadt|Sekte|Hof|Reich|Fans?\b)"
_END = rf"(?!{LETTER}|-(?!{_NOUN}){LETTER}|['’](?!s\b){LETTER})"


def split_article(rendering: str) -> tuple[str, str]:
    match = _ARTICLE.fullmatch(rendering)
    return (match[1].lower(), match[2]) if match else ("", rendering)


def genders(term: Term) -> tuple[str, ...]:
    """The genders in which the term may appear, the plural among them."""
    own: tuple[str, ...] = (term.gender,) if term.gender else GENDERS[:3]
    if term.adjectival and not term.gender:
        own = (MASCULINE, FEMININE)
    countable = term.noun or term.adjectival or not term.gender
    return (*own, PLURAL) if countable and term.gender != PLURAL else own


def spellings(term: Term, case: str, declension: str, gender: str) -> set[str]:
    """The form, and the other accepted ways to write its genitive: "Berges", "Bergs", "Iran"."""
    form = term.inflected(case, declension, gender)
    if case != adjectives.GEN or declension == STRONG or gender in (FEMININE, PLURAL):
        return {form}
    head = term.noun.genitive if term.noun else f"{term.head}s"
    if term.adjectival or (term.noun and term.noun.weak) or head not in form:
        return {form}
    return {form.replace(head, term.head + ending) for ending in ("", "s", "es")}


def all_forms(phrase: str) -> set[str]:
    """Every form that the phrase could take, whoever or whatever it names."""
    return {phrase} | {
        form
        for term in {analyse(phrase, kind) for kind in ("item", "place", "person")}
        for gender in genders(term)
        for declension in (DECLENSIONS if term.stems or term.adjectival else DECLENSIONS[:2])
        for case in CASES
        for form in spellings(term, case, declension, gender)
    }


def pattern(term: str) -> str:
    in_compound = rf"{any_of([term.replace(' ', '-')])}(?=-{_NOUN})"
    start = rf"(?:{WORD_START}|(?<=\bAnti-)|(?<=\bPro-)|(?<=\bEx-))"
    return rf"{start}(?:{any_of(all_forms(term))}{_END}|{in_compound})"


def dictionary_forms(phrases: Collection[str], ending: str) -> dict[str, str]:
    return group_forms(phrases, partial(_guesses, phrases, ending), all_forms)


def _guesses(phrases: Collection[str], ending: str, phrase: str) -> Iterator[str]:
    """Possible dictionary forms, likeliest first."""
    # A final s is a genitive only if the name is known to go without it: "Lins", but "Klaus".
    shorter = phrase[:-1] in phrases or (ending and re.search(ending, phrase[:-1]))
    if phrase.endswith("s") and shorter and not nouns.look_up(phrase.split()[-1]):
        yield from _guesses(phrases, "", phrase[:-1])
    words = phrase.split()
    for place, word in enumerate(words):
        for base in _bases(word):
            yield _nominative(" ".join([*words[:place], base, *words[place + 1 :]]), phrases)
        if not adjectives.split(word):
            break
    yield _nominative(phrase, phrases)


def _bases(word: str) -> Iterator[str]:
    """The listed nouns of which the word may be a genitive, a weak form or a plural."""
    noun = nouns.look_up(word) or nouns.look_up(word.removesuffix("n"))
    if noun and noun.gender == PLURAL:
        yield noun.plural
        yield noun.singular
    for ending in ("es", "s", "en", "n"):
        if word.endswith(ending) and nouns.look_up(base := word.removesuffix(ending)):
            yield base


def _nominative(phrase: str, phrases: Collection[str]) -> str:
    """The form with no article: "Weißes Haus" for "Weiße Haus"."""
    term = analyse(phrase, "item")
    if term.adjectival and not term.gender:
        # "Älteste" alone may be a woman's title, or a man's after "der".
        masculine = term.inflected(NOM, STRONG, MASCULINE)
        return (
            phrase
            if phrase == term.inflected(NOM, STRONG, FEMININE) and masculine not in phrases
            else masculine
        )
    return term.inflected(NOM, STRONG, term.gender) if term.gender else phrase
