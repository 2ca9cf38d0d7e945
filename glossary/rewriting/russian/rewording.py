"""Replaces a mention in a Russian sentence, keeping its case and number.

Every reading of the mention that its ending and its sentence allow is carried through to a
replacement. The edit is safe when they all arrive at the same words.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from glossary.rewriting.edits import Doubt, Edit
from glossary.rewriting.mention import Mention
from glossary.rewriting.renaming import Renaming
from glossary.rewriting.russian import prepositions, terms
from glossary.rewriting.russian.agreement import Agreement
from glossary.rewriting.russian.cases import CaseFinder
from glossary.rewriting.russian.clause import Clause
from glossary.rewriting.russian.dictionary import CASES, GENT, LOCATIVE, LOCT, NOMN, readings
from glossary.rewriting.russian.forms import declensions
from glossary.rewriting.russian.government import FEW, PREPOSITIONS
from glossary.rewriting.russian.roles import Roles
from glossary.rewriting.russian.terms import Term
from glossary.rewriting.russian.undeclined import cases_meant

_OPENS_A_TITLE = re.compile(r"[«„“](?:[А-ЯЁ]\w* )*$")  # Such a name need not decline.
_SEXES = {"male": "masc", "female": "femn"}
_OTHER_SEX = {"masc": "femn", "femn": "masc"}


class _Parse(NamedTuple):
    """One way to read the mention. `sex` is that of the new name, and "" for a thing."""

    sex: str
    term: Term
    case: str
    plural: bool


def reword(mention: Mention, renaming: Renaming) -> Edit | Doubt:
    clause = Clause(mention)
    sexes = _sexes(renaming)
    parses: list[_Parse] = []
    for sex in sexes:
        own = _parses(mention.surface, renaming.found, sex)
        if _SEXES.get(renaming.gender, sex) != sex and parses:
            # Only the new name suggests this sex, which says nothing of how the old one declines.
            own = [parse._replace(sex=sex) for parse in parses]
        elif sex and (renaming.gender in _SEXES or len(sexes) == 1):
            own = _as_other_sex(mention.surface, renaming.found, sex, clause, own) or own
        if sex == "femn" and (feminine := _with_feminine_ending(mention.surface, renaming.found)):
            own = own + feminine if terms.evident_sex(renaming.found) == "masc" else feminine
        parses += own
    reason = ""
    if not parses:
        reason = "The mention is not a form that this name is expected to take."
        parses = list(_in_any_case(renaming.found, sexes))
    parses = _in_context(parses, clause, mention)
    names = [_name(parse, renaming.wanted, mention.previous) for parse in parses]
    if len(set(names)) > 1 and not reason:
        one_case = len({(parse.case, parse.plural) for parse in parses}) == 1
        reason = (
            "The ending depends on the term's kind and gender. Check that they are set."
            if one_case
            else "The sentence does not show which case the name is in."
        )
    old, new = parses[0], terms.decline(renaming.wanted, parses[0].sex)
    preposition = mention.previous if mention.before[-1:].isspace() else ""
    moved = prepositions.place_preposition(preposition, old.case, old.term, new)
    if moved != preposition and renaming.kind in ("place", "sect", "realm", ""):
        reason = reason or f"The new name may need “{moved}” rather than “{preposition}”."
    else:
        moved = preposition
    moved = prepositions.euphonic(moved, names[0])
    lead = "" if moved == preposition else f"{moved} "
    edit = mention.replaced(names[0], renaming.found, words_before=bool(lead), lead=lead)
    reason = reason or _grammar_doubt(parses, renaming, clause)
    return Doubt(reason, edit) if reason else edit


def _sexes(renaming: Renaming) -> list[str]:
    """Whom the term may name: a man, a woman, or ("") a thing."""
    found, wanted, _, kind, gender = renaming
    if kind not in ("person", "title", "other", ""):
        return [""]
    if gender in _SEXES:
        return list(dict.fromkeys([_SEXES[gender], terms.evident_sex(wanted) or _SEXES[gender]]))
    thing = terms.decline(found, "")
    is_place = any(r.has("Geox") for r in readings(found)[:1])
    is_thing = thing.head and not thing.animate and not terms.evident_sex(found)
    if kind != "person" and (is_place or is_thing):
        return [""]
    if sex := terms.evident_sex(wanted) or terms.evident_sex(found):
        return [sex]
    return (
        ["masc", "femn"] if kind in ("person", "title") or thing.animate else ["masc", "femn", ""]
    )


def _parses(surface: str, found: str, sex: str) -> list[_Parse]:
    surface = _plain(surface)
    for term in declensions(found, sex):
        parses = [
            _Parse(sex, term, LOCT if case == LOCATIVE else case, plural)
            for plural, forms in ((False, term.forms), (True, term.plural))
            for case, form in forms.items()
            if _plain(form) == surface
        ]
        if not parses and _plain(term.counted) == surface:
            return [_Parse(sex, term, GENT, False)]
        if parses:
            # A named person or place is single, whatever else "Секты" or "мадам" could be.
            singular = [parse for parse in parses if not parse.plural]
            return singular if singular and _is_single(found, term) else parses
    return []


def _as_other_sex(
    surface: str, found: str, sex: str, clause: Clause, own: list[_Parse]
) -> list[_Parse]:
    """The parses of a mention whose ending or verb shows that the draft means the other sex."""
    parses = [parse._replace(sex=sex) for parse in _parses(surface, found, _OTHER_SEX[sex])]
    if not own or terms.evident_sex(found) == _OTHER_SEX[sex]:
        return parses
    subject = [parse for parse in parses if parse.case == NOMN]
    if not subject or clause.before(0).is_noun or clause.before(0).lower in {",", *PREPOSITIONS}:
        return []
    roles = Roles(clause, subject[0].term)
    shown = roles.is_subject and not roles.rivals and not roles.predicate.is_predicate_of(sex)
    return subject if shown and not roles.joint else []


def _with_feminine_ending(surface: str, found: str) -> list[_Parse]:
    """A draft may drift from Аделин to Аделина, whose forms look like those of a man's name."""
    if " " in found or _parses(surface, found, "femn"):
        return []
    name = f"{found}а"
    is_listed = any(reading.has("Name") and reading.gender == "femn" for reading in readings(name))
    return _parses(surface, name, "femn") if is_listed else []


def _is_single(found: str, term: Term) -> bool:
    return term.forms == term.plural or (not found.islower() and " " in found)


def _plain(phrase: str) -> str:
    return " ".join(phrase.lower().replace("ё", "е").split())


def _in_any_case(found: str, sexes: list[str]) -> Iterator[_Parse]:
    return (_Parse(s, terms.decline(found, s), case, False) for s in sexes for case in CASES)


def _as_meant(parses: list[_Parse], clause: Clause) -> Iterator[_Parse]:
    """The parses, in other cases where the draft may have left the name undeclined."""
    shown = {parse.case for parse in parses}
    for parse in parses:
        meant = cases_meant(clause, parse.term, shown) if NOMN in shown else shown
        if parse.case in meant:
            yield parse
        if parse.case == NOMN:
            yield from (parse._replace(case=case) for case in CASES if case in meant - shown)


def _in_context(parses: list[_Parse], clause: Clause, mention: Mention) -> list[_Parse]:
    """The parses that the sentence allows; all of them if it seems to allow none."""
    is_title = mention.is_heading or _OPENS_A_TITLE.search(mention.before[-40:])
    if not is_title and (meant := list(_as_meant(parses, clause))) != parses:
        parses = meant
        if any(parse.term.animate and parse.case == NOMN for parse in meant):
            # The ending and the sentence disagree. The sentence gives the guess.
            return sorted(meant, key=lambda parse: parse.case == NOMN)
    if len(parses) == 1:
        return parses
    by_ending = {parse.case for parse in parses}
    allowed = {
        sex: {NOMN} if mention.is_heading else CaseFinder(clause, term, by_ending).cases()
        for sex, term in {parse.sex: parse.term for parse in parses}.items()
    }
    parses = [parse for parse in parses if parse.case in allowed[parse.sex]] or parses
    # The first parse becomes the guess, and after a noun or a verb an oblique case is likelier.
    governed_word = clause.before(0).mostly("NOUN") or clause.before(0).is_verb
    return sorted(parses, key=lambda parse: governed_word and parse.case == NOMN)


def _name(parse: _Parse, wanted: str, previous: str) -> str:
    term = terms.decline(wanted, parse.sex)
    if previous in FEW and parse.case == GENT and not parse.plural and term.counted:
        return term.counted
    forms = term.plural if parse.plural and term.plural else term.forms
    return forms[LOCATIVE if parse.case == LOCT and previous in ("в", "во", "на") else parse.case]


def _grammar_doubt(parses: list[_Parse], renaming: Renaming, clause: Clause) -> str:
    for sex, old, case, plural in parses:
        new = terms.decline(renaming.wanted, sex)
        if not new.understood and case != NOMN:
            return "It is not certain which words of the new name decline."
        if (
            plural
            and not new.plural
            and new.gender != "plur"
            and new.forms[case] != new.forms[NOMN]
        ):
            return "The mention is plural, and the new name has no known plural."
        agreeing = replace(old, gender=_agreeing_gender(old))
        agreement = Agreement(clause, agreeing, case, _agreeing_gender(new))
        if not plural and (word := agreement.dependent_word()):
            return f"The gender or number changes, so “{word}” may have to change too."
    return ""


def _agreeing_gender(term: Term) -> str:
    """Words agree with a person's sex, but with the noun in a nickname such as "Белая Змея"."""
    nickname = term.head and " " in term.forms[NOMN] and term.gender != "masc"
    return term.gender if nickname or not term.sex else term.sex
