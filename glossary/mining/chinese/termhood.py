"""How likely a string is to be a term, judged by the source alone, roughly as log-odds."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log

import rjieba

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.lexicon import NAME_TAGS, look_up
from glossary.mining.chinese.segmentation import Segmentation
from glossary.mining.script import is_han

_BASE = -4.5
_HOPELESS = -6.5
_SAMPLE = 40
_ACTS = frozenset("说道笑问听忙便叹喝皱点摇看心一冷沉连的也却见又")  # What follows a subject.
_TRUE_SURNAMES = morphemes.SURNAMES - set("向于连闻管")  # These are more often words.
_NUMERALS = frozenset("一二两三四五六七八九十百千几半")
# "The Eye of the Void", but not "among the crowd" or "after that".
_POSSESSIVE = re.compile("..{1,2}之[^上下中内外前后间时际处一类事意言话人极]")


class Termhood:
    """Scores strings by their parts, their rarity in the language and their neighbours."""

    def __init__(self, segmentation: Segmentation, bracketed: set[str]) -> None:
        self._segmentation = segmentation
        self._text = segmentation.text
        self._bracketed = bracketed
        self._characters = Counter(self._text)

    def of_all(self, offsets: Mapping[str, Sequence[int]]) -> dict[str, float]:
        """The termhood of each string, given where it occurs."""
        scores = {source: self._score(source, found) for source, found in offsets.items()}
        counts = {source: len(offsets[source]) for source, score in scores.items() if score > -1.5}
        return {
            source: score - 5
            if source not in self._bracketed
            and _has_stray_part(source, len(offsets[source]), counts)
            else score
            for source, score in scores.items()
            if score > _HOPELESS or look_up(source).tag in NAME_TAGS
        }

    def _score(self, source: str, offsets: Sequence[int]) -> float:
        count = len(offsets)
        shape = self._shape(source)
        # How much of its rarest character's use the string accounts for, from 0 to 2.
        cohesion = 2 * count / (min(map(self._characters.__getitem__, source)) + 2)
        if shape <= 0 and count < 4 and cohesion < 0.2:
            return _HOPELESS
        score = _BASE + min(log(count), 3.0) + shape + _novelty(source, count, cohesion)
        if score <= _HOPELESS:
            return score
        sample = offsets[:: 1 + count // _SAMPLE]
        whole = sum(self._segmentation.is_whole(at, source) for at in sample) / len(sample)
        before = [self._text[at - 1] for at in sample]
        after = [self._text[at + len(source)] for at in sample]
        subject = min(sum(map(_ACTS.__contains__, after)), len(before) - sum(map(is_han, before)))
        score += 2.5 * subject / (len(sample) + 1) - 4 * (1 - whole) ** 2
        return score - _dependence(before) - _dependence(after)

    def _shape(self, source: str) -> float:
        if source in morphemes.STOCK_TERMS or source in self._bracketed or "·" in source:
            return 5.0
        counted = source[0] in _NUMERALS and not morphemes.title_of(source) and (
            source[0] == "一" or source[1] in _NUMERALS or not morphemes.head_of(source)
        )  # fmt: skip
        return _pattern(source) + 0.7 * (source in self._segmentation.names) - 2 * counted


def _novelty(source: str, count: int, cohesion: float) -> float:
    """Whether the string is this book's own coinage, and not everyday language."""
    if source in morphemes.STOCK_TERMS:
        return 0.0
    entry = look_up(source)
    if not entry.frequency:
        compound = 1.5 * (len(source) > 3 and count > 3 and cohesion > 1)
        words = rjieba.cut(source, False)
        # A verb before a whole name is the sentence's, as in 来到青云山脉.
        first = look_up(words[0])
        verb = len(source) > 4 and len(words[0]) > 1 and first.tag == "v" and first.frequency > 2000
        return cohesion + compound - sum(map(_prose_penalty, words)) - 3 * verb
    # A dictionary word can be a name too, if the book uses it far more than the language does.
    commonness = max(0.0, log(entry.frequency / (8 * count)))
    return cohesion - 0.5 * commonness - (0.3 if entry.tag in NAME_TAGS else 2)


def _has_stray_part(source: str, count: int, terms: Mapping[str, int]) -> bool:
    """Whether a string is a far commoner term and whatever chanced to stand beside it."""
    for cut in range(1, len(source)):
        left, right = source[:cut], source[cut:]
        generic = right != "家" and (right in morphemes.HEADS or right in morphemes.TITLES)
        if terms.get(left, 0) >= 2 * count and not generic and right[0] != "·":
            return True
        if terms.get(right, 0) >= 2 * count and left not in _TRUE_SURNAMES and left[-1] != "·":
            return True
    return False


def _pattern(source: str) -> float:
    """What the string's parts say: a surname, a title, a generic head."""
    title, head = morphemes.title_of(source), morphemes.head_of(source)
    bare = morphemes.bare_name(source)
    if title and bare in morphemes.RANKS:
        return 4.0 if title in morphemes.STOCK_TERMS else 1.0
    if title and (bare in morphemes.SURNAMES or (title in morphemes.EPITHETS and len(bare) > 1)):
        return 3.0
    if head and len(bare) > 1:
        return -1.0 if head == "家" and bare not in morphemes.SURNAMES else 2.5
    if len(source) > 2 and source[-1] == "号" and not look_up(source).frequency:
        return 2.5  # A ship. This is no generic head, as translations leave it out.
    if _POSSESSIVE.fullmatch(source) and not look_up(source).frequency:
        return 2.5
    if morphemes.given_name(source) or morphemes.is_nickname(source):
        return 0.8 if len(source) == 2 and look_up(source).frequency > 30 else 2.0
    if morphemes.is_phonetic(source):
        return 1.0 + 0.7 * min(len(source) - 2, 2)
    return 1.5 if head and bare and not look_up(source).frequency else 0.0


@lru_cache(maxsize=1 << 16)
def _prose_penalty(word: str) -> float:
    """How strongly a word marks the string around it as a piece of ordinary prose."""
    entry = look_up(word)
    if word in morphemes.TITLES or word in morphemes.HEADS or word in morphemes.SURNAMES:
        return 0.0
    if len(word) == 1:
        return 1.0 if entry.frequency > 40_000 and word not in morphemes.RANKS else 0.0
    if entry.frequency < 300:
        return 0.0
    return 0.7 if entry.tag[0] == "n" else 2.0


def _dependence(neighbours: list[str]) -> float:
    """A penalty for a string that nearly always has the same character beside it."""
    if len(neighbours) == 1:
        return 0.0
    character = max(set(neighbours), key=neighbours.count)  # Ties never reach the threshold.
    if not is_han(character) or character in morphemes.GRAMMATICAL:
        return 0.0
    return 10 * max(0.0, neighbours.count(character) / len(neighbours) - 0.6)
