"""Which word of a sentence translates which: IBM Models 1 and 2, in both directions.

Model 2 has a fixed prior that favours the diagonal. In it, each direction learns only from the
links on which both agree, which keeps a rare word from collecting all the words around it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, pairwise

import numpy as np
import rjieba

from translation.agents.paragraphs import has_words
from translation.lab.hints import Hint
from translation.text.bitext import STEM_LENGTH, Floats, Integers

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]{2,})*")
_MOST_WORDS = 100  # A pair costs the product of its lengths, so a longer one is not aligned.
_BATCH_PAIRS = 8000  # Enough to learn from, and little to hold.
_MODEL_1_ROUNDS = 5
_TENSION = 3.0
_UNLINKED = 1e-4
_PRIOR_COUNT = 5.0
_SAME_SPELLING = 2.0
_SURE = 0.6

_Span = tuple[int, int]


def align_words(
    pairs: Sequence[tuple[str, str]], languages: tuple[str, str]
) -> Iterator[list[Hint]]:
    """For each pair, the source words that surely have a counterpart, in order."""
    batches = 1 + len(pairs) // _BATCH_PAIRS
    for start, end in pairwise(len(pairs) * n // batches for n in range(batches + 1)):
        sources, targets = ([pair[side] for pair in pairs[start:end]] for side in (0, 1))
        ours = [_words(text, languages[0]) for text in sources]
        theirs = [_words(text, languages[1]) for text in targets]
        stems: dict[str, int] = defaultdict(count().__next__)
        partners = _link(_Words(sources, ours, stems), _Words(targets, theirs, stems), len(stems))
        remaining = iter(partners.tolist())
        for text, source_spans, spans in zip(targets, ours, theirs, strict=True):
            links = [(span, n) for span in source_spans if (n := next(remaining)) >= 0]
            # German gives every noun a capital, so there a name's other words cannot be told.
            free = set() if languages[1] == "de" else {*range(len(spans))} - {n for _, n in links}
            yield [Hint(*span, _whole_name(text, spans, n, free)) for span, n in links]


def _words(text: str, language: str) -> list[_Span]:
    if language == "zh":
        edges = pairwise(accumulate(map(len, rjieba.cut(text)), initial=0))
        spans = [(start, end) for start, end in edges if has_words(text[start:end])]
    else:
        spans = [match.span() for match in _WORD.finditer(text)]
    return spans if len(spans) <= _MOST_WORDS else []


def _whole_name(text: str, spans: list[_Span], index: int, free: set[int]) -> str:
    """One Chinese word may be two of a name, as in "Lin Yuan"."""

    def are_one_name(left: int) -> bool:
        (a, b), (c, _) = spans[left : left + 2]
        return text[b:c] == " " and text[a].isupper() and text[c].isupper() and b - a > 1

    # The capital of a sentence's first word says nothing.
    first = index - (index > 1 and index - 1 in free and are_one_name(index - 1))
    last = index + (index + 1 in free and are_one_name(index))
    return text[spans[first][0] : spans[last][1]]


class _Words:
    """One side's words, end to end."""

    def __init__(self, texts: list[str], spans: list[list[_Span]], stems: dict[str, int]) -> None:
        words = (text[a:b] for text, found in zip(texts, spans, strict=True) for a, b in found)
        self.stems = np.array([stems[word.lower()[:STEM_LENGTH]] for word in words], np.int64)
        self.lengths = np.array([len(found) for found in spans], np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.sentences = np.repeat(np.arange(len(spans)), self.lengths)
        self.positions = np.arange(len(self.stems)) - self.starts[self.sentences]
        self.places = (self.positions + 0.5) / self.lengths[self.sentences]


def _link(ours: _Words, theirs: _Words, vocabulary: int) -> Integers:
    """For each source word, its counterpart's position in the translation, or -1."""
    # A cell for each source word and each word of its sentence's translation.
    widths = theirs.lengths[ours.sentences]
    rows = np.repeat(np.arange(len(widths)), widths)
    columns = (
        np.arange(len(rows)) + (theirs.starts[ours.sentences] - widths.cumsum() + widths)[rows]
    )
    keys = ours.stems[rows] * vocabulary + theirs.stems[columns]
    entries, cells = np.unique(keys, return_inverse=True)
    our_stems, their_stems = np.divmod(entries, vocabulary)
    diagonal = np.exp(-_TENSION * np.abs(ours.places[rows] - theirs.places[columns]))
    cognates = _SAME_SPELLING * (our_stems == their_stems)

    def reestimate(links: Floats, given: Integers, words: Integers, prior: Floats) -> Floats:
        counts = np.bincount(cells, links, len(entries)) + cognates
        return _shares(prior * _shares(counts, given, _PRIOR_COUNT)[cells], words)

    level = np.ones(len(rows))
    forwards, backwards = _shares(level, columns), _shares(level, rows)
    for _ in range(_MODEL_1_ROUNDS):
        forwards = reestimate(forwards, our_stems, columns, level)
        backwards = reestimate(backwards, their_stems, rows, level)
    agreed = forwards * backwards
    forwards = reestimate(agreed, our_stems, columns, diagonal)
    backwards = reestimate(agreed, their_stems, rows, diagonal)
    partners = np.full(len(widths), -1)
    sure = forwards * backwards > _SURE
    partners[rows[sure]] = theirs.positions[columns[sure]]
    return partners


def _shares(values: Floats, groups: Integers, rest: float = _UNLINKED) -> Floats:
    """Each value over the total of its group, in which `rest` is held back."""
    shares: Floats = values / (np.bincount(groups, values) + rest)[groups]
    return shares
