"""What the words of one side say about a run of the other side's sentences."""

import numpy as np
from scipy.sparse import csr_array

from translation.text.bitext import Floats, Integers, Runs, Side

_USUAL_RELIABILITY = 0.6
_PRIOR_MENTIONS = 2  # The usual reliability counts for this many of a word's own mentions.
_PRIOR_LETTERS = 1000  # However short the text, one meeting of two words is a coincidence.
_ABSENCE_WEIGHT = 1.5  # Offsets the double counting of linked words that come together.


class Evidence:
    """A run of the `caller`'s sentences *calls for* the words that are linked to its own.

    A word of `side` is called for by its true counterpart as often as the word is reliable, and
    by any other run only by chance, which grows with the length of that run.
    """

    def __init__(
        self, caller: Side, side: Side, links: csr_array, calling: Runs, answering: Runs
    ) -> None:
        linked = np.flatnonzero(links.sum(axis=0))
        self._caller = caller
        self._calls = _flatten(caller.words @ links[:, linked])
        self._words = side.words[:, linked]
        chance = (self._calls.sum(axis=0) + 0.5) / (caller.offsets[-1] + _PRIOR_LETTERS)

        calls, words = _gather(self._calls, calling), _gather(self._words, answering)
        seen, called = words.sum(axis=0), (calls * words).sum(axis=0)
        usual_length = (caller.lengths(calling) @ words) / np.maximum(seen, 1)
        lucky = seen * -np.expm1(-chance * usual_length)
        reliability = (called - lucky + _USUAL_RELIABILITY * _PRIOR_MENTIONS) / (
            seen - lucky + _PRIOR_MENTIONS
        )
        self._chance = chance.astype(np.float32)
        self._reliability = reliability.clip(0.01, 0.9).astype(np.float32)
        self._uncalled = _ABSENCE_WEIGHT * np.log1p(-self._reliability)

    def score(self, ends: range, longest: int, sentences: range) -> Floats:
        """Log odds for each of `sentences`, by [size of run - 1, sentence, end of run]."""
        pointers, indices = _rows(self._words, sentences.start, sentences.stop)
        present = np.flatnonzero(np.bincount(indices))
        # The words that these sentences lack share one spare place after the others.
        place = np.full(len(self._chance), len(present), np.int32)
        place[present] = np.arange(len(present))
        words = csr_array(
            (np.ones(len(indices), np.float32), place[indices], pointers),
            shape=(len(sentences), len(present)),
        )
        chance, reliability, uncalled = (
            values[present] for values in (self._chance, self._reliability, self._uncalled)
        )
        pointers, indices = _rows(self._calls, max(0, ends.start - longest), ends.stop - 1)
        single = np.zeros((len(present) + 1, len(ends) + longest - 1), bool)
        callers = np.arange(max(0, longest - ends.start), single.shape[1])
        single[place[indices], np.repeat(callers, np.diff(pointers))] = True

        called = np.zeros((len(present), len(ends)), bool)
        scores = np.empty((longest, len(sentences), len(ends)), np.float32)
        for size in range(1, longest + 1):
            called |= single[:-1, longest - size : longest - size + len(ends)]
            places = np.flatnonzero(called)
            word, run = np.divmod(places, len(ends))
            lengths = self._caller.lengths_before(np.arange(ends.start, ends.stop), size)
            exposure = np.minimum(chance[word] * lengths[run], 30)
            gains = np.zeros(called.shape, np.float32)
            gains.ravel()[places] = (
                np.log1p(reliability[word] / np.expm1(exposure)) - uncalled[word]
            )
            scores[size - 1] = words @ gains
        scores += (words @ uncalled)[:, None]
        return scores


def _rows(words: csr_array, start: int, stop: int) -> tuple[Integers, Integers]:
    """The pointers and columns of some rows. Slicing the matrix is far slower."""
    pointers = words.indptr[start : stop + 1]
    return pointers - pointers[0], words.indices[pointers[0] : pointers[-1]]


def _gather(words: csr_array, runs: Runs) -> csr_array:
    """A row for each run, with the words of all its sentences."""
    sizes = runs[:, 1] - runs[:, 0]
    pointers = np.concatenate([[0], np.cumsum(sizes)])
    members = np.arange(pointers[-1]) + np.repeat(runs[:, 0] - pointers[:-1], sizes)
    shape = len(runs), words.shape[0]
    return _flatten(
        csr_array((np.ones(len(members), np.float32), members, pointers), shape) @ words
    )


def _flatten(counts: csr_array) -> csr_array:
    counts.data[:] = 1
    return counts
