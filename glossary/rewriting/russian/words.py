"""A word of a Russian sentence, with the readings that are likely there."""

from dataclasses import dataclass
from functools import lru_cache

from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian import names, palladius
from glossary.rewriting.russian.dictionary import (
    CACHED_WORDS,
    CASES,
    Reading,
    guessed_readings,
    readings,
)

ANY = frozenset(CASES)
POSSESSIVES = word_set("его ее её их")
_UNLIKELY = 0.1  # Readings this much rarer than a word's likeliest are ignored.
_FILLERS = word_set("бы ведь же лишь однако также тоже только")
# These look like adjectives, but more often stand alone.
_PRONOUNS = word_set("все всё всего всем всём всех тем то того том тому это этим этого этом этому")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    readings: tuple[Reading, ...]
    is_name: bool = False

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def lemma(self) -> str:
        return self.readings[0].lemma if self.readings else self.lower

    def read_as(self, *tags: str) -> list[Reading]:
        return [reading for reading in self.readings if reading.has(*tags)]

    def mostly(self, *tags: str) -> bool:
        return bool(self.readings) and self.readings[0].has(*tags)

    def is_among(self, lemmas: frozenset[str]) -> bool:
        return self.lower in lemmas or any(reading.lemma in lemmas for reading in self.readings)

    @property
    def is_verb(self) -> bool:
        return self.mostly("VERB", "INFN", "GRND", "PRTS", "PRTF")

    @property
    def is_noun(self) -> bool:
        return self.is_name or self.mostly("NOUN")

    @property
    def is_pronoun(self) -> bool:
        return self.mostly("NPRO") or self.lower in _PRONOUNS or self.lemma == "который"

    @property
    def is_filler(self) -> bool:
        """An adverb or a particle, which neither takes a case nor gives one."""
        return self.mostly("ADVB", "PRCL") or self.lower in _FILLERS

    @property
    def cases(self) -> frozenset[str]:
        """The cases that the word's ending allows."""
        if self.is_name and not self.readings:
            return names.cases_shown(self.text)
        return frozenset(reading.case for reading in self.readings if reading.case) or ANY

    def is_predicate_of(self, gender: str) -> bool:
        """Whether this is a verb or a short form that could have a subject of that gender."""
        return any(
            agrees(reading.gender, gender) and not reading.has("1per", "2per", "impr")
            for reading in self.read_as("VERB", "PRTS", "ADJS")
        )


NOTHING = Word("", ())


def agrees(one: str, other: str) -> bool:
    """Whether two genders go together. "" is any singular."""
    if "plur" in (one, other):
        return one == other
    return not (one and other) or one == other


@lru_cache(maxsize=CACHED_WORDS)
def read(token: str, *, opens_sentence: bool) -> Word:
    options = readings(token) if token[0].isalpha() else ()
    if token.islower():
        options = tuple(r for r in options or guessed_readings(token) if not r.is_proper)
    elif token[0].isupper():
        if not options or (not opens_sentence and _is_misread(token, options[0])):
            return Word(token, (), is_name=True)
        proper = tuple(r for r in options if r.is_proper and _is_one(r, options))
        if proper and (options[0].is_proper or not opens_sentence):
            return Word(token, proper, is_name=True)
    if options and options[0].has("NOUN", "ADJF", "PRTF"):
        # Frequency tells parts of speech apart, but rules out neither a case nor "села" the verb.
        return Word(token, tuple(r for r in options if r.case or r.has("VERB")))
    return Word(token, tuple(r for r in options if r.score >= _UNLIKELY * options[0].score))


def _is_one(reading: Reading, options: tuple[Reading, ...]) -> bool:
    """Whether the reading is of one bearer of the name: Сары is Sarah's, not several Sarahs."""
    return not reading.has("plur") or not any(r.is_proper and r.has("sing") for r in options)


def _is_misread(token: str, likeliest: Reading) -> bool:
    """The dictionary takes the name Линя for a fish, and Ли for a particle."""
    is_chinese = 1 in map(palladius.syllables, (token, likeliest.lemma))
    return token.istitle() and (is_chinese or not likeliest.has("NOUN", "ADJF", "PRTF", "NPRO"))
