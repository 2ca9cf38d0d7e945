"""Declines a whole term: its head, the adjectives before it, and a person's names after it."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian import names, palladius
from glossary.rewriting.russian.dictionary import (
    CASES,
    GENT,
    LOCATIVE,
    NOMN,
    Forms,
    Reading,
    declined,
    guessed_readings,
    readings,
)

# Other masculine titles, such as "мастер", are borne by women too.
MEN = word_set(
    "брат братец господин граф дед дедушка дядя дядюшка император князь король лорд мистер "
    "отец принц сын сэр царь"
)
WOMEN = word_set(
    "бабушка барышня богиня госпожа дева девушка императрица княгиня королева леди мадам матушка "
    "мать мисс миссис наложница принцесса сестра сестрица старуха тетушка тётушка тетя тётя фея"
)
_PARTICLES = word_set("аль бен бин да де дель дер ди дю ибн ла ле фон эль")
_QUOTED = re.compile(r'([«"„“])(\w[^«»"„“”]*\w)([»"“”])')
_ADJECTIVE_ENDING = re.compile(r"\w{3}(?:[нвк](?:ый|ая|ое|ые)|ски[йе])$")


@dataclass(frozen=True)
class Term:
    """A term in each case. `head` is its common noun, if it has one."""

    forms: Forms
    gender: str
    animate: bool
    sex: str
    head: str = ""
    plural: Forms = field(default_factory=dict)
    understood: bool = True
    counted: str = ""  # After two, three or four: "три духовных камня".


@lru_cache(maxsize=1 << 14)
def decline(phrase: str, sex: str, *, loosely: bool = False) -> Term:
    """Decline the name of a man ("masc"), a woman ("femn") or a thing ("").

    `loosely` gives the other forms that translators write: "Линя Юаня", "в Тайшани".
    """
    if quoted := _QUOTED.fullmatch(phrase):
        inner = decline(quoted[2], sex, loosely=loosely)
        forms = {case: quoted[1] + form + quoted[3] for case, form in inner.forms.items()}
        return Term(
            forms, inner.gender, inner.animate, sex, inner.head, understood=inner.understood
        )
    words = phrase.split()
    adjectives, head = _analyse(phrase, bool(sex))
    front, rest = words[: len(adjectives)], words[len(adjectives) :]
    animate = bool(sex) or bool(head and head.has("anim"))
    if head:
        gender = head.gender or sex or "masc"
        parts = [_noun(rest[0], head, gender, animate), *_apposition(rest[1:], sex, head, loosely)]
    elif sex:
        gender, parts = sex, _personal_name(rest, sex, loosely)
    else:
        last, gender = names.thing(rest[-1], feminine=loosely)
        parts = [*map(names.unchanging, rest[:-1]), last]
    if adjectives and not (head and head.gender and not head.has("ms-f")):
        gender = adjectives[0].gender
    forms = _joined(_agreeing(front, adjectives, gender, animate) + parts)
    if forms[NOMN] != phrase or not (head or _is_name(rest, bool(adjectives))):
        return Term(names.unchanging(phrase), gender, animate, sex, understood=False)
    if not head:
        return Term(forms, gender, animate, sex)
    # The last word of "Глава Секты Линь" may name the sect, or the man.
    two_ways = sex and rest[2:] and _is_attribute(rest[1]) and not _is_attribute(rest[-1])
    term = Term(forms, gender, animate, sex, head.lemma, understood=not two_ways)
    if gender == "plur" or not declined(head, "plur", animate):
        return term
    modifiers = _agreeing(front, adjectives, "plur", animate)
    nouns = [_noun(rest[0], head, "plur", animate), *map(names.unchanging, rest[1:])]
    return replace(
        term, plural=_joined(modifiers + nouns), counted=_joined(modifiers + parts)[GENT]
    )


@lru_cache(maxsize=1 << 14)
def evident_sex(phrase: str) -> str:
    """The sex that a title, an adjective or a known given name shows, if any."""
    adjectives, head = _analyse(phrase, True)
    if head:
        return "masc" if head.lemma in MEN else "femn" if head.lemma in WOMEN else ""
    if adjectives:
        return adjectives[0].gender if adjectives[0].has("masc", "femn") else ""
    first = phrase.split()[0]
    given = [r for r in readings(first) if r.has("Name") and r.case == NOMN and r.has("sing")]
    sexes = {"" if r.has("ms-f") else r.gender for r in given}
    return sexes.pop() if len(sexes) == 1 and palladius.syllables(first) != 1 else ""


@lru_cache(maxsize=1 << 14)
def _analyse(phrase: str, personal: bool) -> tuple[tuple[Reading, ...], Reading | None]:
    """The leading adjectives, and the common noun after them if there is one."""
    words = phrase.split()
    adjectives: list[Reading] = []
    for word, following in pairwise(words):
        adjective = _adjective(word)
        if not adjective or (_is_attribute(following) and not _common_noun(following, False)):
            break
        adjectives.append(adjective)
    word, *rest = words[len(adjectives) :]
    # "Бессмертный Меча" and "Достопочтенный" are adjectives that serve as nouns.
    head = _common_noun(word, personal, alone=len(words) == 1, plural=_is_plural(adjectives))
    if head and personal and rest and not _is_attribute(rest[0]) and not adjectives:
        head = head if head.has("anim") else None
    return tuple(adjectives), head or _adjective(word)


def _is_plural(adjectives: list[Reading]) -> bool:
    return bool(adjectives) and adjectives[0].has("plur")


def _adjective(word: str) -> Reading | None:
    is_given_name = any(r.has("Name") and r.case == NOMN for r in readings(word))
    if is_given_name or palladius.syllables(word) == 1:
        return None
    options = readings(word) or (guessed_readings(word) if _ADJECTIVE_ENDING.search(word) else ())
    adjectives = [r for r in options if r.has("ADJF", "PRTF") and r.case == NOMN]
    return next((r for r in adjectives if not r.has("Fixd", "Poss") or r.lemma[-2:] == "ий"), None)


def _common_noun(
    word: str, personal: bool, *, alone: bool = False, plural: bool = False
) -> Reading | None:
    if palladius.syllables(word) == 1 and word[0].isupper():
        return None
    known = readings(word) or (readings(word.rpartition("-")[2]) and guessed_readings(word))
    nouns = [r for r in known if r.has("NOUN") and r.case == NOMN]
    if any(r.has("Name" if personal else "Geox") for r in nouns):
        return None
    if personal and alone and any(r.has("Surn") for r in nouns):
        return None
    common = [
        r for r in nouns if not r.is_proper and (readings(word) or word.split("-")[-1].islower())
    ]
    common.sort(key=lambda r: (r.has("plur") != plural, r.has("anim") != personal))
    if personal and alone and common and not common[0].has("anim", "femn", "neut"):
        return None
    return common[0] if common else None


def _is_attribute(word: str) -> bool:
    """Whether the word opens a part that never changes: "Король Демонов", "Дух из Лампы"."""
    if palladius.syllables(word) == 1 and word[0].isupper():
        return False
    options = readings(word)
    if any(r.case == NOMN and r.has("sing") and not r.has("Surn") for r in options):
        return False
    return any(r.has("PREP") or (r.case == GENT and not r.is_proper) for r in options)


def _is_name(words: list[str], modified: bool) -> bool:
    """False for ordinary words with no noun to head them, such as "Девять Небес"."""
    known = readings(words[0])
    if not known or palladius.syllables(words[0]) or (len(words) == 1 and not modified):
        return True
    return any(r.has("NOUN") and (r.case == NOMN or not modified) for r in known)


def _noun(word: str, head: Reading, gender: str, animate: bool) -> Forms:
    forms = declined(head, gender, animate)
    return names.spelled_like(word, forms) if forms else names.unchanging(word)


def _agreeing(
    words: list[str], adjectives: tuple[Reading, ...], gender: str, animate: bool
) -> list[Forms]:
    return [_noun(w, r, gender, animate) for w, r in zip(words, adjectives, strict=True)]


def _apposition(words: list[str], sex: str, head: Reading, loosely: bool) -> list[Forms]:
    """After a title a name declines ("Старейшины Чжана"); after a thing it does not."""
    if not words:
        return []
    surname = head.lemma in MEN and any(r.has("Surn") for r in readings(words[0]))
    if sex and (surname or not _is_attribute(words[0])):
        return _personal_name(words, sex, loosely)
    if len(words) == 1 and (adjective := _adjective(words[0])) and adjective.gender == head.gender:
        return [_noun(words[0], adjective, head.gender, False)]  # "Царство Небесное".
    if loosely and len(words) == 1 and not _is_attribute(words[0]):
        return [names.thing(words[0])[0]]
    return [names.unchanging(word) for word in words]


def _personal_name(words: list[str], sex: str, loosely: bool) -> list[Forms]:
    if palladius.is_full_name(words) and not loosely:
        return [*map(names.unchanging, words[:-1]), names.person(words[-1], sex, chinese=True)]
    parts: list[Forms] = []
    for place, word in enumerate(words):
        last = place == len(words) - 1
        if word.lower() in _PARTICLES and word.islower() and not last:
            parts.append(names.unchanging(word))
        elif place and _is_attribute(word) and not _may_be_surname(word, last):
            return parts + [names.unchanging(word) for word in words[place:]]
        elif (adjective := _adjective(word)) and adjective.has(sex):
            parts.append(_noun(word, adjective, sex, True))
        else:
            parts.append(names.person(word, sex, surname=last and not (loosely and not place)))
    return parts


def _may_be_surname(word: str, last: bool) -> bool:
    return word.endswith(("ов", "ев", "ин", "а", "я")) or (last and word.endswith("ой"))


def _joined(parts: list[Forms]) -> Forms:
    return {case: " ".join(part[case] for part in parts) for case in (*CASES, LOCATIVE)}
