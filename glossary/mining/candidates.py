"""Strings of the source that may be terms: repeated, tagged as names, or set in brackets."""

import re
from collections import Counter
from collections.abc import Iterable

from ahocorasick_rs import AhoCorasick

from glossary.mining import morphemes
from glossary.mining.lexicon import is_ordinary, look_up
from glossary.mining.segmentation import Segmentation
from glossary.mining.termhood import Termhood
from translation.text.languages import HAN

LONGEST = 8

_BRACKETED = re.compile(rf"[《【〖]([{HAN}]{{2,{LONGEST}}})[》】〗]")
_SOUNDS = f"[{''.join(sorted(morphemes.PHONETIC))}]{{1,{LONGEST}}}"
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

    def __init__(self, text: str) -> None:
        self.segmentation = Segmentation(text)
        bracketed = set(_BRACKETED.findall(text))
        foreign = {part for name in _FOREIGN.findall(text) for part in (name, *name.split("·"))}
        repeated = _repeated_strings(self.segmentation.stretches)
        strings = {*repeated, *foreign, *self.segmentation.names}
        likely = (source for source in strings if _could_be_term(source, repeated.get(source, 0)))
        self.offsets = locate({*likely, *bracketed, *morphemes.STOCK_TERMS}, text)
        self.termhood = Termhood(self.segmentation, bracketed).of_all(self.offsets)


def _could_be_term(source: str, count: int) -> bool:
    if len(source) < 2 or (count < 3 and is_ordinary(source) and look_up(source).tag[0] != "n"):
        return False
    if source[0] in morphemes.GRAMMATICAL and not look_up(source).frequency:
        return False
    return not morphemes.is_politely_named(source)


def _repeated_strings(stretches: list[str]) -> dict[str, int]:
    """Strings that occur twice or more, unless only ever within one longer string."""
    repeated: dict[str, int] = {}
    for size in range(2, LONGEST + 2):
        stretches = [stretch for stretch in stretches if len(stretch) >= size]
        counts = Counter(s[i : i + size] for s in stretches for i in range(len(s) - size + 1))
        level = {string: count for string, count in counts.items() if count > 1}
        for string, count in level.items():
            for part in (string[1:], string[:-1]):
                if repeated.get(part) == count and count > 2:
                    del repeated[part]
        if size <= LONGEST:
            repeated |= level
    return repeated
