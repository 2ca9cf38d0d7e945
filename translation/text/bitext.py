"""A text and its translation, as the arrays that alignment works on."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray
from opencc import OpenCC
from scipy.sparse import csr_array

from translation.text.checks import full_length
from translation.text.languages import HAN

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Runs = Integers
"""A row for each run of sentences: its start and its end."""
Beads = Integers
"""A row for each pair of runs that translate each other: the source's run, then the target's."""
Pair = tuple[str, str]
"""A word of the source and a word of the target that may translate it."""

# How a sentence ends, as bits.
PARAGRAPH, SPEECH, QUESTION, EXCLAMATION = 1, 2, 4, 8
ENDINGS = 16

LONGEST_RUN = 5  # Sentences on one side of a bead.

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
        # What lies between spaces recurs so often that it pays to analyse each such token once.
        counts, tokens = _count(map(str.split, sentences))
        token_words, vocabulary = _count(map(words_of, tokens))
        letters = counts @ np.array([full_length(token, language) for token in tokens], float)
        offsets = np.cumsum([0.0, *(letters + 2)])  # Even a row of stars takes up some room.
        endings = np.array([_ending(sentence) for sentence in sentences], np.int64)
        return cls(sentences, offsets, endings, flatten(counts @ token_words), vocabulary)

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def characters(self) -> list[str]:
        """The distinct Chinese characters."""
        return [word for word in self.vocabulary if len(word) == 1 and _HAN_RUN.match(word)]

    def lengths(self, runs: Runs) -> Floats:
        return self.offsets[runs[:, 1]] - self.offsets[runs[:, 0]]

    @cached_property
    def run_lengths(self) -> Floats:
        """The length of every run that a bead may hold, by [size of run - 1, end]."""
        return (self.offsets - self.offsets[run_starts(len(self))]).astype(np.float32)


def _count(rows: Iterable[Iterable[str]]) -> tuple[csr_array, dict[str, int]]:
    """How often each row holds each string, and the strings' columns."""
    places: dict[str, int] = defaultdict(count().__next__)
    columns, pointers = array("i"), array("i", [0])
    for row in rows:
        columns.extend(map(places.__getitem__, row))
        pointers.append(len(columns))
    entries = np.ones(len(columns), np.float32), np.asarray(columns), np.asarray(pointers)
    return csr_array(entries, shape=(len(pointers) - 1, len(places))), dict(places)


def flatten(counts: csr_array) -> csr_array:
    """Turn every count into 1, in place."""
    counts.data[:] = 1
    return counts


def run_starts(sentences: int) -> Integers:
    """Where each run starts, by [size of run - 1, end]."""
    return np.array([np.arange(sentences + 1) - size for size in range(1, LONGEST_RUN + 1)]).clip(0)


def simplifier(side: Side) -> dict[int, str]:
    """A table for `str.translate` that simplifies this side's traditional characters."""
    simple = OpenCC("t2s").convert(" ".join(side.characters)).split()
    return {ord(a): b for a, b in zip(side.characters, simple, strict=True) if a != b}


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
