"""The words of the clause around a mention, as the dictionary reads them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from glossary.rewriting.mention import Mention
from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian.dictionary import CACHED_WORDS, NOMN, Reading, readings
from glossary.rewriting.russian.government import PREPOSITIONS

_UNLIKELY = 0.1  # Readings this much rarer than a word's likeliest are ignored.
_CONJUNCTIONS = word_set("а где если когда но пока поскольку хотя чем что чтобы")
_QUOTES = word_set('« » " “ ” „')


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    readings: tuple[Reading, ...]

    @property
    def lower(self) -> str:
        return self.text.lower()

    def read_as(self, *tags: str) -> list[Reading]:
        return [reading for reading in self.readings if reading.has(*tags)]

    def mostly(self, *tags: str) -> bool:
        return bool(self.readings) and self.readings[0].has(*tags)

    def is_among(self, lemmas: frozenset[str]) -> bool:
        return self.lower in lemmas or any(reading.lemma in lemmas for reading in self.readings)

    @property
    def is_name(self) -> bool:
        if not self.readings:
            return self.text[:1].isupper()
        return self.text[0].isupper() and any(reading.is_proper for reading in self.readings)

    @property
    def is_verb(self) -> bool:
        return self.mostly("VERB", "INFN", "GRND", "PRTS", "PRTF")

    @property
    def is_filler(self) -> bool:
        """An adverb or a particle, which neither takes a case nor gives one."""
        return self.mostly("ADVB", "PRCL") or self.lower in ("также", "тоже", "однако")

    def is_predicate_of(self, gender: str) -> bool:
        """Whether this is a verb or a short form that could have a subject of that gender."""
        return any(
            agrees(reading, gender) and not reading.has("1per", "2per", "impr")
            for reading in self.read_as("VERB", "PRTS", "ADJS")
        )


NOTHING = Word("", ())


def agrees(reading: Reading, gender: str) -> bool:
    if "plur" in (gender, reading.gender):
        return gender == reading.gender
    return not gender or reading.gender in ("", gender)


@lru_cache(maxsize=CACHED_WORDS)
def read(token: str) -> Word:
    options = readings(token) if token[0].isalpha() else ()
    if token.islower():
        options = tuple(r for r in options if not r.is_proper)
    if options and options[0].has("NOUN", "ADJF", "PRTF"):
        # Frequency tells parts of speech apart, but rules out neither a case nor "села" the verb.
        return Word(token, tuple(r for r in options if r.case or r.has("VERB")))
    return Word(token, tuple(r for r in options if r.score >= _UNLIKELY * options[0].score))


class Clause:
    """`left` and `right` run outwards from the mention; `near_*` stop at the clause's ends."""

    def __init__(self, mention: Mention) -> None:
        self.left = [read(token) for token in mention.left if token not in _QUOTES]
        self.right = [read(token) for token in mention.right if token not in _QUOTES]
        self.near_left = list(takewhile(_continues, self.left))
        self.near_right = list(takewhile(_continues, self.right))

    def before(self, place: int) -> Word:
        return self.left[place] if place < len(self.left) else NOTHING

    @property
    def next_word(self) -> Word:
        """The first word after the mention in its clause, adverbs and particles aside."""
        return next((word for word in self.near_right if not word.is_filler), NOTHING)

    @property
    def subject_follows(self) -> bool:
        """As in "Мэй обняла сестра", where the name before the verb is its object."""
        words = [word for word in self.near_right if not word.is_filler]
        return len(words) > 1 and words[0].mostly("tran") and _is_subject(words[1])

    def lacks_subject(self, gender: str, skip: int = 0) -> bool:
        """Whether the clause has a verb that a name of this gender, and nothing before it, fits.

        The `skip` words nearest before the mention are taken as part of it.
        """
        words = self.near_left[skip:]
        if not any(word.is_predicate_of(gender) for word in (*words, *self.near_right)):
            return False
        return not any(_is_subject(word) for word in words)


def _continues(word: Word) -> bool:
    return word.text[0].isalnum() and word.lower not in _CONJUNCTIONS


def _is_subject(word: Word) -> bool:
    if word.lower in ("которая", "который"):
        return True
    nominal = word.mostly("NOUN", "NPRO") and word.lower not in PREPOSITIONS
    return nominal and all(r.case == NOMN for r in word.read_as("NOUN", "NPRO"))
