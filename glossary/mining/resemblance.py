"""How far a phrase accounts for a Chinese term, by sound and by meaning."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from glossary.mining.glosses import glosses_of
from glossary.mining.languages import Language
from glossary.mining.lexicon import look_up
from glossary.mining.morphemes import bare_name, is_phonetic
from glossary.mining.romanisation import spelt_until, whole_spellings
from glossary.mining.transcription import likeness

_SILENT = "之·"


class Resemblance(NamedTuple):
    """What a term and a phrase have in common. Shares run from 0 to 1."""

    name: float  # The share accounted for of the term less its title or generic head.
    generic: bool  # The term has a title or head, and it is accounted for.
    spare: int  # The number of words that account for nothing.
    complete: bool
    spelt: bool  # The phrase is a romanisation of the whole term.
    echo: float  # How alike the two sound, as a misprint or as a foreign name.


@lru_cache(maxsize=1 << 17)
def resemblance(source: str, words: tuple[str, ...], language: Language) -> Resemblance:
    """Compare a term with the folded words of a phrase."""
    bare = len(bare_name(source)) or len(source)
    if spelt_until("".join(words), source, 0, language.code) == len(source):
        return Resemblance(1.0, bare < len(source), 0, complete=True, spelt=True, echo=1.0)
    covered = {index for index, character in enumerate(source) if character in _SILENT}
    spare, proper = 0, []
    for word in words:
        found = _accounted_for(word, source, covered, language)
        covered |= found
        if found or word not in language.connectors:
            spare += not found
            if not found or min(found) < bare:
                proper.append(word)
    generic = bare < len(source) and covered.issuperset(range(bare, len(source)))
    complete = len(covered) == len(source) and not spare
    name = len(covered.intersection(range(bare))) / bare
    echo = _echo(
        source[:bare] if generic else source, "".join(proper if generic else words), language
    )
    return Resemblance(name, generic, spare, complete, spelt=False, echo=echo)


def _accounted_for(word: str, source: str, covered: set[int], language: Language) -> set[int]:
    """The characters of the term that one word spells or translates."""
    spelt = [
        set(range(start, end))
        for start in range(len(source))
        if (end := spelt_until(word, source, start, language.code))
    ]
    if spelt:
        return min(spelt, key=lambda indices: len(indices & covered))
    return {
        index
        for part in glosses_of(language).parts(word)
        for morpheme in part
        if (start := source.find(morpheme)) >= 0
        for index in range(start, start + len(morpheme))
    }


def _echo(source: str, letters: str, language: Language) -> float:
    if len(source) < 2:
        return 0.0
    foreign = is_phonetic(source) or look_up(source).tag in {"nrt", "ns"}
    echo = likeness(source, letters) if foreign else 0.0
    if len(letters) >= 5 and any(
        Levenshtein.distance(letters, spelling, score_cutoff=1) <= 1
        for spelling in _spellings(source, language)
    ):
        return max(echo, 0.9)
    return echo


@lru_cache(maxsize=1 << 14)
def _spellings(source: str, language: Language) -> tuple[str, ...]:
    return tuple(whole_spellings(source, language))
