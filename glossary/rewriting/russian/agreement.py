"""Finds the words of a Russian sentence that agree with a name in gender or number."""

from collections.abc import Iterator
from itertools import takewhile

from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian.clause import DASHES, JOINERS, Clause, segments
from glossary.rewriting.russian.dictionary import GENT, NOMN
from glossary.rewriting.russian.government import PREPOSITIONS
from glossary.rewriting.russian.groups import Group, noun_groups
from glossary.rewriting.russian.roles import Roles
from glossary.rewriting.russian.terms import MEN, WOMEN, Term
from glossary.rewriting.russian.words import ANY, NOTHING, POSSESSIVES, Word

_PREDICATES = ("VERB", "PRTS", "ADJS")
_MODIFIERS = ("ADJF", "PRTF", "NUMR")
_MASCULINE = word_set("он оно его него ему нему им ним нем нём")
_PRONOUNS = {
    "masc": _MASCULINE,
    "neut": _MASCULINE,
    "femn": word_set("она ее её нее неё ей ней ею нею"),
    "plur": word_set("они их них им ним ими ними"),
}
_TITLES = {"masc": MEN, "femn": WOMEN}


class Agreement:
    """What depends on the gender of a name in one case, when that gender becomes `new`."""

    def __init__(self, clause: Clause, term: Term, case: str, new: str) -> None:
        self.clause, self.term, self.case = clause, term, case
        self.old, self.new = term.gender, new

    def dependent_word(self) -> str:
        """A word that agrees with the old gender and would not agree with the new, if any."""
        if self.old in ("", self.new):
            return ""
        searches = (self._modifiers(), self._predicates(), self._pronouns())
        return next((word.text for search in searches for word in search), "")

    @property
    def _is_labelled(self) -> bool:
        """In "секта Цинъюнь пала" the verb agrees with the noun, whatever the name."""
        if self.case != NOMN or self.term.animate or not self.clause.before(0).mostly("NOUN"):
            return False
        return not Roles(self.clause, self.term).is_subject

    def _modifiers(self) -> Iterator[Word]:
        clause, before = self.clause, self.clause.before(0)
        is_title = self.term.animate and before.is_among(_TITLES.get(self.old, frozenset()))
        if is_title and self.case in before.cases:
            yield before
        if self._is_labelled:
            return
        candidates = [] if before.lower in POSSESSIVES else [before]
        if (before.is_noun and self.case != GENT) or before.mostly("ADVB"):
            # As in "не имеющая выхода к морю Боливия".
            words = takewhile(lambda word: not word.mostly("VERB"), clause.words_before()[::-1])
            candidates += [word for word in words if word.mostly("PRTF")]
        if clause.after(0).text in DASHES | {",", "("} or self.case == NOMN:
            rest = (w for w in clause.right[:4] if w.text.isalpha() and not w.is_filler)
            word = next((w for w in rest if w.lower not in PREPOSITIONS), NOTHING)
            if word.lemma != "который" and not self._has_own_noun(word):
                candidates.append(word)
        yield from (w for w in candidates if self._changes(w, _MODIFIERS, self.case))
        yield from self._relative_pronoun()

    def _has_own_noun(self, adjective: Word) -> bool:
        if not adjective.read_as("ADJF"):
            return False
        following = self.clause.after(self.clause.right.index(adjective) + 1)
        return following.mostly("NOUN") and bool(following.cases & adjective.cases)

    def _relative_pronoun(self) -> Iterator[Word]:
        if self.clause.after(0).text == ",":
            words = next(segments(self.clause.right[1:]))[:2]
            yield from (w for w in words if w.lemma == "который" and self._changes(w, _MODIFIERS))

    def _predicates(self) -> Iterator[Word]:
        """The name's own verb, and later ones that have no other subject."""
        if self.case != NOMN or self._is_labelled:
            return
        roles = Roles(self.clause, self.term)
        if roles.joint and roles.predicate.is_predicate_of("plur"):
            return
        own = [word for word in roles.left + roles.right if word.mostly(*_PREDICATES)]
        yield from (word for word in (roles.predicate, *own) if self._changes(word, _PREDICATES))
        for words in segments([_as_break(word) for word in self.clause.right]):
            for word in words:
                if word.mostly(*_PREDICATES) and self._changes(word, _PREDICATES):
                    if any(_acts(group, word) for group in noun_groups(words)):
                        return
                    yield word

    def _pronouns(self) -> Iterator[Word]:
        """Pronouns after the name for which the sentence offers nobody likelier."""
        changing = _PRONOUNS[self.old] - _PRONOUNS.get(self.new, frozenset())
        for place, word in enumerate(self.clause.right):
            if word.lower in changing and not self._means_another(word, self.clause.right[:place]):
                yield word

    def _means_another(self, pronoun: Word, between: list[Word]) -> bool:
        """A pronoun looks to a person before a thing, and to anything before a place of action."""
        if self.term.animate:
            return False
        leaves_clause = len(list(segments(between))) > 1
        if not (leaves_clause or pronoun.lower in POSSESSIVES or any(map(_is_joiner, between))):
            return True  # Within one clause, the name itself would be "себя".
        # A subject cannot be "его" in its own clause: that would be "свой".
        before = [w for w in self.clause.left if leaves_clause or w.cases != {NOMN}]
        rivals = between if self.case == NOMN else between + before
        is_scene = self.clause.before(0).lower in ("в", "во", "на")
        return any(
            (word.is_noun or word.mostly("NPRO")) and self._could_be_meant(word, is_scene)
            for word in rivals
        )

    def _could_be_meant(self, word: Word, even_a_thing: bool) -> bool:
        if not word.readings:
            return word.cases != ANY or self.old != "plur"
        return any(
            reading.gender == self.old and (even_a_thing or reading.has("anim", "3per"))
            for reading in word.readings
        )

    def _changes(self, word: Word, parts_of_speech: tuple[str, ...], case: str = "") -> bool:
        if parts_of_speech == _MODIFIERS and not word.mostly(*_MODIFIERS):
            return False
        readings = word.read_as(*parts_of_speech)
        genders = {r.gender for r in readings if case in ("", r.case) or r.has("NUMR")}
        if "" in genders:  # A verb in the present tense shows only its number.
            return self.new == "plur"
        return self.old in genders and self.new not in genders


def _acts(group: Group, verb: Word) -> bool:
    """Whether the group is surely the verb's subject, and so ends the name's run of verbs."""
    sure = group.cases == {NOMN} or not verb.mostly("tran")
    return sure and group.could_be_subject_of(verb)


def _as_break(word: Word) -> Word:
    return Word(",", ()) if _is_joiner(word) else word


def _is_joiner(word: Word) -> bool:
    return word.lower in JOINERS
