"""Aligns a book's sentences: by length and known words, and again by what that taught."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from translation.text.beads import BeadModel
from translation.text.bitext import Beads, Side, source_words, target_words
from translation.text.lattice import Path, find_path
from translation.text.lexicon import link_associates, link_known_words, link_names, spell_out

_MAX_SENTENCES_FOR_NAMES = 3000  # A longer book teaches its names sooner than pinyin loads.
_LESSON_SENTENCES = 2000, 5000  # The first lesson teaches the commonest words, the second more.
_MIN_CHAPTERS_FOR_SCALE = 5

_Span = tuple[range, range]  # A chapter's source and target sentences.


class Alignment(NamedTuple):
    beads: Sequence[Beads]
    """For each chapter, counting from its own first sentences."""
    translations: dict[str, list[str]]
    """The target words that were found to go with each source word."""


def align_sentences(
    chapters: Sequence[tuple[Sequence[str], Sequence[str]]], language: str
) -> Alignment:
    """Align each chapter's (source sentences, target sentences), learning from all of them."""
    source = Side.read([s for ours, _ in chapters for s in ours], language, source_words)
    target = Side.read([s for _, theirs in chapters for s in theirs], language, target_words)
    starts = np.cumsum([(0, 0), *((len(a), len(b)) for a, b in chapters)], axis=0).tolist()
    spans = [(range(a, c), range(b, d)) for (a, b), (c, d) in pairwise(starts)]
    nothing = np.empty((0, 4), np.int64)
    if not any(ours and theirs for ours, theirs in spans):
        return Alignment([nothing] * len(spans), {})

    def search(links: csr_array, known: Beads, scale: float, spans: list[_Span]) -> list[Path]:
        model = BeadModel(source, target, links, known, scale)
        return [find_path(model, *span) for span in spans]

    given = link_known_words(source, target, language)
    if len(source) <= _MAX_SENTENCES_FOR_NAMES:
        given += link_names(source, target, language)
    opening, longer = (_opening(spans, size) for size in _LESSON_SENTENCES)
    trials = {
        scale: search(given, nothing, scale, opening) for scale in _scales(source, target, spans)
    }
    scale = max(trials, key=lambda scale: sum(path.score for path in trials[scale]))
    paths = trials[scale]
    for following in longer, spans:
        known = np.concatenate([path.beads for path in paths])
        links = given + link_associates(source, target, known)
        paths = search(links, known, scale, following)
    beads = [
        path.beads - (ours.start, ours.start, theirs.start, theirs.start)
        for path, (ours, theirs) in zip(paths, spans, strict=True)
    ]
    return Alignment(beads, spell_out(links, source, target))


def score_orders(source: list[str], target: list[str], language: str) -> tuple[float, float]:
    """The log odds of the best alignment with the target as it is, and with it reversed."""
    ours = Side.read(source, language, source_words)
    theirs = Side.read(target + target[::-1], language, target_words)
    scale = float(np.clip(theirs.offsets[-1] / 2 / ours.offsets[-1], 0.4, 2.5))
    links = link_known_words(ours, theirs, language)
    model = BeadModel(ours, theirs, links, np.empty((0, 4), np.int64), scale)
    forwards, backwards = range(len(target)), range(len(target), len(theirs))
    rows = range(len(source))
    return find_path(model, rows, forwards).score, find_path(model, rows, backwards).score


def _opening(spans: list[_Span], wanted: int) -> list[_Span]:
    """The book's first source sentences, with the translations of their chapters."""
    opening = []
    for ours, theirs in spans:
        if wanted > 0 and theirs:
            opening.append((ours[:wanted], theirs))
            wanted -= len(ours)
    return opening


def _scales(source: Side, target: Side, spans: list[_Span]) -> list[float]:
    """Guesses at how long this translation runs, against the usual length of one."""
    runs = np.array([(a.start, a.stop, b.start, b.stop) for a, b in spans if a and b])
    scale = float(np.median(target.lengths(runs[:, 2:]) / source.lengths(runs[:, :2])))
    # A few chapters cannot show whether their translator is terse or has left much out.
    if len(runs) < _MIN_CHAPTERS_FOR_SCALE and not 0.85 < scale < 1.15:
        return [float(np.clip(scale, 0.4, 2.5)), 1.0]
    return [scale]
