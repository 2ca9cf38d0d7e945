"""Which words translate which, as far as is known beforehand or the book itself shows.

The result is a matrix of *links*: a row for each source word and a column for each target word.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np
from scipy.sparse import coo_array, csr_array

from translation.text.bitext import Beads, Floats, Integers, Pair, Side
from translation.text.everyday_words import pair_everyday_words

_MIN_TOGETHER = 3
_MIN_DICE = 0.06
_MIN_LIKELIHOOD_RATIO = 14
_NEAR_BEST = 0.5


def link_known_words(source: Side, target: Side, language: str) -> csr_array:
    """Links that need no lessons: numbers, Latin words, marks and everyday words."""
    shared = ((word, word) for word in target.vocabulary)
    return _link_pairs(source, target, shared, pair_everyday_words(source, target, language))


def link_names(source: Side, target: Side, language: str) -> csr_array:
    """Link the names that are spelled by their sound."""
    from translation.text import name_sounds  # Pinyin is slow to load.

    chinese = name_sounds.pair_chinese_names(source, target, language)
    return _link_pairs(source, target, chinese, name_sounds.pair_foreign_names(source, target))


def link_associates(source: Side, target: Side, known: Beads) -> csr_array:
    """Link the words that stand opposite each other far more often than chance would have it."""
    # Larger beads are more often wrong, and a lesson drawn from them would confirm the mistake.
    single = known[(known[:, 1] - known[:, 0] == 1) & (known[:, 3] - known[:, 2] == 1)]
    # A notice that every chapter repeats is one witness, or all its words would seem linked.
    distinct = {source.sentences[i]: index for index, i in enumerate(single[:, 0].tolist())}
    single = single[list(distinct.values())]
    ours, theirs = source.words[single[:, 0]], target.words[single[:, 2]]
    our_counts, their_counts = (words.sum(axis=0).astype(float) for words in (ours, theirs))
    rows, columns = (np.flatnonzero(n >= _MIN_TOGETHER) for n in (our_counts, their_counts))
    pairs = csr_array(ours[:, rows].T) @ theirs[:, columns]
    pairs.data[pairs.data < _MIN_TOGETHER] = 0
    pairs.eliminate_zeros()
    pairs = pairs.tocoo()
    rows, columns = rows[pairs.row], columns[pairs.col]
    strength = _association(pairs.data, our_counts[rows], their_counts[columns], len(single))
    kept = strength >= _MIN_LIKELIHOOD_RATIO
    kept &= _near_best(strength, rows) & _near_best(strength, columns)
    return _links(source, target, rows[kept], columns[kept])


def _association(both: Floats, ours: Floats, theirs: Floats, total: int) -> Floats:
    """Dunning's log-likelihood ratio, or 0 for words that are seldom together."""
    cells = both, ours - both, theirs - both, total - ours - theirs + both, np.array(total)
    margins = ours, total - ours, theirs, total - theirs
    ratio = 2 * (sum(map(_n_log_n, cells)) - sum(map(_n_log_n, margins)))
    together = (both * total > 2 * ours * theirs) & (2 * both > _MIN_DICE * (ours + theirs))
    return np.where(together, ratio, 0)


def _n_log_n(counts: Floats) -> Floats:
    return counts * np.log(np.maximum(counts, 1), dtype=float)


def _near_best(strength: Floats, words: Integers) -> np.ndarray:
    """A word that only keeps company with a translation scores well below the translation."""
    best = np.zeros(words.max(initial=0) + 1)
    np.maximum.at(best, words, strength)
    return strength >= _NEAR_BEST * best[words]


def spell_out(links: csr_array, source: Side, target: Side) -> dict[str, list[str]]:
    ours, theirs = list(source.vocabulary), list(target.vocabulary)
    translations = defaultdict(list)
    for row, column in zip(*links.nonzero(), strict=True):
        translations[ours[row]].append(theirs[column])
    return dict(translations)


def _link_pairs(source: Side, target: Side, *pairs: Iterable[Pair]) -> csr_array:
    places = [
        (source.vocabulary[ours], target.vocabulary[theirs])
        for ours, theirs in chain(*pairs)
        if ours in source.vocabulary and theirs in target.vocabulary
    ]
    rows, columns = np.array(places, np.int32).reshape(-1, 2).T
    return _links(source, target, rows, columns)


def _links(source: Side, target: Side, rows: Integers, columns: Integers) -> csr_array:
    places = rows.astype(np.int32), columns.astype(np.int32)
    shape = len(source.vocabulary), len(target.vocabulary)
    return coo_array((np.ones(len(rows), np.float32), places), shape=shape).tocsr()
