"""The forms a Russian term takes, and the way back from a form to the term."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache, partial
from itertools import islice, product

from glossary.rewriting.grouping import group_forms
from glossary.rewriting.patterns import WORD_END, WORD_START, any_of
from glossary.rewriting.russian import names, palladius
from glossary.rewriting.russian.dictionary import CACHED_WORDS, NOMN, declined, readings
from glossary.rewriting.russian.terms import Term, decline

_MOST_GUESSES = 24
_LONGEST_TERM = 8  # Words.


def split_article(rendering: str) -> tuple[str, str]:
    return "", rendering


def declensions(phrase: str, sex: str) -> tuple[Term, Term]:
    return decline(phrase, sex), decline(phrase, sex, loosely=True)


def all_forms(phrase: str) -> set[str]:
    """Every form that the phrase could take, whoever or whatever it names."""
    terms = [term for sex in ("masc", "femn", "") for term in declensions(phrase, sex)]
    return {
        form
        for term in terms
        for form in (*term.forms.values(), *term.plural.values(), term.counted)
        if form
    }


def pattern(term: str) -> str:
    return WORD_START + any_of(all_forms(term)) + WORD_END


def dictionary_forms(phrases: Collection[str], ending: str) -> dict[str, str]:
    return group_forms(phrases, partial(_ranked_guesses, ending), all_forms)


def _ranked_guesses(ending: str, phrase: str) -> list[str]:
    """The guesses with the likely ending first, unless the dictionary knows the name."""
    guesses = list(_guesses(phrase))
    if " " in phrase or any(reading.has("Geox", "Name") for reading in readings(phrase)):
        return guesses
    return sorted(guesses, key=lambda guess: not re.search(ending, guess))


def _guesses(phrase: str) -> Iterator[str]:
    """Possible dictionary forms, likeliest first."""
    words = phrase.split()
    if len(words) > _LONGEST_TERM:
        return
    chinese = palladius.is_full_name([*words[:-1], "И"])
    titled = len(words) > 1 and any(r.has("anim") for r in readings(words[0])[:1])
    options = [[word] if chinese else _nominatives(word) for word in words[:-1]]
    options.append(_nominatives(words[-1], given_name=chinese or titled))
    for place, word in enumerate(words[:-1]):
        known = readings(word)
        if known and known[0].has("NOUN") and not known[0].is_proper and not chinese:
            # What follows a common noun stays as it is, unless it is a person's name.
            options[place + 1 :] = [
                choices if known[0].has("anim") and _may_be_name(later) else [later]
                for later, choices in zip(words[place + 1 :], options[place + 1 :], strict=True)
            ]
            break
    yield from map(" ".join, islice(product(*options), _MOST_GUESSES))


def _may_be_name(word: str) -> bool:
    known = readings(word)
    return not known or known[0].is_proper or any(map(palladius.syllables, names.stems(word)))


@lru_cache(maxsize=CACHED_WORDS)
def _nominatives(word: str, *, given_name: bool = False) -> list[str]:
    own = palladius.syllables(word)
    if own == 1 or any(r.has("PREP", "CONJ", "ADVB") for r in readings(word)[:1]):
        return [word]
    known = [r for r in readings(word) if r.case]
    listed = [
        names.spelled_like(word, forms)[NOMN]
        for reading in known
        for gender in _genders(reading.gender, reading.has("NOUN"))
        if (forms := declined(reading, gender, False))
    ]
    stems = names.stems(word)
    chinese = [
        stem
        for stem in stems
        if palladius.syllables(stem) and stem.endswith(("н", "ь", "й", "эр")) and word[-1] != "и"
        if given_name or not (known or (own and word.endswith("на")))
        if palladius.syllables(stem) <= (own or len(word))
    ]
    if known and not known[0].is_proper and word.islower():
        return list(dict.fromkeys([*listed, word]))
    return list(dict.fromkeys([*chinese, *listed, word, *stems]))


def _genders(gender: str, is_noun: bool) -> list[str]:
    if gender != "plur":
        return [gender or "masc"]
    return ["plur", "masc"] if is_noun else ["plur", "masc", "femn", "neut"]
