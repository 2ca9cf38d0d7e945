"""The target languages, and what text processing needs to know about each."""

from dataclasses import dataclass

# The Han characters, as the inside of a regular expression's character class.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    expansion: float
    """Letters that a full translation usually spends on one Chinese character."""
    abbreviations: frozenset[str]
    """Words, in lower case, whose full stop does not end a sentence."""


LANGUAGES: dict[str, Language] = {
    language.code: language
    for language in (
        Language(
            "en",
            "English",
            expansion=2.9,
            abbreviations=frozenset(
                {"mr", "mrs", "ms", "messrs", "dr", "prof", "st", "mt", "jr", "sr", "rev", "gen"}
                | {"col", "capt", "lt", "sgt", "gov", "sen", "rep", "vs", "viz", "cf", "approx"}
            ),
        ),
        Language(
            "de",
            "German",
            expansion=3.4,
            abbreviations=frozenset(
                {"hr", "fr", "frl", "mr", "mrs", "dr", "prof", "st", "nr", "bzw", "ca", "vgl"}
                | {"sog", "ggf", "evtl", "inkl", "mio", "mrd", "bd", "kap", "geb", "jr"}
            ),
        ),
        Language(
            "ru",
            "Russian",
            expansion=3.2,
            abbreviations=frozenset(
                {"ул", "св", "проф", "тов", "гл", "стр", "см", "англ", "кит", "букв", "прим"}
                | {"напр", "ок", "тыс", "пер"}
            ),
        ),
    )
}
