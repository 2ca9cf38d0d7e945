"""Tells a mention's case from the words around it, where its own ending does not."""

from itertools import pairwise

from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian import government
from glossary.rewriting.russian.clause import NOTHING, Clause, Word, agrees
from glossary.rewriting.russian.dictionary import ABLT, ACCS, CASES, DATV, GENT, LOCT, NOMN
from glossary.rewriting.russian.government import LABELS, PREPOSITIONS, TITLES
from glossary.rewriting.russian.terms import Term

ANY = frozenset(CASES)
_SEXES = ("masc", "femn", "")
_POSSESSIVES = word_set("его ее её их")
# These look like adjectives, but more often stand alone.
_PRONOUNS = word_set("все всё всего всем тем то того том тому это этим этого этом этому")
_TIMES = word_set(
    "вечер воскресенье время вторник год день итог конец месяц миг момент начало неделя ночь "
    "понедельник пятница раз среда суббота утро час четверг"
)
_TAKING_OFF = word_set("брать взять сбить свести сводить снимать снять сорвать спросить требовать")
_RESTING_ON = word_set(
    "быть висеть держаться женатый жениться задержаться лежать надеть остановиться отразиться "
    "сказаться сосредоточить сосредоточиться"
)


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
        if word.lower in government.FEW:
            return {GENT}
        if word.lower in _POSSESSIVES and self._opens_phrase(place + 1):
            return self.cases(place + 1)
        if agreeing := self._adjective_cases(word):
            return agreeing & self.cases(place + 1) or agreeing
        if word.lower in ("и", "или", "либо", ",") and (listed := self._in_list(place)):
            return listed
        if word.is_name or word.mostly("NOUN"):
            return self._after_noun(place)
        return self._by_verb(place)

    def _opens_phrase(self, place: int) -> bool:
        return self.clause.before(place).lower in PREPOSITIONS

    def _adjective_cases(self, word: Word) -> set[str]:
        if not word.mostly("ADJF") or word.lower in _PRONOUNS | _POSSESSIVES:
            return set()
        if word.readings[0].lemma == "который":
            return set()
        other = "inan" if self.term.animate else "anim"
        adjectives = word.read_as("ADJF")
        return {r.case for r in adjectives if agrees(r, self.term.gender) and not r.has(other)}

    def _after_preposition(self, place: int) -> set[str]:
        preposition = self.clause.before(place).lower
        cases = set(PREPOSITIONS[preposition])
        if len(cases & self.by_ending) == 1:
            return cases
        words = self.clause.near_left[place + 1 :] + self.clause.near_right
        if preposition in ("с", "со") and self.term.animate:
            return cases if any(word.is_among(_TAKING_OFF) for word in words) else {ABLT}
        if preposition == "на" and self.term.animate:
            return cases if any(word.is_among(_RESTING_ON) for word in words) else {ACCS}
        if cases == {LOCT, ACCS} and not self.term.animate:
            return self._to_or_at(place)
        return cases

    def _to_or_at(self, place: int) -> set[str]:
        word, earlier = self.clause.before(place + 1), self.clause.near_left[place + 1 :]
        if word.is_verb and _is_motion(word):
            return {ACCS}
        may_move = any(map(_is_motion, earlier + self.clause.near_right)) or any(
            w.is_verb and w.mostly("perf") and not w.is_among(government.STAYING) for w in earlier
        )
        return {ACCS, LOCT} if may_move else {LOCT}

    def _in_list(self, place: int) -> set[str]:
        """The case of the name before "и" or a comma, unless a new clause may start there."""
        first = place + 1
        while self.clause.before(first).is_name:
            first += 1
        if first == place + 1:
            return set()
        following = self.clause.right[0].lower if self.clause.right else ""
        if self.clause.before(place).text == "," and following not in (",", "и", "или"):
            return set()
        own = {r.case for r in self.clause.before(place + 1).read_as("NOUN")} or ANY
        cases = own & self.cases(first)
        if cases and self.clause.next_word.is_predicate_of(self.term.gender):
            cases = cases | {NOMN}
        return set(cases)

    def _after_noun(self, place: int) -> set[str]:
        word = self.clause.before(place)
        if self.term.animate and (title := self._title_cases(place)):
            return title if word.is_among(TITLES) else title | {GENT} | self._beside_noun(place)
        if word.is_name:
            return self._after_name(place)
        if not self.term.animate and word.is_among(LABELS):
            if NOMN in self.by_ending:
                return {NOMN}
            # "в городе Москве" shares the noun's case, and "в школах Москвы" does not.
            shared = {r.case for r in word.readings if r.has("sing")} & self.cases(place + 1)
            return {GENT} | shared
        if word.is_among(_TIMES) and self.clause.next_word.is_predicate_of(self.term.gender):
            return {NOMN}
        return {GENT} | self._beside_noun(place) | self._distant_title(place)

    def _title_cases(self, place: int) -> set[str]:
        """The cases of a word for a person, which a name after it may share."""
        word = self.clause.before(place)
        if word.is_name and not word.is_among(TITLES):
            return set()
        own = {r.case for r in word.read_as("NOUN") if r.has("anim") and r.gender in _SEXES}
        if not own and word.is_among(TITLES):
            own = set(ANY)
        return own and (own & self.cases(place + 1) or own)

    def _after_name(self, place: int) -> set[str]:
        """After a given name, the same case. After a country, that of the title before it."""
        word = self.clause.before(place)
        if not self.term.animate:
            return set(ANY)
        if given := {r.case for r in word.read_as("Name") if agrees(r, self.term.gender)}:
            return given & self.cases(place + 1) or set(ANY)
        if not word.readings and word.text.endswith(("а", "я")) and GENT in self.by_ending:
            return self.cases(place + 1)
        return self._distant_title(place) or set(ANY) - {LOCT}

    def _distant_title(self, place: int) -> set[str]:
        """The cases of "президента" in "президента Южной Кореи …"."""
        while self.term.animate and _may_be_genitive(self.clause.before(place)):
            place += 1
            if cases := self._title_cases(place):
                return cases
        return set()

    def _beside_noun(self, place: int) -> set[str]:
        """The cases that the verb could give a name which does not belong to the noun before it."""
        clause, noun = self.clause, self.clause.before(place)
        cases = {NOMN} if clause.lacks_subject(self.term.gender, place) else set()
        start = place + 1
        while clause.before(start).mostly("ADJF"):
            start += 1
        is_object = clause.before(start).is_verb and any(r.case == ACCS for r in noun.readings)
        verb = next((word for word in clause.near_left[place:] if word.is_verb), NOTHING)
        if verb.readings:
            cases |= government.verb_cases(verb.readings[0], self.term.animate)
        if is_object or self._has_object(place):
            cases -= {ACCS}
        leads = any(r.case == NOMN for r in noun.readings)
        if not (verb.readings or leads) and clause.next_word.is_verb:
            cases |= government.verb_cases(clause.next_word.readings[0], self.term.animate)
        if any(government.takes_recipient(r) for r in noun.readings):
            cases |= {DATV}
        return cases

    def _has_object(self, place: int) -> bool:
        """Whether the nearest verb before this place is followed by its direct object."""
        for word, verb in pairwise(self.clause.near_left[place:]):
            if verb.is_verb:
                return any(r.case == ACCS for r in word.read_as("NOUN", "NPRO", "ADJF"))
        return False

    def _by_verb(self, place: int) -> set[str]:
        clause, gender = self.clause, self.term.gender
        while clause.before(place).is_filler:
            place += 1
        word = clause.before(place)
        if word.is_verb:
            return self._after_verb(place)
        if word.lower in ("нет", "чем", "как") or word.mostly("COMP", "PRED", "ADJS"):
            subject = clause.next_word.is_predicate_of(gender) and clause.next_word.is_verb
            return {NOMN} if subject else {GENT} if word.lower == "нет" else set(ANY)
        fits = NOMN in self.by_ending and clause.next_word.is_predicate_of(gender)
        if fits and clause.lacks_subject(gender, place):
            return set(ANY) - {LOCT} if clause.subject_follows else {NOMN}
        if not clause.near_left and self._is_fronted_object():
            return {ACCS}
        if not clause.near_left and (self._stands_alone() or self._opens_joint_subject()):
            return {NOMN}
        return set(ANY) - ({LOCT} if word.lower not in ("и", "или", ",") else set())

    def _is_fronted_object(self) -> bool:
        """As in "Линь Юаня охватил страх"."""
        verb = self.clause.next_word
        opens = self.clause.before(0).text in ("", ".", "!", "?") and NOMN not in self.by_ending
        return opens and verb.mostly("tran") and verb.is_verb

    def _stands_alone(self) -> bool:
        """As a heading, a call or the subject of a definition does."""
        opens = self.clause.before(0).text in ("", ".", "!", "?") or len(self.clause.left) == 1
        return opens and (not self.clause.right or self.clause.right[0].text in "!—–")

    def _opens_joint_subject(self) -> bool:
        """As in "Китай и Россия полагают"."""
        words = [word for word in self.clause.near_right if not word.is_filler]
        rest = next((word for word in words[1:] if not word.is_name), NOTHING)
        joined = len(words) > 2 and words[0].lower == "и" and words[1].is_name
        return joined and rest.is_predicate_of("plur")

    def _after_verb(self, place: int) -> set[str]:
        clause, word = self.clause, self.clause.before(place)
        verb = word.readings[0]
        objects = government.verb_cases(verb, self.term.animate)
        subject = word.is_predicate_of(self.term.gender) and clause.lacks_subject(self.term.gender)
        if word.is_among(government.LINKING):
            return {NOMN} if subject and not objects else {NOMN, ABLT, GENT} | objects
        if subject and self._reports_speech(place):
            return {NOMN}
        if subject:
            return {NOMN} | objects
        return objects or set(ANY) - {LOCT}

    def _reports_speech(self, place: int) -> bool:
        """In "…, — сказала Мэй" the name after the verb is the speaker."""
        place += 1
        while self.clause.before(place).is_filler:
            place += 1
        mark = self.clause.before(place).lower
        speaks = self.clause.before(place - 1).is_among(government.SPEECH)
        return mark in ("—", "–", "-") or (speaks and mark in (",", "как"))


def _is_motion(word: Word) -> bool:
    return any(government.MOTION.match(reading.lemma) for reading in word.readings)


def _may_be_genitive(word: Word) -> bool:
    return (word.is_name and not word.readings) or any(r.case == GENT for r in word.readings)
