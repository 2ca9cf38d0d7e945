"""Tells a mention's case from the words around it, where its own ending does not."""

from glossary.rewriting.russian import palladius, valency
from glossary.rewriting.russian.clause import DASHES, JOINERS, SUBORDINATORS, Clause
from glossary.rewriting.russian.dictionary import ABLT, ACCS, DATV, GENT, LOCT, NOMN
from glossary.rewriting.russian.government import (
    ADDRESSES,
    FEW,
    HAILS,
    LABELS,
    OWNED,
    PREPOSITIONS,
    RELATIVES,
    SHARING,
    TIMES,
    TITLES,
    TOPICAL,
)
from glossary.rewriting.russian.groups import Group
from glossary.rewriting.russian.roles import Roles
from glossary.rewriting.russian.terms import Term
from glossary.rewriting.russian.words import ANY, POSSESSIVES, Word, agrees

# For a person: the verbs that call for the rarer case, that case, and the usual one.
_RARER = {
    word: rule
    for words, rule in {
        "с со": (valency.OFF_SOMEONE, GENT, ABLT),
        "на": (valency.ON_SOMEONE, LOCT, ACCS),
        "в во": (valency.IN_SOMEONE, LOCT, ACCS),
    }.items()
    for word in words.split()
}


class CaseFinder:
    """Each method gives the cases that a name could have at a place, counted back from it."""

    def __init__(self, clause: Clause, term: Term, by_ending: set[str]) -> None:
        self.clause = clause
        self.term = term
        self.by_ending = by_ending

    def cases(self, place: int = 0) -> set[str]:
        word = self.clause.before(place)
        if word.lower in PREPOSITIONS:
            return self._after_preposition(place)
        if word.lower in FEW:
            return {GENT}
        if word.lower in POSSESSIVES and (place or self.clause.before(1).lower in PREPOSITIONS):
            return self.cases(place + 1)
        if self._agreeing_cases(word):
            return self._after_adjective(place)
        if word.lower in JOINERS | {","} and (listed := self._in_list(place)):
            return listed
        if word.is_noun:
            return self._after_noun(place)
        return self._by_verb(place)

    def _after_adjective(self, place: int) -> set[str]:
        word, joiner, earlier = (self.clause.before(place + step) for step in range(3))
        paired = joiner.lower in JOINERS and self._agreeing_cases(earlier)
        own = self._agreeing_cases(word)
        cases = own & self.cases(place + (2 if paired else 1)) or own
        # A participle may describe the name, or govern it: "убившего Мэй", "убитого Мэй".
        return cases | self._by_verb(place) if word.mostly("PRTF") else cases

    def _agreeing_cases(self, word: Word) -> set[str]:
        if not word.mostly("ADJF", "PRTF") or word.is_pronoun or word.lower in POSSESSIVES:
            return set()
        other = "inan" if self.term.animate else "anim"
        adjectives = [r for r in word.read_as("ADJF", "PRTF") if not r.has(other)]
        return {r.case for r in adjectives if agrees(r.gender, self.term.gender)}

    def _after_preposition(self, place: int) -> set[str]:
        preposition = self.clause.before(place).lower
        cases = set(PREPOSITIONS[preposition])
        if len(cases & self.by_ending) <= 1:
            return cases
        verbs = Roles(self.clause, self.term, place + 1).governors
        if preposition == "за":
            meanings = {ACCS: valency.FOR_SOMEONE, ABLT: valency.BEHIND_SOMEONE}
            return {c for c in cases if any(v.is_among(meanings[c]) for v in verbs)} or cases
        if self.term.animate and preposition in _RARER:
            lemmas, rare, usual = _RARER[preposition]
            return {rare, usual} if any(verb.is_among(lemmas) for verb in verbs) else {usual}
        return self._to_or_at(place, verbs) if LOCT in cases else cases

    def _to_or_at(self, place: int, verbs: list[Word]) -> set[str]:
        word, earlier = self.clause.before(place + 1), self.clause.words_before(place + 1)
        if word.is_verb and _is_motion(word):
            return {ACCS}
        may_move = any(map(_is_motion, earlier + verbs)) or any(
            verb.mostly("perf") and not verb.is_among(valency.STAYING)
            for verb in verbs
            if verb in earlier
        )
        return {ACCS, LOCT} if may_move else {LOCT}

    def _in_list(self, place: int) -> set[str]:
        """The case of the name before "и" or a comma, unless a new clause may start there."""
        clause, first = self.clause, place + 1
        while clause.before(first).is_name:
            first += 1
        if first == place + 1:
            return set()
        if clause.before(place).text == "," and not (place or self._list_goes_on):
            return set()
        own = clause.before(place + 1).cases
        cases = set(own & self.cases(first) or own)
        after = clause.words_after()
        if any(word.mostly("VERB") and word.is_predicate_of(self.term.gender) for word in after):
            cases |= {NOMN}
        return cases

    @property
    def _list_goes_on(self) -> bool:
        return self.clause.after(0).lower in JOINERS | {","} and self.clause.after(1).is_name

    def _after_noun(self, place: int) -> set[str]:
        word = self.clause.before(place)
        if self.term.animate and (title := self._title_cases(place)):
            is_surname = palladius.syllables(self.term.forms[NOMN]) == 1
            is_address = word.is_among(TITLES) or (is_surname and word.is_among(ADDRESSES))
            if is_address or self.clause.before(place + 1).lower in POSSESSIVES:
                return title
            owner = self._owner_or_other(place)
            return owner if word.is_among(RELATIVES) and word.cases != ANY else title | owner
        if word.is_name:
            return self._after_name(place)
        if not self.term.animate and word.is_among(LABELS):
            if NOMN in self.by_ending:
                return {NOMN}
            # "в городе Москве" shares the noun's case, and "в школах Москвы" does not.
            shared = {r.case for r in word.readings if r.has("sing")} & self.cases(place + 1)
            return {GENT} | (shared if word.is_among(SHARING) else set())
        cases = self._owner_or_other(place) | self._distant_title(place)
        # A name that owns the noun would show it. This one labels it: "пляж Бикон".
        return cases if self.term.animate or GENT in self.by_ending else cases | {NOMN}

    def _title_cases(self, place: int) -> set[str]:
        """The cases of a word for a person, which a name after it may share."""
        word = self.clause.before(place)
        if not word.is_among(TITLES) and (word.is_name or not word.mostly("anim")):
            return set()
        own = {r.case for r in word.read_as("anim") if r.gender != "plur" or self._list_goes_on}
        if word.is_among(TITLES) and not own:
            own = set(word.cases)
        return own and (own & self.cases(place + 1) or own)

    def _after_name(self, place: int) -> set[str]:
        """After a given name, the same case. After a country, that of the title before it."""
        word = self.clause.before(place)
        if word.text.isascii():
            return set(ANY)
        if not self.term.animate or word.mostly("Geox") or word.text.isupper():
            return self._distant_title(place) or self._owner_or_other(place) | {NOMN}
        own = self.by_ending & word.cases
        return (own & self.cases(place + 1) or own) | self._distant_title(place)

    def _distant_title(self, place: int) -> set[str]:
        """The cases of "президента" in "президента Южной Кореи …"."""
        while self.term.animate and _may_be_genitive(self.clause.before(place)):
            place += 1
            if cases := self._title_cases(place):
                return cases
        return set()

    def _owner_or_other(self, place: int) -> set[str]:
        """The name owns the noun before it, unless it has a role that nothing else fills."""
        noun, roles = self.clause.before(place), Roles(self.clause, self.term, place)
        last = roles.groups_before[-1] if roles.groups_before else None
        others = roles.cases(self.by_ending)
        if NOMN in self.by_ending and roles.is_subject and not roles.inherits_subject:
            return {NOMN}
        if last and not self._may_receive_after(last, roles):
            others -= {DATV}
        if noun.is_among(valency.RECEIVED) or (noun.is_among(HAILS) and not roles.governors):
            others |= {DATV}
        if noun.is_among(OWNED) or (roles.leads and last in roles.rivals):
            others &= {NOMN}  # An object seldom stands between the subject and its verb.
        is_object = last and last.head == noun and last.is_argument
        if is_object and roles.wants_receiver and DATV in self.by_ending:
            return {DATV}
        dated = noun.is_among(TIMES) and roles.leads and last and last.preposition
        return self._by_verb(place) if dated else others | {GENT}

    def _may_receive_after(self, group: Group, roles: Roles) -> bool:
        """A place is in the dative only right after an object, and nobody is after "о силе"."""
        if self.term.animate:
            return group.preposition not in TOPICAL
        fronted = roles.leads and roles.predicate.is_among(valency.DATIVE)
        return fronted or (group.is_argument and group not in roles.rivals)

    def _by_verb(self, place: int) -> set[str]:
        """The cases of a name that no preposition or noun governs, where the ending fits them."""
        word, roles = self.clause.before(place), Roles(self.clause, self.term, place)
        if word.mostly("COMP") and not roles.is_subject:
            return {GENT} | roles.cases(self.by_ending) - {NOMN, ABLT}
        if word.lower in ("чем", "как", "будто", "словно") and not roles.is_subject:
            return set(ANY) - {LOCT}
        if self._stands_apart(place, roles):
            return {NOMN}
        if (cases := roles.cases(self.by_ending)) & self.by_ending:
            return cases
        if not roles.governors:
            return set(ANY)  # A list, an apposition or a clause that leaves its verb out.
        may_own = roles.is_negated or word.read_as("NOUN", "ADJF", "PRTF")
        return {NOMN, DATV, ACCS, ABLT} | ({GENT} if may_own else set())

    def _stands_apart(self, place: int, roles: Roles) -> bool:
        """As a heading, a call or the subject of a clause with no verb does."""
        clause, word = self.clause, self.clause.before(place)
        opens = not word.text or (word.text in DASHES and not clause.before(place + 1).text)
        if opens and clause.after(0).text in DASHES | {"", ","}:
            return not roles.governors or (bool(word.text) and not clause.after(1).is_verb)
        if word.lower in SUBORDINATORS:
            return not roles.governors
        return word.text == "," and not clause.right and len(clause.left) < 4


def _is_motion(word: Word) -> bool:
    return any(valency.MOTION.match(reading.lemma) for reading in word.readings)


def _may_be_genitive(word: Word) -> bool:
    return (word.is_name and not word.readings) or any(r.case == GENT for r in word.readings)
