"""Which Chinese morphemes a target word can translate."""

from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

from glossary.mining.chinese.morphemes import HEADS, TITLES
from glossary.mining.findings import Kind
from glossary.mining.languages import Language, fold

Morphemes = frozenset[str]

_COLUMNS = {"en": 1, "de": 2, "ru": 3}
# 公会 is whatever 会 is.
_LONG_HEADS = [
    head
    for head, kind in HEADS.items()
    if len(head) > 1 and head[-1] in HEADS and kind in {Kind.sect, Kind.place}
]
_LONGEST_WORD = 40
_SHORTEST_IN_COMPOUND = 3


@cache
def glosses_of(language: Language) -> "Glosses":
    """The glosses of a language, loaded once."""
    return Glosses(language)


def _before_endings(stem: str) -> list[str]:
    """A gloss, and what an ending leaves of it: "blaz" in "blazing", "peonie" in "peonies"."""
    changed = {"e": "", "y": "ie"}.get(stem[-1])
    return [stem] if changed is None or len(stem) <= 4 else [stem, stem[:-1] + changed]


class Glosses:
    """Reads target words as glosses of morphemes, compounds ("Frostmoon") included."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._morphemes: dict[str, set[str]] = defaultdict(set)
        table = files(__package__).joinpath("glosses.txt").read_text(encoding="utf-8")
        for line in table.splitlines():
            if line and not line.startswith("#"):
                columns = line.split("|")
                for stem in map(fold, columns[_COLUMNS[language.code]].split()):
                    for form in _before_endings(stem):
                        self._morphemes[form].update(columns[0].split())
        for morphemes in self._morphemes.values():
            morphemes.update([head for head in _LONG_HEADS if head[-1] in morphemes])
        self._openings = {stem[:3] for stem in self._morphemes}
        self.pieces = lru_cache(maxsize=1 << 17)(self._pieces)
        self.is_title = lru_cache(maxsize=1 << 17)(self._is_title)
        self.parts = lru_cache(maxsize=1 << 17)(self._parts)

    def _parts(self, word: str) -> tuple[Morphemes, ...]:
        """For each part of a folded word, the morphemes that it may stand for."""
        if word[:3] not in self._openings and word[:2] not in self._morphemes:
            return ()
        if len(word) > _LONGEST_WORD or word in self._language.function_words:
            return ()
        if whole := self._simple(word):
            return (whole,)
        for cut in range(len(word) - _SHORTEST_IN_COMPOUND, _SHORTEST_IN_COMPOUND - 1, -1):
            if (first := self._simple(word[:cut])) and (rest := self.parts(word[cut:])):
                return (first, *rest)
        return ()

    def _pieces(self, word: str) -> tuple[Morphemes, ...]:
        """Like `parts`, with an empty set for what has no gloss: "veil" in "Mistveil"."""
        if parts := self.parts(word):
            return parts
        for size in range(min(len(word), _LONGEST_WORD) - _SHORTEST_IN_COMPOUND, 3, -1):
            if known := self.parts(word[:size]) or self.parts(word[-size:]):
                return (*known, frozenset())
        return (frozenset(),)

    def _simple(self, word: str) -> Morphemes:
        found: set[str] = set()
        for cut in range(max(2, len(word) - 7), len(word) + 1):
            if word[:cut] in self._morphemes and self._language.derivations.fullmatch(word, cut):
                found |= self._morphemes[word[:cut]]
        return frozenset(found)

    def _is_title(self, word: str) -> bool:
        """Whether a folded word can be a title or form of address."""
        parts = self.parts(word)
        return bool(parts) and not parts[-1].isdisjoint(TITLES)

    def is_head(self, word: str) -> bool:
        """Whether a folded word can be the generic noun of a name, like "sect"."""
        parts = self.parts(word)
        return bool(parts) and not parts[-1].isdisjoint(HEADS)
