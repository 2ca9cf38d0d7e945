"""Gathers the words of a Russian clause into noun groups."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from glossary.rewriting.russian.dictionary import ACCS, GENT, NOMN
from glossary.rewriting.russian.government import PREPOSITIONS, TIMES
from glossary.rewriting.russian.words import ANY, NOTHING, POSSESSIVES, Word, agrees

_DIRECT = frozenset({NOMN, ACCS})


class Group(NamedTuple):
    """A noun or a pronoun with its adjectives, and the names and genitives that follow it."""

    head: Word
    cases: frozenset[str]
    preposition: str
    counted: bool

    @property
    def is_argument(self) -> bool:
        """Whether it can be a verb's subject or object, as "в зале" and "три дня" cannot."""
        return not (self.preposition or self.head.is_among(TIMES))

    @property
    def is_person(self) -> bool:
        return self.head.mostly("anim") or (self.head.is_name and not self.head.mostly("Geox"))

    def could_be_subject_of(self, predicate: Word) -> bool:
        if not self.is_argument or NOMN not in self.cases:
            return False
        if self.counted:
            return any(map(predicate.is_predicate_of, ("plur", "neut")))
        genders = {r.gender for r in self.head.readings if r.case == NOMN}
        if not genders or (self.head.is_name and self.is_person):
            genders.add("")  # The dictionary cannot know whether Уоррен is a man.
        shown = {r.gender for r in predicate.read_as("VERB", "PRTS", "ADJS")}
        return any(agrees(gender, other) for gender in genders for other in shown)


def noun_groups(words: Sequence[Word]) -> Iterator[Group]:
    preposition, cases, counted, trailing = "", ANY, False, NOTHING
    for word, following in pairwise([*words, NOTHING]):
        if word.lower in PREPOSITIONS:
            preposition, cases = word.lower, frozenset(PREPOSITIONS[word.lower])
            trailing = NOTHING
        elif word.text.isdigit() or word.mostly("NUMR"):
            cases, counted = cases & (word.cases & _DIRECT or word.cases) or cases, True
        elif _modifies(word, following):
            cases = cases if counted else cases & word.cases or cases
        elif word.is_noun or word.is_pronoun or word.lower in POSSESSIVES:
            cases = cases if counted else cases & word.cases or word.cases
            if not _belongs_to(trailing, word, cases, following):
                yield Group(word, cases, preposition, counted)
            preposition, cases, counted, trailing = "", ANY, False, word
        else:
            preposition, cases, counted, trailing = "", ANY, False, NOTHING


def _modifies(word: Word, following: Word) -> bool:
    if not (following.is_noun or following.mostly("ADJF", "PRTF", "NUMR")):
        return False
    if word.lower in POSSESSIVES:
        return True
    adjective = word.mostly("ADJF", "PRTF") or (word.is_pronoun and word.read_as("ADJF"))
    return bool(adjective and word.lemma != "который" and word.cases & following.cases)


def _belongs_to(noun: Word, word: Word, cases: frozenset[str], following: Word) -> bool:
    """Whether the word continues the group before it: "старик Ван", "меч старика"."""
    if not noun.is_noun or word.is_pronoun:
        return False
    if word.is_name and (noun.mostly("anim") or (noun.is_name and not noun.mostly("Geox"))):
        return True
    may_act = NOMN in cases and (following.is_verb or following.is_filler or following.is_name)
    return not may_act if word.is_name else GENT in cases
