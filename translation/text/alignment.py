"""Cuts a draft into the pieces that translate each chunk of the source."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from translation.text.sentences import split_sentences


def cut_draft(chapters: Sequence[tuple[Sequence[str], str]], language: str) -> list[list[str]]:
    """For each chapter (source chunks, draft text), one piece of the draft for each chunk."""
    return [_cut_by_length(chunks, text, language) for chunks, text in chapters]


def _cut_by_length(chunks: Sequence[str], text: str, language: str) -> list[str]:
    ends = [0, *accumulate(map(len, split_sentences(text, language)))]
    middles = [(a + b) / 2 for a, b in pairwise(ends)]
    scale = len(text) / max(1, sum(map(len, chunks)))
    cuts = [ends[bisect_left(middles, end * scale)] for end in accumulate(map(len, chunks[:-1]))]
    return [text[a:b] for a, b in pairwise([0, *cuts, len(text)])]
