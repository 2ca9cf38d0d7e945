"""Finds what else in a Russian sentence depends on the name that is replaced."""

import re
from itertools import takewhile

from glossary.rewriting.patterns import word_set
from glossary.rewriting.renaming import is_respelling
from glossary.rewriting.russian.clause import Clause, Word
from glossary.rewriting.russian.dictionary import ACCS, GENT, LOCT, NOMN
from glossary.rewriting.russian.terms import Term

_MODIFIERS = ("ADJF", "PRTF", "NUMR")
_MASCULINE = word_set("он оно его него ему нему им ним нем нём")
_PRONOUNS = {
    "masc": _MASCULINE,
    "neut": _MASCULINE,
    "femn": word_set("она ее её нее неё ей ней ею нею"),
    "plur": word_set("они их них им ним ими ними"),
}
# One is "в секте" but "на горе", and comes "из секты" but "с горы".
_OPEN_PLACES = word_set(
    "арена архипелаг берег вершина гора земля континент материк озеро остров перевал пик планета "
    "плато площадь поле полуостров равнина река рынок скала терраса улица утёс холм хребет"
)
_VOWEL = re.compile("[аиоуыэ]")
_CLUSTERS = {"в": re.compile("[вф][^аеёиоуыэюя]"), "с": re.compile("[сзшж][^аеёиоуыэюяь]|щ")}
_PLAIN = {"о": "о", "об": "о", "в": "в", "во": "в", "с": "с", "со": "с"}


def euphonic(preposition: str, name: str) -> str:
    """The form of о, в or с that goes before the name: "об Анне", "во Франции", "со Стивом"."""
    plain, name = _PLAIN.get(preposition), name.lower().lstrip('«"')
    if not plain:
        return preposition
    if plain == "о":
        return "об" if _VOWEL.match(name) else "о"
    return f"{plain}о" if _CLUSTERS[plain].match(name) else plain


def place_preposition(preposition: str, case: str, old: Term, new: Term) -> str:
    """The preposition that the new place may need in place of the old one's."""
    if old.animate or old.head == new.head != "":
        return preposition
    if is_respelling(old.forms[NOMN], new.forms[NOMN]) and not old.head + new.head:
        return preposition
    was_open, is_open = old.head in _OPEN_PLACES, new.head in _OPEN_PLACES
    if is_open and not was_open:
        return {"в": "на", "во": "на", "из": "с"}.get(preposition, preposition)
    if not is_open and (was_open or (case == LOCT and not old.head)):
        swaps = {("на", LOCT): "в", ("на", ACCS): "в", ("с", GENT): "из", ("со", GENT): "из"}
        return swaps.get((preposition, case), preposition)
    return preposition


def dependent_word(clause: Clause, case: str, old: str, new: str) -> str:
    """A nearby word that agrees with gender `old` and would not agree with `new`."""
    if old == new or not old:
        return ""
    sentence = list(takewhile(lambda word: word.text not in ".!?…", clause.right))
    for word in (*clause.near_left, *sentence) if case == NOMN else ():
        if _shows(word, old, new, "VERB", "PRTS", "ADJS"):
            return word.text
    modifiers = (
        [clause.before(0)] if clause.before(0).lower not in ("его", "ее", "её", "их") else []
    )
    modifiers += [
        word
        for place, word in enumerate(sentence[:4])
        if sentence[0].text in ",(—–-" or (place < 2 and case == NOMN)
    ]
    for word in modifiers:
        if word.mostly(*_MODIFIERS) and _shows(word, old, new, *_MODIFIERS):
            return word.text
    changing = _PRONOUNS[old] - _PRONOUNS.get(new, frozenset())
    return next((word.text for word in clause.right if word.lower in changing), "")


def _shows(word: Word, old: str, new: str, *parts_of_speech: str) -> bool:
    genders = {reading.gender for reading in word.read_as(*parts_of_speech)}
    if "" in genders:  # A verb in the present tense shows only its number.
        return new == "plur"
    return old in genders and new not in genders
