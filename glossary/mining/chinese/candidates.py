"""Strings of the source that may be terms: repeated, tagged as names, or set in brackets."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from ahocorasick_rs import AhoCorasick

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.lexicon import is_ordinary, look_up
from glossary.mining.chinese.segmentation import Segmentation
from glossary.mining.chinese.termhood import Termhood
from glossary.mining.findings import Kind
from glossary.mining.languages import Language
from glossary.mining.script import is_han
from translation.text.languages import HAN

_LONGEST = 8
_POSSIBLE = -4.5
_LIKELY = -2.5
_EVERYDAY = 1000  # The dictionary frequency above which a word is hardly ever a name.
_RARE, _RARE_CHARACTER = 300, 5000
_SCENES = 3000  # Characters.

_BRACKETED = re.compile(rf"[《【〖]([{HAN}]{{2,{_LONGEST}}})[》】〗]")
_SOUNDS = f"[{''.join(sorted(morphemes.PHONETIC))}]{{1,{_LONGEST}}}"
_FOREIGN = re.compile(rf"{_SOUNDS}(?:·{_SOUNDS}){{0,4}}")


def locate(sources: Iterable[str], text: str) -> dict[str, list[int]]:
    """Where each string occurs, overlaps included. Absent strings are left out."""
    patterns = sorted(filter(None, sources))
    found: dict[str, list[int]] = {}
    for index, start, _ in AhoCorasick(patterns).find_matches_as_indexes(text, overlapping=True):
        found.setdefault(patterns[index], []).append(start)
    return found


class Candidates:
    """The possible terms of a text, each with its offsets and its termhood."""

    def __init__(self, text: str, ignored: Collection[str] = ()) -> None:
        self.ignored = frozenset(ignored)
        self.segmentation = Segmentation(text)
        bracketed = set(_BRACKETED.findall(text))
        foreign = {part for name in _FOREIGN.findall(text) for part in (name, *name.split("·"))}
        repeated = _repeated_strings(self.segmentation.stretches)
        strings = {*repeated, *foreign, *self.segmentation.names}
        likely = (source for source in strings if _could_be_term(source, repeated.get(source, 0)))
        self.offsets = locate({*likely, *bracketed, *morphemes.STOCK_TERMS} - self.ignored, text)
        self.termhood = Termhood(self.segmentation, bracketed).of_all(self.offsets)
        characters = self._lone_characters()
        self.offsets |= characters
        self.termhood |= dict.fromkeys(characters, _LIKELY)

    def _lone_characters(self) -> dict[str, list[int]]:
        """Rare nouns of one character that mostly stand outside other terms, and open clauses."""
        words, text = self.segmentation, self.segmentation.text
        entries = {character: look_up(character) for character in set(text)}
        rare = {c for c, e in entries.items() if "n" in e.tag and e.frequency < _RARE_CHARACTER}
        taken = {
            at
            for source, termhood in self.termhood.items()
            if termhood > _LIKELY
            for offset in self.offsets[source]
            for at in range(offset, offset + len(source))
        }
        found = {}
        for character, offsets in locate(rare - self.ignored, text).items():
            lone = [at for at in offsets if at not in taken and words.is_whole(at, character)]
            opening = sum(not is_han(text[at - 1]) for at in lone)
            if _recurs(lone) and 3 * opening >= len(lone) >= 0.4 * len(offsets):
                found[character] = lone
        return found

    def is_possible(self, source: str) -> bool:
        """Whether a translation could still prove the string a term."""
        return self.termhood.get(source, _POSSIBLE) > _POSSIBLE

    def prior(self, source: str, language: Language) -> float | None:
        """The log-odds that a capitalised phrase renders the string; None if not worth a try."""
        termhood, count = self.termhood[source], len(self.offsets[source])
        entry = look_up(source)
        if len(source) == 1:
            return termhood
        if source not in morphemes.STOCK_TERMS and not morphemes.bare_name(source):
            return None
        least = _POSSIBLE - 2 * (count > 3)
        if termhood < 0:  # Raised, it still ranks below the strings that need no such help.
            termhood = min(termhood + self._topicality(source), termhood / 10)
        if entry.tag in {"ns", "nt", "nrt"} and count > 1:
            termhood = max(termhood, -1.5)
        elif language.capitalises_nouns and not morphemes.is_phonetic(source):
            least = -1  # Any noun would pass for a name, so the source must speak for itself.
        elif is_ordinary(source) and entry.frequency > _EVERYDAY:
            least = _LIKELY
        return min(max(termhood - 1, -5), -0.5) if termhood >= least else None

    def _topicality(self, source: str) -> float:
        """What it adds that a rare string keeps coming up within a scene or two."""
        offsets, frequency = self.offsets[source], look_up(source).frequency
        if not self.is_possible(source) or frequency > _RARE or len(source) > 4:
            return 0.0
        if morphemes.is_phonetic(source):
            return 0.0  # Its sound will tell, and half of a name recurs as often as the whole.
        if not _recurs(offsets) or not self.segmentation.is_whole(offsets[0], source):
            return 0.0
        parts = (self.offsets[part] for _, part in morphemes.parts_of(source, self.offsets))
        if any(len(found) > 1.3 * len(offsets) for found in parts):
            return 0.0  # The book uses its words in other ways too.
        return 1.5 if frequency else 2.5

    def may_lack_capitals(self, source: str) -> bool:
        """Whether the source alone suggests a term strongly enough to do without a capital."""
        termhood = self.termhood.get(source, _POSSIBLE)
        if termhood < _LIKELY or len(self.offsets[source]) < 2:
            return False
        if source in morphemes.STOCK_TERMS or morphemes.title_of(source) in morphemes.STOCK_TERMS:
            return True
        if look_up(source).frequency >= 10 or morphemes.title_of(source):
            return False
        if head := morphemes.head_of(source):
            return morphemes.HEADS[head] in {Kind.item, Kind.technique, Kind.realm}
        return termhood > (-1.5 if len(source) > 2 and len(self.offsets[source]) > 2 else 0)


def _recurs(offsets: list[int]) -> bool:
    """Whether three of the offsets lie close together."""
    return any(last - first < _SCENES for first, last in zip(offsets, offsets[2:], strict=False))


def _could_be_term(source: str, count: int) -> bool:
    if len(source) < 2 or (count < 3 and is_ordinary(source) and look_up(source).tag[0] != "n"):
        return False
    if source[0] in morphemes.GRAMMATICAL and not look_up(source).frequency:
        return False
    return not morphemes.is_politely_named(source)


def _repeated_strings(stretches: list[str]) -> dict[str, int]:
    """Strings that occur twice or more, unless only ever within one longer string."""
    repeated: dict[str, int] = {}
    for size in range(2, _LONGEST + 2):
        stretches = [stretch for stretch in stretches if len(stretch) >= size]
        counts = Counter(s[i : i + size] for s in stretches for i in range(len(s) - size + 1))
        level = {string: count for string, count in counts.items() if count > 1}
        for string, count in level.items():
            for part in (string[1:], string[:-1]):
                if repeated.get(part) == count and count > 2:
                    del repeated[part]
        if size <= _LONGEST:
            repeated |= level
    return repeated
