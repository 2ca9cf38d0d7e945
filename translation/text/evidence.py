"""What the words of one side say about a run of the other side's sentences."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from translation.text.bitext import Floats, Integers, Runs, Side, flatten

_USUAL_RELIABILITY = 0.6
_PRIOR_MENTIONS = 2  # The usual reliability counts for this many of a word's own mentions.
_PRIOR_LETTERS = 1000  # However short the text, one meeting of two words is a coincidence.
_ABSENCE_WEIGHT = 1.2  # Offsets the double counting of linked words that come together.

Shape = tuple[int, int]  # How many sentences call, and how many answer.


class Evidence:
    """A run of the `caller`'s sentences *calls for* the words that are linked to its own.

    A word of `side` is called for by its true counterpart as often as the word is reliable, and
    by any other run only by chance, which grows with the length of that run.
    """

    def __init__(
        self, caller: Side, side: Side, links: csr_array, calling: Runs, answering: Runs
    ) -> None:
        linked = np.flatnonzero(links.sum(axis=0))
        self._lengths = caller.run_lengths
        self._calls = flatten(caller.words @ links[:, linked])
        held = side.words[:, linked]
        self._words = _split_repeats(held)
        chance = (self._calls.sum(axis=0) + 0.5) / (caller.offsets[-1] + _PRIOR_LETTERS)

        calls, words = _gather(self._calls, calling), _gather(held, answering)
        seen, called = words.sum(axis=0), (calls * words).sum(axis=0)
        usual_length = (caller.lengths(calling) @ words) / np.maximum(seen, 1)
        lucky = seen * -np.expm1(-chance * usual_length)
        reliability = (called - lucky + _USUAL_RELIABILITY * _PRIOR_MENTIONS) / (
            seen - lucky + _PRIOR_MENTIONS
        )
        self._chance = chance.astype(np.float32)
        self._reliability = reliability.clip(0.01, 0.9).astype(np.float32)
        self._uncalled = _ABSENCE_WEIGHT * np.log1p(-self._reliability)

    def score(self, shapes: Sequence[Shape], ends: range, stops: range) -> dict[Shape, Floats]:
        """Log odds for each shape, by [stop of the answering run, end of the calling run]."""
        longest, reach = map(max, zip(*shapes, strict=True))
        sentences = range(stops.start - reach, stops.stop - 1)
        odds: dict[Shape, Floats] = {}
        for size, scores in enumerate(self._score_sentences(ends, longest, sentences), 1):
            fresh, repeated = scores[0::2], scores[1::2]
            runs = fresh + repeated
            for count in range(1, 1 + max(m for k, m in shapes if k == size)):
                if count > 1:
                    # A name that two sentences share is no reason to take them both.
                    runs = runs[:-1] + fresh[count - 1 :]
                odds[size, count] = runs[-len(stops) :]
        return odds

    def _score_sentences(self, ends: range, longest: int, sentences: range) -> Iterator[Floats]:
        """For each size of calling run, log odds by [row of `_words`, end of run]."""
        pointers, indices = _rows(self._words, 2 * sentences.start, 2 * sentences.stop)
        present = np.flatnonzero(np.bincount(indices))
        # The words that these sentences lack share one spare place after the others.
        place = np.full(len(self._chance), len(present), np.int32)
        place[present] = np.arange(len(present))
        words = csr_array(
            (np.ones(len(indices), np.float32), place.take(indices), pointers),
            shape=(2 * len(sentences), len(present)),
        )
        chance, reliability, uncalled = (
            values[present] for values in (self._chance, self._reliability, self._uncalled)
        )
        pointers, indices = _rows(self._calls, ends.start - longest, ends.stop - 1)
        single = np.zeros((len(present) + 1, len(ends) + longest - 1), bool)
        single[place.take(indices), np.repeat(np.arange(single.shape[1]), np.diff(pointers))] = True

        silence = (words @ uncalled)[:, None]
        called = np.zeros((len(present), len(ends)), bool)
        gains = np.zeros(called.shape, np.float32)
        for size in range(1, longest + 1):
            called |= single[:-1, longest - size : longest - size + len(ends)]
            places = np.flatnonzero(called)
            word = places // len(ends)
            lengths = self._lengths[size - 1, ends.start :].take(places - word * len(ends))
            exposure = np.minimum(chance.take(word) * lengths, 30)
            surprise = np.log1p(reliability.take(word) / np.expm1(exposure))
            gains.ravel()[places] = surprise - uncalled.take(word)
            yield words @ gains + silence


def _split_repeats(words: csr_array) -> csr_array:
    """Two rows for each sentence: its fresh words, and those that the one before has too."""
    numbers = np.arange(words.shape[0])
    repeated = words * words[np.maximum(numbers - 1, 0)]
    both = csr_array(vstack([words - repeated, repeated]))
    return both[np.column_stack([numbers, numbers + len(numbers)]).ravel()]


def _rows(words: csr_array, start: int, stop: int) -> tuple[Integers, Integers]:
    """The pointers and columns of some rows, of which any before the first are empty.

    Slicing the matrix is far slower.
    """
    pointers = words.indptr.take(np.arange(start, stop + 1), mode="clip")
    return pointers - pointers[0], words.indices[pointers[0] : pointers[-1]]


def _gather(words: csr_array, runs: Runs) -> csr_array:
    """A row for each run, with the words of all its sentences."""
    sizes = runs[:, 1] - runs[:, 0]
    pointers = np.concatenate([[0], np.cumsum(sizes)])
    members = np.arange(pointers[-1]) + np.repeat(runs[:, 0] - pointers[:-1], sizes)
    shape = len(runs), words.shape[0]
    return flatten(csr_array((np.ones(len(members), np.float32), members, pointers), shape) @ words)
