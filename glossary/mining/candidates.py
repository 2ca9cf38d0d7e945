"""Strings of the source that may be terms, judged by the source alone."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from math import log

import rjieba
from ahocorasick_rs import AhoCorasick

from glossary.mining import morphemes
from glossary.mining.lexicon import NAME_TAGS, look_up
from glossary.mining.script import is_han
from translation.text.languages import HAN

_LONGEST = 8
_GRAMMATICAL = "".join(sorted(morphemes.GRAMMATICAL))
_STRETCH = re.compile(rf"(?:(?![{_GRAMMATICAL}])[{HAN}]){{2,}}")
_BRACKETED = re.compile(rf"[《【〖]([{HAN}]{{2,{_LONGEST}}})[》】〗]")
_PHONETIC = "".join(sorted(morphemes.PHONETIC))
_FOREIGN = re.compile(rf"[{_PHONETIC}]{{2,{_LONGEST}}}")
_FOREIGN_FULL_NAME = re.compile(
    rf"[{_PHONETIC}]{{1,{_LONGEST}}}(?:·[{_PHONETIC}]{{1,{_LONGEST}}})+"
)
_ACTS = re.compile("[说道笑问听忙便叹喝皱点摇看心一冷沉连的也却见又]")
_NUMERALS = frozenset("一二两三四五六七八九十百千几半")


def locate(sources: Iterable[str], text: str) -> dict[str, list[int]]:
    """Where each string occurs, overlaps included. Absent strings are left out."""
    patterns = [source for source in sources if source]
    found: dict[str, list[int]] = {}
    for index, start, _ in AhoCorasick(patterns).find_matches_as_indexes(text, overlapping=True):
        found.setdefault(patterns[index], []).append(start)
    return found


class Candidates:
    """Repeated strings, tagged names and bracketed titles, each with its *termhood*.

    Termhood is roughly the log-odds that the string is a term.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._characters = Counter(text)
        self._edges = bytearray(len(text) + 1)
        for edge in accumulate(map(len, rjieba.cut(text, False)), initial=0):
            self._edges[edge] = 1
        self._bracketed = set(_BRACKETED.findall(text))
        self._tagged = {word for word, tag in rjieba.tag(text) if tag in NAME_TAGS and word[1:]}
        foreign = {*_FOREIGN.findall(text), *_FOREIGN_FULL_NAME.findall(text)}
        self._repeated = _repeated_strings(text)
        strings = {*self._repeated, *self._bracketed, *foreign, *filter(is_han, self._tagged)}
        self.offsets = locate(sorted(filter(self._could_be_term, strings)), text)
        scores = {source: self._judge(source, at) for source, at in self.offsets.items()}
        self.termhood = {
            s: score - 5 * self._has_stray_part(s, scores) for s, score in scores.items()
        }

    def _has_stray_part(self, source: str, scores: dict[str, float]) -> bool:
        """Whether the string is a commoner name and whatever chanced to stand beside it."""
        least = 2 * len(self.offsets[source])
        for cut in range(1, len(source)):
            left, right = source[:cut], source[cut:]
            surname = left in morphemes.SURNAMES and left not in morphemes.GRAMMATICAL
            generic = right != "家" and (right in morphemes.HEADS or right in morphemes.TITLES)
            for name, excused in (
                (left, generic or right[0] == "·"),
                (right, surname or left[-1] == "·"),
            ):
                if not excused and scores.get(name, -9) > -1.5 and len(self.offsets[name]) >= least:
                    return source not in self._bracketed
        return False

    def _could_be_term(self, source: str) -> bool:
        if source in morphemes.STOCK_TERMS or source in self._bracketed:
            return True
        tag = look_up(source).tag
        if not tag and source[0] in "那这向和与于":
            return False
        if tag and tag not in NAME_TAGS and tag[0] != "n" and self._repeated.get(source, 0) < 3:
            return False
        return not morphemes.is_politely_named(source)

    def is_whole(self, offset: int, source: str) -> bool:
        """Whether an occurrence cuts no dictionary word in two."""
        return bool(self._edges[offset] and self._edges[offset + len(source)])

    def is_inside_word(self, offset: int, source: str) -> bool:
        """Whether an occurrence is only part of a longer dictionary word, or straddles two."""
        end = offset + len(source)
        if self._edges.find(1, offset + 1, end) < 0:
            return not self.is_whole(offset, source)
        return not self._edges[offset] and not self._edges[end]

    def _judge(self, source: str, offsets: list[int]) -> float:
        """The termhood of a string that occurs at these offsets."""
        count = len(offsets)
        sample = offsets[:: 1 + count // 40]
        whole = sum(self.is_whole(offset, source) for offset in sample) / len(sample)
        score = min(log(count), 3.0) - 4.5 - 4 * (1 - whole) ** 2
        score += self._shape(source) + self._novelty(source, count)
        before = Counter(self._text[offset - 1] for offset in sample)
        after = Counter(self._text[offset + len(source)] for offset in sample)
        if count > 1:
            score -= _dependence(before) + _dependence(after)
        acting = sum(n for character, n in after.items() if _ACTS.match(character))
        opening = sum(n for character, n in before.items() if not is_han(character))
        return score + 2.5 * min(acting, opening) / (len(sample) + 1)

    def _shape(self, source: str) -> float:
        """What the string's parts say: a surname, a title, a generic head."""
        if source in morphemes.STOCK_TERMS or source in self._bracketed or "·" in source:
            return 5.0
        title, head = morphemes.title_of(source), morphemes.head_of(source)
        bare = morphemes.bare_name(source)
        if title and bare in morphemes.RANKS:
            return 4.0 if title in morphemes.STOCK_TERMS else 1.0
        score = 0.0
        if title and (bare in morphemes.SURNAMES or (title in morphemes.EPITHETS and bare[1:])):
            score = 3.0
        elif head and len(bare) > 1:
            score = 2.5
        elif morphemes.given_name(source) or source[0] == "阿":
            score = 2.0
        elif morphemes.is_phonetic(source):
            score = 1.0 + 0.7 * min(len(source) - 2, 2)
        elif head and bare in morphemes.SURNAMES:
            score = 1.5
        counted = source[0] in _NUMERALS and (
            not head or source[1] in _NUMERALS or source[0] == "一"
        )
        return score + 0.7 * (source in self._tagged) - 2 * counted

    def _novelty(self, source: str, count: int) -> float:
        """Whether the string is this book's own coinage, and not everyday language."""
        if source in morphemes.STOCK_TERMS:
            return 0.0
        entry = look_up(source)
        cohesion = 2 * count / (min(map(self._characters.__getitem__, source)) + 2)
        if not entry.frequency:
            compound = 1.5 * (len(source) > 3 and count > 3 and cohesion > 1)
            return cohesion + compound - sum(map(_prose_penalty, rjieba.cut(source, False)))
        # A dictionary word can be a name too, if the book uses it far more than the language does.
        commonness = max(0.0, log(entry.frequency / (8 * count)))
        return cohesion - 0.5 * commonness - (0.3 if entry.tag in NAME_TAGS else 2)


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


def _dependence(neighbours: Counter[str]) -> float:
    """A penalty for a string that nearly always has the same character beside it."""
    character, count = neighbours.most_common(1)[0]
    if not is_han(character) or character in morphemes.GRAMMATICAL:
        return 0.0
    return 10 * max(0.0, count / neighbours.total() - 0.6)


def _repeated_strings(text: str) -> dict[str, int]:
    """Strings that occur twice or more, unless only ever within one longer string."""
    stretches = _STRETCH.findall(text)
    repeated: dict[str, int] = {}
    for size in range(2, _LONGEST + 2):
        counts = Counter(s[i : i + size] for s in stretches for i in range(len(s) - size + 1))
        level = {string: count for string, count in counts.items() if count > 1}
        for string, count in level.items():
            for part in (string[1:], string[:-1]):
                if repeated.get(part) == count and count > 2:
                    del repeated[part]
        if size <= _LONGEST:
            repeated |= level
        stretches = [s for s in stretches if len(s) > size]
    return repeated
