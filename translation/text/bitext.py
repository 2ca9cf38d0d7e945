"""A text and its translation, as the arrays that alignment works on."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from translation.text.checks import full_length
from translation.text.languages import HAN

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Runs = Integers
"""A row for each run of sentences: its start and its end."""
Beads = Integers
"""A row for each pair of runs that translate each other: the source's run, then the target's."""

# How a sentence ends, as bits.
PARAGRAPH, SPEECH, QUESTION, EXCLAMATION = 1, 2, 4, 8
ENDINGS = 16

STEM_LENGTH = 5  # Crude, but it merges the inflected forms of a word in any of the languages.
_HAN_RUN = re.compile(f"[{HAN}]+")
_WORD = re.compile(r'([^\W\d_]+|\d+|[?!"])')
_QUOTE = re.compile('["“”„«»「」]')


@dataclass(frozen=True)
class Side:
    """One language's sentences, in order."""

    sentences: Sequence[str]
    offsets: Floats
    """The letters before each sentence, and then in all, counted as in the target language."""
    endings: Integers
    words: csr_array
    """A row for each sentence, with a 1 for each word that it holds."""
    vocabulary: dict[str, int]

    @classmethod
    def read(
        cls, sentences: Sequence[str], language: str, words_of: Callable[[str], Iterable[str]]
    ) -> "Side":
        vocabulary: dict[str, int] = defaultdict(count().__next__)
        columns, rows = array("i"), array("i", [0])
        for sentence in sentences:
            columns.extend(map(vocabulary.__getitem__, dict.fromkeys(words_of(sentence))))
            rows.append(len(columns))
        words = csr_array(
            (np.ones(len(columns), np.float32), np.asarray(columns), np.asarray(rows)),
            shape=(len(sentences), len(vocabulary)),
        )
        # Even a row of stars takes up some room.
        lengths = [2 + full_length(sentence, language) for sentence in sentences]
        endings = np.array([_ending(sentence) for sentence in sentences], np.int64)
        return cls(sentences, np.cumsum([0.0, *lengths]), endings, words, dict(vocabulary))

    def __len__(self) -> int:
        return len(self.sentences)

    def lengths(self, runs: Runs) -> Floats:
        return self.offsets[runs[:, 1]] - self.offsets[runs[:, 0]]

    def lengths_before(self, ends: Integers, size: int) -> Floats:
        """The lengths of the runs of `size` sentences that stop at each of `ends`."""
        return (self.offsets[ends] - self.offsets[np.maximum(ends - size, 0)]).astype(np.float32)


def target_words(text: str) -> list[str]:
    """Stems, numbers and the marks that translations keep."""
    text = _QUOTE.sub('"', unicodedata.normalize("NFKC", text).lower())
    return [word[:STEM_LENGTH] for word in _WORD.findall(text)]


def source_words(text: str) -> list[str]:
    """Characters and pairs of them stand in for Chinese words, so no dictionary is needed."""
    words = target_words(_HAN_RUN.sub(" ", text))
    for run in _HAN_RUN.findall(text):
        words += run
        words += map(add, run, run[1:])
    return words


def _ending(sentence: str) -> int:
    words = sentence.rstrip()
    tail = words[-2:]
    return (
        PARAGRAPH * ("\n" in sentence[len(words) :])
        + SPEECH * bool(_QUOTE.search(tail))
        + QUESTION * ("?" in tail or "？" in tail)
        + EXCLAMATION * ("!" in tail or "！" in tail)
    )
