"""How far a phrase accounts for a Chinese term, by sound and by meaning."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from glossary.mining.chinese.lexicon import look_up
from glossary.mining.chinese.morphemes import PHONETIC, bare_name, given_name, head_of, is_phonetic
from glossary.mining.equivalents.glosses import Morphemes, glosses_of
from glossary.mining.equivalents.romanisation import blur, spelt_until, whole_spellings
from glossary.mining.equivalents.transcription import likeness
from glossary.mining.languages import Language, fold

ECHO = 0.65
"""The likeness of sound that chance seldom reaches."""
CLEAR_ECHO = 0.78
"""The likeness of sound from which one meeting is enough."""

_SILENT = "之·"
_QUARTERS = "东西南北新上下"  # Translated, where the rest of a foreign place's name is transcribed.


class Resemblance(NamedTuple):
    """What a term and a phrase have in common. Shares run from 0 to 1."""

    name: float  # The share accounted for of the term less its title or generic head.
    generic: bool  # The term has a title or head, and it is accounted for.
    spare: int  # The number of words that account for nothing.
    sounded: bool  # Some word spells a part of the term.
    complete: bool
    spelt: bool  # The phrase is a romanisation of the whole term.
    echo: float  # How alike the two sound, as a misprint or as a foreign name.

    @property
    def echoes(self) -> bool:
        """Whether the two sound more alike than chance would have them."""
        return self.echo >= ECHO

    @property
    def is_unlike(self) -> bool:
        """Whether the two share at most a generic head, and not even a faint likeness of sound."""
        return not (self.name or self.echo >= 0.5)


@lru_cache(maxsize=1 << 17)
def resemblance(source: str, words: tuple[str, ...], language: Language) -> Resemblance:
    """Compare a term with the folded words of a phrase."""
    bare = len(bare_name(source)) or len(source)
    if spelt_until("".join(words), source, 0, language.code) == len(source):
        return Resemblance(1.0, bare < len(source), 0, True, complete=True, spelt=True, echo=1.0)
    covered = {index for index, character in enumerate(source) if character in _SILENT}
    telling = set(range(bare)) - covered
    spare, proper, reached, connected = 0, [], 0, False
    for place, word in enumerate(words, 1):
        # Syllables keep their order, except that a surname may come last.
        earliest = 0 if place == len(words) and given_name(source) else reached
        parts = [_spelt_by(word, source, earliest, covered, language)]
        if parts[0]:
            reached = max(parts[0]) + 1
        elif word in language.connectors:
            connected = True
            continue
        else:
            parts = [_located(part, source) for part in glosses_of(language).pieces(word)]
        found = set().union(*parts)
        # In "School of the Red Sky School", one of the two is not the term.
        spare += not all(parts) or (connected and found <= covered and max(found) >= bare)
        covered |= found
        if min(found, default=0) < bare:
            proper.append(word)
    generic = bare < len(source) and covered.issuperset(range(bare, len(source)))
    letters = "".join(words)
    if generic:  # The 峰 of 林峰 may be no head, but the last syllable of a misspelt name.
        echo = _echo(source[:bare], "".join(proper), language)
        echo = max(echo, _misprint(source, letters, language))
    else:
        echo = _echo(source, letters, language)
    if len(words) > 1 and 0 in covered and source[0] in _QUARTERS and may_be_foreign(source[1:]):
        echo = max(echo, _echo(source[1:], "".join(words[1:]), language))
    return Resemblance(
        name=len(covered & telling) / max(1, len(telling)),
        generic=generic,
        spare=spare,
        sounded=reached > 0,
        complete=len(covered) == len(source) and not spare,
        spelt=False,
        echo=echo,
    )


def is_romanisation(source: str, phrase: str, language: Language) -> bool:
    """Whether a phrase spells a term in any system, with one slip at most."""
    letters = "".join(filter(str.isalpha, fold(phrase)))
    spelt = spelt_until(letters, source, 0, language.code) == len(source)
    return spelt or _misprint(source, letters, language) > 0


def may_be_foreign(source: str) -> bool:
    """Whether a term looks like a transcription, or is a name that the dictionary has as one."""
    return is_phonetic(source) or source.isascii() or look_up(source).tag in {"nrt", "ns"}


def _spelt_by(
    word: str, source: str, earliest: int, covered: set[int], language: Language
) -> set[int]:
    """The characters of the term that one word spells, preferring those not yet covered."""
    spelt = (
        set(range(start, end))
        for start in range(earliest, len(source))
        if (end := spelt_until(word, source, start, language.code))
    )
    return min(spelt, key=lambda indices: len(indices & covered), default=set())


def _located(morphemes: Morphemes, source: str) -> set[int]:
    return {
        index
        for morpheme in morphemes
        if (start := source.find(morpheme)) >= 0
        for index in range(start, start + len(morpheme))
    }


def _echo(source: str, letters: str, language: Language) -> float:
    if len(source) < 2:
        return 0.0
    foreign = may_be_foreign(source)
    if len(source) == 2 and head_of(source) and not is_phonetic(source):
        foreign = False  # One syllable, as in 欧洲, sounds like too many words.
    # Any character can be used for its sound, but then the likeness has to be closer.
    chinese = given_name(source) and not look_up(source).frequency
    partly = len(source) > 2 and not chinese and len(set(source) - PHONETIC) == 1
    forms = {letters, language.stem(letters)} if language.adjective_endings else {letters}
    echo = max(likeness(source, form) for form in forms) if foreign or partly else 0.0
    if not foreign and echo < CLEAR_ECHO:
        echo = 0.0
    return max(echo, _misprint(source, letters, language))


def _misprint(source: str, letters: str, language: Language) -> float:
    """The echo of a romanisation with one letter wrong, or 0."""
    blurred = blur(letters, language)
    close = len(blurred) >= 5 and any(
        Levenshtein.distance(blurred, spelling, score_cutoff=1) <= 1
        for spelling in _spellings(source, language)
    )
    return 0.9 * close


@lru_cache(maxsize=1 << 14)
def _spellings(source: str, language: Language) -> tuple[str, ...]:
    return tuple({blur(spelling, language) for spelling in whole_spellings(source, language)})
