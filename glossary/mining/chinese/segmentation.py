"""Where the words of the source begin and end, as far as a dictionary can tell."""

from itertools import accumulate

import rjieba

from glossary.mining.chinese.lexicon import NAME_TAGS
from glossary.mining.chinese.morphemes import GRAMMATICAL, PHONETIC, is_phonetic
from glossary.mining.script import is_han

_ONLY_SOUNDS = PHONETIC - set("道让可比当拉提多本里内加明托扎切冷依生")  # These are also words.
_FUNCTION_TAGS = frozenset({"r", "c", "p", "u", "y"})


class Segmentation:
    """The word edges of a text. An unknown name falls apart into single characters."""

    def __init__(self, text: str) -> None:
        self.text = text
        words: list[str] = rjieba.cut(text, False)
        self._edges = bytearray(len(text) + 1)
        for edge in accumulate(map(len, words), initial=0):
            self._edges[edge] = 1
        tagged = set(rjieba.tag(text))
        self.names = {w for w, tag in tagged if tag in NAME_TAGS and len(w) > 1 and is_han(w)}
        grammar = GRAMMATICAL | {w for w, tag in tagged if tag in _FUNCTION_TAGS and len(w) > 1}
        breaks = {word: " " for word in set(words) if word in grammar or not is_han(word)}
        self.stretches = "".join([breaks.get(word, word) for word in words]).split()
        """What lies between punctuation and function words."""

    def is_whole(self, offset: int, source: str) -> bool:
        """Whether an occurrence cuts no dictionary word in two."""
        return bool(self._edges[offset] and self._edges[offset + len(source)])

    def is_inside_word(self, offset: int, source: str) -> bool:
        """Whether an occurrence is only part of a longer dictionary word, or straddles two."""
        end = offset + len(source)
        if self._edges.find(1, offset + 1, end) < 0:
            return not self.is_whole(offset, source)
        return not self._edges[offset] and not self._edges[end]

    def is_inside_name(self, offset: int, source: str) -> bool:
        """Whether an occurrence is only part of a longer transcription, like 迈克 in 迈克尔."""
        end = offset + len(source)
        return is_phonetic(source) and any(
            self.text[at] in _ONLY_SOUNDS
            and (self.is_whole(at, self.text[at]) or not self._edges[edge])
            for at, edge in ((offset - 1, offset), (end, end))
        )
