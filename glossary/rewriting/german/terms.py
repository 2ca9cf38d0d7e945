"""Takes a German term apart, and inflects it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from glossary.rewriting.german import adjectives, nouns
from glossary.rewriting.german.adjectives import DAT, GEN, NOM, STRONG
from glossary.rewriting.german.nouns import FEMININE, MASCULINE, NEUTER, PLURAL, SIBILANTS, Noun
from glossary.rewriting.patterns import word_set

_ARTICLES = {"der": MASCULINE, "die": FEMININE, "das": NEUTER}
_SEXES = {"male": MASCULINE, "female": FEMININE}
# "Frankreich" and "Hoffmann" end in common nouns, but take no article.
_PLACE_ENDINGS = word_set("burg dorf feld hafen land reich stadt stein")
# "Heidelberg" is a town and "der Drachenberg" a mountain: only its use tells which a word is.
_TOWN_ENDINGS = word_set(
    "arena aura bach berg brunnen brücke dao garten graben grund hain hang haus hof kamm kern "
    "liga markt mond moor ort rang rat ring see stern strom tal tor villa wald wasser"
)
_SURNAMES = word_set("graf herzog jäger kaiser könig krieger löwe richter ritter wolf")
_NAME_ENDINGS = {"place": _PLACE_ENDINGS, "": _PLACE_ENDINGS, "person": word_set("mann sohn")}
_EPITHET = re.compile(r" (?:der|die) \w+e$")  # "Karl der Große".
_COUNTRIES_WITH_ARTICLE = {
    country: gender
    for gender, countries in {
        MASCULINE: "Irak Iran Jemen Kongo Kosovo Libanon Sudan Vatikan",
        FEMININE: "Krim Mandschurei Mongolei Schweiz Slowakei Türkei Ukraine",
        PLURAL: "Niederlande Philippinen USA",
    }.items()
    for country in countries.split()
}


@dataclass(frozen=True)
class Term:
    """A term as front + adjective stems + head + back. Without a `noun`, the head is a name."""

    text: str
    stems: tuple[str, ...]
    head: str
    front: str = ""
    back: str = ""
    gender: str = ""
    noun: Noun | None = None
    adjectival: bool = False  # The head is the stem of an adjective: "Ältest".
    takes_article: bool = False
    understood: bool = True

    def inflected(self, case: str, declension: str, gender: str) -> str:
        """The form after a determiner, or with none. A `gender` of PLURAL asks for the plural."""
        if declension == STRONG and case == GEN and not self.takes_article and gender != PLURAL:
            name = self.head + "n" + self.back if self.head == "Herr" and self.back else self.text
            return name if name.endswith(SIBILANTS) else f"{name}s"
        ending = adjectives.ending(declension, gender, case)
        words = [stem + ending for stem in self.stems]
        if declension == STRONG and self._has_fixed_title and gender != PLURAL:
            return " ".join([*words, self.head + self.back])
        return " ".join([*words, self.front + self._head(case, ending, gender) + self.back])

    @property
    def _has_fixed_title(self) -> bool:
        """With no article, a title before a name keeps its form: "mit Prinz Yun"."""
        return bool(self.noun and self.back) and not self.takes_article and self.head != "Herr"

    def _head(self, case: str, ending: str, gender: str) -> str:
        if self.adjectival:
            return self.head + ending
        if gender == PLURAL:
            plural = self.noun.plural if self.noun else self.head
            takes_n = case == DAT and plural.endswith(("e", "er", "el"))
            return f"{plural}n" if takes_n else plural
        if self.noun:
            oblique = case == GEN or (self.noun.weak and case != NOM)
            return self.noun.genitive if oblique else self.head
        takes_s = case == GEN and self.takes_article and gender != FEMININE
        return f"{self.head}s" if takes_s and not self.head.endswith(SIBILANTS) else self.head


@lru_cache(maxsize=1 << 14)
def analyse(text: str, kind: str = "", sex: str = "", article: str = "") -> Term:
    words = text.split()
    personal = kind in ("person", "title")
    stems, endings = [], []
    while words[1:] and (parts := adjectives.split(words[0])) and not _is_title(words):
        stems.append(parts[0])
        endings.append(parts[1])
        words.pop(0)
    term = _headed(text, tuple(stems), words, personal)
    gender = term.gender or _gender_shown(endings, article) or _SEXES.get(sex, "")
    if term.adjectival:
        gender = _gender_shown([words[0][len(term.head) :]], article, _SEXES.get(sex, ""))
    if article == "die" and endings[:1] == ["en"]:
        gender = PLURAL
    titled = bool(term.back) and term.back[1].isupper() and _is_personal(term)
    if term.noun and not article and _is_proper(text, term.noun, kind):
        return Term(text, (), text, gender=_SEXES.get(sex, ""))
    common = term.noun or term.adjectival or (stems and not personal)
    takes_article = bool(article or text in _COUNTRIES_WITH_ARTICLE or (common and not titled))
    gender = gender or _COUNTRIES_WITH_ARTICLE.get(text, "")
    return replace(term, gender=gender, takes_article=takes_article)


def as_name(term: Term, kind: str) -> Term:
    """The term as a town's name or a surname, which take no article, if it can be read as one."""
    base = term.noun.base if term.noun and term.text.isalpha() else ""
    if kind in ("person", "") and term.text.lower() in _SURNAMES:
        return Term(term.text, (), term.text)
    is_town = kind in ("place", "") and base in _TOWN_ENDINGS and term.text.lower() != base
    return Term(term.text, (), term.text) if is_town else term


def _headed(text: str, stems: tuple[str, ...], words: list[str], personal: bool) -> Term:
    """Find the head: the first word ("Berg Tai"), else the last ("Qingyun Sekte")."""
    first, back = words[0], "".join(f" {word}" for word in words[1:])
    if parts := adjectives.split_noun(first):
        return Term(text, stems, parts[0], back=back, adjectival=True)
    if (noun := nouns.look_up(first)) and (noun.person or not personal):
        return Term(text, stems, first, back=back, gender=noun.gender, noun=noun)
    if re.match(r" (?:de[rs]|vo[nm]) ", back) and not personal:
        return Term(text, stems, first, back=back)
    front = "".join(f"{word} " for word in words[:-1])
    if front and not personal and (noun := nouns.look_up(words[-1])):
        # A word that looks like an adjective, but is not known as one, may need an ending.
        plain = not re.search(r"\w{3}e[rsn]? ", front)
        return Term(text, stems, words[-1], front, "", noun.gender, noun, understood=plain)
    return Term(text, stems, words[-1], front, understood=not _EPITHET.search(text))


def _is_title(words: list[str]) -> bool:
    """Whether the first word is the noun: "Ältester Zhang", "Heiliger des Schwertes"."""
    if words[1].islower():
        return not adjectives.split(words[1])
    is_noun = nouns.look_up(words[1]) or adjectives.split(words[1])
    return bool(adjectives.split_noun(words[0])) and not is_noun


def _is_personal(term: Term) -> bool:
    return term.adjectival or bool(term.noun and term.noun.person)


def _is_proper(text: str, noun: Noun, kind: str) -> bool:
    return noun.base in _NAME_ENDINGS.get(kind, ()) and text.isalpha() and text.lower() != noun.base


def _gender_shown(endings: list[str], article: str, sex: str = "") -> str:
    """The gender that a typed article or an adjective's ending gives away."""
    if article:
        return _ARTICLES[article]
    return {"er": MASCULINE, "es": NEUTER}.get(endings[0], sex) if endings else ""
