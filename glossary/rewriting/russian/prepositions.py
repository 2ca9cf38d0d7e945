"""Fits the preposition before a Russian name to the new name."""

import re

from glossary.rewriting.patterns import word_set
from glossary.rewriting.renaming import is_respelling
from glossary.rewriting.russian.dictionary import ACCS, GENT, LOCT, NOMN
from glossary.rewriting.russian.terms import Term

# One is "в секте" but "на горе", and comes "из секты" but "с горы".
_OPEN_PLACES = word_set(
    "арена архипелаг берег вершина гора континент материк озеро остров перевал пик планета "
    "плато площадь полуостров равнина река рынок скала терраса улица утёс холм хребет"
)
_EITHER_WAY = word_set("двор земля поле")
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
    if old.animate or old.head == new.head != "" or new.head in _EITHER_WAY:
        return preposition
    if is_respelling(old.forms[NOMN], new.forms[NOMN]) and not old.head + new.head:
        return preposition
    was_open, is_open = old.head in _OPEN_PLACES, new.head in _OPEN_PLACES
    if is_open and not was_open:
        return {"в": "на", "во": "на", "из": "с"}.get(preposition, preposition)
    if not is_open and (was_open or old.head in _EITHER_WAY or (case == LOCT and not old.head)):
        swaps = {("на", LOCT): "в", ("на", ACCS): "в", ("с", GENT): "из", ("со", GENT): "из"}
        return swaps.get((preposition, case), preposition)
    return preposition
