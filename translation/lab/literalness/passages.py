"""Cuts passages into pairs of sentences, which is what a detector was trained on."""

from collections.abc import Sequence
from itertools import pairwise

from translation.lab.literalness.pairs import Pair
from translation.text.sentence_alignment import align_sentences
from translation.text.sentences import split_sentences

Passage = tuple[str, str]
"""Chinese, and its translation. Neither is blank."""


def sentence_pairs(passages: Sequence[Passage], language: str) -> list[list[Pair]]:
    """Each passage's pairs. A sentence with no counterpart goes with its neighbour."""
    split = [(split_sentences(a, "zh"), split_sentences(b, language)) for a, b in passages]
    pairs = []
    for (source, target), beads in zip(split, align_sentences(split, language).beads, strict=True):
        starts = [(a, c) for a, b, c, d in beads.tolist() if a < b and c < d]
        cuts = [(0, 0), *starts[1:], (len(source), len(target))]
        pairs.append(
            [Pair(_joined(source[a:b]), _joined(target[c:d])) for (a, c), (b, d) in pairwise(cuts)]
        )
    return pairs


def _joined(sentences: Sequence[str]) -> str:
    return " ".join("".join(sentences).split())
