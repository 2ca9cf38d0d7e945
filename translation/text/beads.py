"""The odds that a run of source sentences and a run of target sentences translate each other.

Such a pair of runs is a *bead*. Every score is the log of how much likelier the text is if the
bead is true than if its two halves are unrelated.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from translation.text.bitext import (
    ENDINGS,
    LONGEST_RUN,
    PARAGRAPH,
    Beads,
    Floats,
    Runs,
    Side,
    run_starts,
)
from translation.text.evidence import Evidence

# How many sentences a bead takes from each side, and how often, before anything is known.
_USUAL_SHAPES = {
    (1, 1): 0.70, (1, 2): 0.11, (2, 1): 0.07, (2, 2): 0.015, (1, 3): 0.025, (3, 1): 0.012,
    (2, 3): 0.004, (3, 2): 0.003, (1, 4): 0.006, (4, 1): 0.003, (1, 5): 0.002,
}  # fmt: skip
SHAPES = list(_USUAL_SHAPES)
_MIRRORED_SHAPES = [(theirs, ours) for ours, theirs in SHAPES]
MOST_SOURCE = max(ours for ours, _ in SHAPES)
MOST_TARGET = max(theirs for _, theirs in SHAPES)

_PRIOR_BEADS = 30  # The usual figures count for this many of the book's own beads.
_PRIOR_LETTERS = 300
# Lengths are compared by their square roots, whose spread is much the same at any length.
_USUAL_ERROR = 1.1
_USUAL_SPREAD = 2.5
_SPREAD_PER_MEAN_ERROR = 1.2
_DEGREES_OF_FREEDOM = 10
# Words are not independent witnesses, and characters and their pairs even less so.
_TARGET_WORD_WEIGHT = 0.4
_SOURCE_WORD_WEIGHT = 0.2


class BeadModel:
    """Scores beads by shape, length, ending and words, as learned from the `known` beads."""

    def __init__(
        self, source: Side, target: Side, links: csr_array, known: Beads, scale: float
    ) -> None:
        self.source, self.target = source, target
        ours, theirs = known[:, :2], known[:, 2:]
        self._shapes = _shape_odds(ours, theirs)

        our_lengths, their_lengths = source.lengths(ours), target.lengths(theirs)
        self.scale = _blend(their_lengths.sum(), our_lengths.sum(), scale, _PRIOR_LETTERS)
        """How long this translation is, against the usual length of one."""
        errors = np.abs(np.sqrt(their_lengths) - np.sqrt(self.scale * our_lengths))
        usual = _USUAL_ERROR * math.sqrt(self.scale)
        self._error = _blend(
            _SPREAD_PER_MEAN_ERROR * errors.sum(), len(errors), usual, _PRIOR_BEADS
        )
        self._expected_roots = np.sqrt(self.scale * source.run_lengths)
        self._roots = np.sqrt(target.run_lengths)

        self._endings = _ending_odds(source, target, known)
        self._our_runs = _joint_odds(source, ours)
        self._their_runs = _joint_odds(target, theirs) - _unrelated_length_odds(target)
        self._their_words = Evidence(source, target, links, ours, theirs)
        self._our_words = Evidence(target, source, csr_array(links.T), theirs, ours)

    def score(self, rows: range, columns: range) -> Floats:
        """The beads that end before each source row and target column, by [shape, row, column]."""
        i, j = slice(rows.start, rows.stop), slice(columns.start, columns.stop)
        theirs = self._their_words.score(SHAPES, rows, columns)
        ours = self._our_words.score(_MIRRORED_SHAPES, columns, rows)
        ending = self._endings[self.source.endings[np.array(rows) - 1]]
        ending = ending.take(self.target.endings[np.array(columns) - 1], axis=1)
        scores = np.empty((len(SHAPES), len(rows), len(columns)), np.float32)
        for score, (k, m), odds in zip(scores, SHAPES, self._shapes, strict=True):
            errors = self._roots[m - 1, j] - self._expected_roots[k - 1, i, None]
            np.add(_log_density(errors, self._error), ending, out=score)
            score += odds + self._our_runs[k - 1, i, None]
            score += self._their_runs[m - 1, j]
            score += _TARGET_WORD_WEIGHT * theirs[k, m].T
            score += _SOURCE_WORD_WEIGHT * ours[m, k]
        return scores


def _blend(total: float, count: float, usual: float, weight: float) -> float:
    """A mean that stays near `usual` until `count` outgrows `weight`."""
    return float((total + weight * usual) / (count + weight))


def _shape_odds(ours: Runs, theirs: Runs) -> list[float]:
    our_sizes, their_sizes = np.diff(ours), np.diff(theirs)
    return [
        math.log(
            _blend(np.sum((our_sizes == k) & (their_sizes == m)), len(ours), usual, _PRIOR_BEADS)
        )
        for (k, m), usual in _USUAL_SHAPES.items()
    ]


def _unrelated_length_odds(side: Side) -> Floats:
    """How likely each run's length is with no source to go by, by [size of run - 1, end]."""
    roots = np.sqrt(np.diff(side.offsets))
    spread = _blend(roots.std() * len(side), len(side), _USUAL_SPREAD, _PRIOR_BEADS / 3)
    sizes = np.arange(1, LONGEST_RUN + 1)[:, None]
    usual = np.sqrt(sizes * np.mean(roots**2) - roots.var(), dtype=np.float32)
    return _log_density(np.sqrt(side.run_lengths) - usual, spread)


def _log_density(errors: Floats, spread: float) -> Floats:
    """Student's t, less its constant: a free translation is unusual, not impossible."""
    tail = np.log(1 + errors * errors / (_DEGREES_OF_FREEDOM * spread**2))
    return -(_DEGREES_OF_FREEDOM + 1) / 2 * tail - math.log(spread)


def _ending_odds(source: Side, target: Side, known: Beads) -> Floats:
    """Paragraphs, speeches and questions tend to end together on the two sides."""
    unrelated = np.outer(_ending_shares(source), _ending_shares(target))
    differences = np.arange(ENDINGS)[:, None] ^ np.arange(ENDINGS)
    usual = np.where(differences & PARAGRAPH, 0.15, 1) * np.where(differences & ~PARAGRAPH, 0.4, 1)
    counts = np.zeros_like(unrelated)
    np.add.at(counts, (source.endings[known[:, 1] - 1], target.endings[known[:, 3] - 1]), 1)
    return _odds(counts, usual, unrelated)


def _joint_odds(side: Side, runs: Runs) -> Floats:
    """The odds that a bead goes on past the endings inside a run, by [size of run - 1, end]."""
    counts = np.bincount(side.endings[runs[runs[:, 1] - runs[:, 0] > 1, 0]], minlength=ENDINGS)
    usual = np.where(np.arange(ENDINGS) & PARAGRAPH, 0.25, 1)
    odds = _odds(counts.astype(float), usual, _ending_shares(side))
    totals = np.concatenate([[0], np.cumsum(odds[side.endings], dtype=float)])
    return np.asarray(np.roll(totals, 1) - totals[run_starts(len(side))], np.float32)


def _ending_shares(side: Side) -> Floats:
    counts = np.bincount(side.endings, minlength=ENDINGS) + 0.1
    return counts / float(counts.sum())


def _odds(counts: Floats, usual: Floats, unrelated: Floats) -> Floats:
    """Log odds against the `unrelated` shares, which stay near `usual` while counts are few."""
    prior = usual * unrelated
    counts = counts + _PRIOR_BEADS * prior / prior.sum()
    return np.asarray(np.log(counts / counts.sum() / unrelated), np.float32)
