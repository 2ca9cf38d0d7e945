"""Which words translate which, learned from the book itself.

The result is a matrix of *links*: a row for each source word and a column for each target word.
"""

import re
from collections import defaultdict

import numpy as np
from scipy.sparse import coo_array, csr_array

from translation.text.bitext import STEM_LENGTH, Beads, Floats, Integers, Side

_MIN_TOGETHER = 3
_MIN_DICE = 0.06
_MIN_LIKELIHOOD_RATIO = 14
_NEAR_BEST = 0.5
_MAX_SENTENCES_FOR_PINYIN = 3000  # A longer book teaches its names sooner than pinyin loads.
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-ZА-Я]\w+")


def link_cognates(source: Side, target: Side, language: str) -> csr_array:
    """Links that need no lessons: numbers, Latin words, marks, and names spelled by sound."""
    pairs = [
        (source.vocabulary[word], column)
        for word, column in target.vocabulary.items()
        if word in source.vocabulary
    ]
    if len(source) <= _MAX_SENTENCES_FOR_PINYIN:
        sounds = _words_by_sound(source, language)
        names = {
            name.lower()[:STEM_LENGTH] for name in _CAPITALISED.findall(" ".join(target.sentences))
        }
        pairs += [
            (row, target.vocabulary[name])
            for name in sorted(names & sounds.keys() & target.vocabulary.keys())
            for row in sounds[name]
        ]
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return _links(source, target, rows, columns)


def _words_by_sound(source: Side, language: str) -> dict[str, list[int]]:
    from pypinyin import Style, lazy_pinyin

    style = Style.CYRILLIC if language == "ru" else Style.NORMAL
    characters = [word for word in source.vocabulary if len(word) == 1]
    syllables = {
        character: reading.rstrip("12345")
        for character in characters
        for reading in lazy_pinyin(character, style, errors="ignore")
    }
    sounds = defaultdict(list)
    for word, row in source.vocabulary.items():
        if all(character in syllables for character in word):
            sounds["".join(syllables[character] for character in word)[:STEM_LENGTH]].append(row)
    return sounds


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


def _links(source: Side, target: Side, rows: Integers, columns: Integers) -> csr_array:
    places = rows.astype(np.int32), columns.astype(np.int32)
    shape = len(source.vocabulary), len(target.vocabulary)
    return coo_array((np.ones(len(rows), np.float32), places), shape=shape).tocsr()
