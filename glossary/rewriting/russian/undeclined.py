"""Notices where a draft leaves a name in the nominative and its sentence calls for another case."""

from glossary.rewriting.russian import valency
from glossary.rewriting.russian.cases import CaseFinder
from glossary.rewriting.russian.clause import JOINERS, Clause
from glossary.rewriting.russian.dictionary import GENT, LOCT, NOMN, readings
from glossary.rewriting.russian.government import NAMING, OWNED, PREPOSITIONS
from glossary.rewriting.russian.roles import Roles
from glossary.rewriting.russian.terms import Term
from glossary.rewriting.russian.words import ANY, NOTHING


def cases_meant(clause: Clause, term: Term, shown: set[str]) -> set[str]:
    """The cases that a name may stand for, given those `shown` by an ending like the nominative."""
    preposition = clause.before(0).lower
    governed = set(PREPOSITIONS.get(preposition, ()))
    if governed and shown == {NOMN}:
        is_adverb = any(reading.has("ADVB") for reading in readings(preposition))
        return shown if is_adverb else governed  # "у Линь Юань"
    if LOCT in governed:
        # These look like accusatives: "вырос в Лоян", "в Лоян, Гусу и Мирене".
        stays = clause.before(1).is_among(valency.STAYING) or _list_ends_in_e(clause)
        return shown | {LOCT} if stays else shown
    return _of_person(clause, term) if term.animate and shown == {NOMN} else shown


def _list_ends_in_e(clause: Clause) -> bool:
    place = 0
    while clause.after(place).text == "," and clause.after(place + 1).is_name:
        place += 2
    last = clause.after(place + 1)
    return clause.after(place).lower in JOINERS and last.is_name and last.text.endswith("е")


def _of_person(clause: Clause, term: Term) -> set[str]:
    """The ending is seldom wrong, so the nominative stays possible unless the name is an owner."""
    place = 0
    while clause.before(place).is_name or (
        clause.before(place).lower in JOINERS and clause.before(place + 1).is_name
    ):
        place += 1
    word = clause.before(place)
    if word.is_among(NAMING):
        return {NOMN}
    cases = CaseFinder(clause, term, set(ANY)).cases()
    roles = Roles(clause, term, place)
    # After "президент страны", the name shares the case of the title.
    group = roles.groups_before[-1] if roles.groups_before else None
    if group and group.head == word and word.mostly("inan") and GENT in cases:
        may_own = group.is_argument or word.is_among(OWNED) or NOMN not in cases
        if may_own:  # "глаза Линь Юань"
            # "Теперь в опасности Линь Юань."
            is_verbless = roles.predicate is NOTHING and not roles.governors
            return cases | {NOMN} if place or is_verbless or roles.may_be_subject else cases
    return {NOMN} if place or clause.after(0).is_name or NOMN in cases else cases | {NOMN}
