"""Works out what a name can be to the verb of its clause, from the roles that other words fill."""

from functools import cached_property

from glossary.rewriting.russian import valency
from glossary.rewriting.russian.clause import DASHES, JOINERS, Clause
from glossary.rewriting.russian.conjuncts import conjunct
from glossary.rewriting.russian.dictionary import ABLT, ACCS, DATV, GENT, NOMN
from glossary.rewriting.russian.government import TOPICAL
from glossary.rewriting.russian.groups import Group, noun_groups
from glossary.rewriting.russian.terms import Term
from glossary.rewriting.russian.words import ANY, NOTHING, Word

_PREDICATES = (("VERB",), ("PRTS", "ADJS", "PRED"))
_RECEIVING = valency.DATIVE | valency.GIVING | valency.SENDING | valency.SPEECH
_NEVER_OF_PEOPLE = valency.DATIVE | valency.GIVING | valency.SPEECH | valency.LOOKING


class Roles:
    """The verb of a name that starts `place` words before the mention, and its other nouns."""

    def __init__(self, clause: Clause, term: Term, place: int = 0) -> None:
        self.term = term
        self.left, self.right, self.joint = conjunct(clause, place)
        self.earlier = clause.left[place + len(self.left) :]
        self.predicate = _predicate([*self.left[::-1], *self.right])
        self.leads = self.predicate not in self.left  # The name comes before the verb.
        self.groups_before = self._groups(self.left)
        self.groups = self.groups_before + self._groups(self.right)

    @property
    def is_negated(self) -> bool:
        return any(word.lower in ("не", "нет", "ни") for word in self.left + self.right)

    def _groups(self, words: list[Word]) -> list[Group]:
        verb = Word(self.predicate.text, tuple(self.predicate.read_as("VERB")))
        return list(noun_groups([verb if word is self.predicate else word for word in words]))

    def cases(self, by_ending: set[str]) -> set[str]:
        """The cases of the roles that are left for a name whose ending allows those given."""
        if NOMN in by_ending and self.is_subject:
            return {NOMN}
        objects = {case for verb in self.governors for case in self._object_cases(verb)}
        goes_on = self.inherits_subject and self.earlier[0].lower in JOINERS
        has_its_subject = goes_on and objects and not self.leads
        return objects | {NOMN} if self.may_be_subject and not has_its_subject else objects

    @cached_property
    def rivals(self) -> list[Group]:
        """The other groups that could be the subject."""
        return [group for group in self.groups if group.could_be_subject_of(self.predicate)]

    @cached_property
    def may_be_subject(self) -> bool:
        """Whether the verb agrees with the name, and nothing else must be its subject."""
        predicate = self.predicate
        if self.joint and predicate.is_predicate_of("plur"):
            return not any(group.cases == {NOMN} for group in self.rivals)
        fits = predicate.is_predicate_of(self.term.gender)
        return fits and not any(map(self._is_surely_subject, self.rivals))

    def _is_surely_subject(self, group: Group) -> bool:
        if self.predicate.is_among(valency.LINKING) and self.leads:
            return group in self.groups_before
        acts_first = group.is_person and group in self.groups_before and not self.leads
        no_object = not (self.predicate.mostly("tran") or group.counted or self._infinitives)
        return ACCS not in group.cases or acts_first or no_object

    @cached_property
    def is_subject(self) -> bool:
        """Whether the name leads the clause, or follows a verb that reports its speech."""
        if not self.may_be_subject:
            return False
        if not self.leads:
            may_be_told = self.term.animate and self.inherits_subject
            reports = self.predicate.is_among(valency.SPEECH | valency.OPINING) and not may_be_told
            return not self.rivals and (self._follows_dash or reports)
        if any(word.is_verb for word in self.left):
            return False
        if self.predicate.is_among(valency.DATIVE) and self.predicate.mostly("3per"):
            return False  # "Мэй нравится …" reads either way.
        fronted = self.rivals and self.predicate.is_among(valency.AFFECTING)
        return not (fronted or any(group in self.groups_before for group in self.rivals))

    @property
    def _follows_dash(self) -> bool:
        return bool(self.earlier) and self.earlier[0].text in DASHES

    @cached_property
    def inherits_subject(self) -> bool:
        """Whether an earlier verb of the sentence may share its subject with this one."""
        if self._follows_dash:
            return False
        genders = {reading.gender for reading in self.predicate.read_as("VERB")}
        return any(
            word.mostly("VERB") and word.is_predicate_of(gender)
            for word in self.earlier
            for gender in genders
        )

    @cached_property
    def governors(self) -> list[Word]:
        """The words whose object the name could be: the nearest before it, or those after it."""
        before = [word for word in self.left if self._governs(word)]
        if not before:
            return [word for word in self.right if self._governs(word)]
        verb = before[-1]
        is_modal = not verb.is_among(valency.GIVING | valency.DATIVE)
        return [verb, *self._infinitives[:1]] if is_modal and verb is self.predicate else [verb]

    @property
    def _infinitives(self) -> list[Word]:
        return [word for word in self.right if word.mostly("INFN")]

    def _governs(self, word: Word) -> bool:
        if word.mostly("PRTF") and word in self.right:
            return False
        return word is self.predicate or word.is_verb or word.mostly("ADJS", "PRED")

    def _object_cases(self, verb: Word) -> set[str]:
        if verb.is_among(valency.INSTRUMENTAL):
            return {ABLT}
        cases = {DATV} if self._lacks_receiver(verb) else set()
        if verb.is_among(valency.GENITIVE) and not self._infinitives:
            return cases | {GENT}
        if verb.mostly("pssv"):
            return cases | ({ABLT} if verb in self.left else {ABLT, DATV})
        if verb.is_among(valency.LINKING) and verb is self.governors[-1]:
            cases |= self._linked_cases(verb)
        barred = _NEVER_OF_PEOPLE if self.term.animate else valency.DATIVE
        if verb.is_among(barred) or not verb.mostly("tran"):
            return cases
        return self._after_transitive(verb, cases)

    def _after_transitive(self, verb: Word, receiver: set[str]) -> set[str]:
        adjacent = self.left[-1:] == [verb]
        if adjacent and verb.is_among(valency.TEACHING):
            return {ACCS}
        if not self._has_object(verb):
            is_sent = self.right and self.right[0].lower in ("в", "во", "на", "к", "за")
            return {ACCS} if is_sent else receiver | {ACCS}
        # Any verb may say for whom it is done: "отрубил Мэй голову".
        done = next(noun_groups(self.right), None)
        plain = done and done.is_argument and done.cases <= {NOMN, ACCS} and not done.counted
        return {DATV} if adjacent and plain and self.term.animate else receiver

    def _linked_cases(self, verb: Word) -> set[str]:
        """As in "Мэй было холодно", "это была Мэй", "она стала Мэй" and "не было Мэй"."""
        absent = {GENT} if self.is_negated and verb.mostly("neut") else set()
        if verb not in self.left:
            return absent | {DATV}
        return absent or ({NOMN} if verb.lemma == "быть" else {NOMN, ABLT})

    def _lacks_receiver(self, verb: Word) -> bool:
        return verb.is_among(_RECEIVING) and not any(
            group.is_argument and group.cases == {DATV} for group in self.groups
        )

    @property
    def wants_receiver(self) -> bool:
        """Whether the verb would be incomplete without the name: "Он оказал помощь …"."""
        verb = self.governors[0] if self.governors else NOTHING
        others = [group for group in self.groups if DATV in group.cases and group.is_person]
        given = verb.is_among(valency.GIVING) and not (others or self._infinitives)
        return given and self._lacks_receiver(verb) and verb in self.left

    def _has_object(self, verb: Word) -> bool:
        """Whether some other group than the subject is the verb's direct object."""
        groups = self.groups
        if verb in self.left and verb is not self.predicate:
            groups = self._groups([*self.left[self.left.index(verb) + 1 :], NOTHING, *self.right])
        cases = {ACCS, GENT} if self.is_negated else {ACCS}
        objects = [g for g in groups if g.is_argument and g.cases & cases and g.cases != ANY]
        subject = min(self.rivals, key=lambda group: ACCS in group.cases, default=None)
        objects = [group for group in objects if group != subject]
        return bool(objects) or any(group.preposition in TOPICAL for group in groups)


def _predicate(words: list[Word]) -> Word:
    for tags in _PREDICATES:
        if found := next((word for word in words if word.mostly(*tags)), None):
            return found
    # "села" is more often a noun, but a clause needs its verb.
    rare = (word for word in words if any(r.has("past") for r in word.read_as("VERB")))
    return next(rare, NOTHING)
