"""Where in a draft each chunk of the source ends, given the aligned sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from translation.text.bitext import source_words, target_words
from translation.text.sentences import split_clauses

# What a place to cut gains or loses, in words that it puts on the right side.
_SENTENCE_BONUS = 1.5
_SEMICOLON_BONUS = 1.0
_PARAGRAPH_BONUS = 4.0
_IMBALANCE_PENALTY = 10.0  # For being out by the whole length of the bead.
_WORD = re.compile(r"\s*\S+\s*")

Bead = Sequence[int]


class Cutter:
    """Turns boundaries between one chapter's source sentences into offsets in its draft."""

    def __init__(
        self,
        source: Sequence[str],
        target: Sequence[str],
        beads: Sequence[Bead],
        translations: Mapping[str, Sequence[str]],
    ) -> None:
        self._source, self._target, self._translations = source, target, translations
        self._source_offsets = [0, *accumulate(map(len, source))]
        self._offsets = [0, *accumulate(map(len, target))]
        # Empty beads at both ends put every boundary in a bead or between two.
        self._beads = [(0, 0, 0, 0), *beads, (len(source), len(source), len(target), len(target))]
        self._starts = [bead[0] for bead in self._beads]

    def cut(self, boundaries: Sequence[int]) -> list[int]:
        """An offset for each boundary. They run from 0 to the number of source sentences."""
        cuts = [0]
        for boundary, following in pairwise(boundaries[1:]):
            index = max(1, bisect_left(self._starts, boundary))
            before, after = self._beads[index - 1], self._beads[index]
            if boundary < before[1]:
                cut = self._cut_bead(before, boundary, cuts[-1], spare=following <= before[1])
            else:
                cut = self._cut_gap((before[1], after[0], before[3], after[2]), boundary)
            cuts.append(max(cut, cuts[-1]))
        return [*cuts, self._offsets[-1]]

    def _cut_gap(self, gap: Bead, boundary: int) -> int:
        """Unmatched sentences stay whole, and go to the chunk that they most likely belong to."""
        i, k, j, m = gap
        if j == m:
            return self._offsets[j]
        if i < k:
            place = self._in_proportion(gap, boundary)
            index = bisect_right(self._offsets, place, j, m + 1)
            return min(self._offsets[index - 1 : min(index, m) + 1], key=lambda o: abs(o - place))
        if boundary in (0, len(self._source)):
            return self._offsets[m if boundary else j]
        scores = self._lean(self._target[j:m], self._source[i - 1], self._source[i])
        if self._source[i - 1].endswith("\n"):
            for index in range(max(j, 1), m + 1):
                scores[index - j] += _PARAGRAPH_BONUS * self._target[index - 1].endswith("\n")
        # On a tie they follow the earlier chunk, as a translator's note would.
        return max(zip(scores, self._offsets[j : m + 1], strict=True))[1]

    def _cut_bead(self, bead: Bead, boundary: int, previous: int, *, spare: bool) -> int:
        """Cut a translation that straddles chunks. With `spare`, the next has no other text."""
        i, k, j, m = bead
        left, right = "".join(self._source[i:boundary]), "".join(self._source[boundary:k])
        ends = self._offsets[j : m + 1]
        place = self._in_proportion(bead, boundary)
        for split in (split_clauses, _WORD.findall):
            parts = [part for sentence in self._target[j:m] for part in split(sentence)]
            offsets = accumulate(map(len, parts), initial=ends[0])
            scores = self._lean(parts, left, right)
            for index, part in enumerate(parts, 1):
                scores[index] += _SEMICOLON_BONUS * (";" in part[-3:])
            choices = [
                (
                    score
                    + _SENTENCE_BONUS * (offset in ends)
                    - _IMBALANCE_PENALTY * abs(offset - place) / (ends[-1] - ends[0]),
                    offset,
                )
                for score, offset in zip(scores, offsets, strict=True)
                if offset > previous and not (spare and offset == ends[-1])
            ]
            if choices:
                return max(choices)[1]
        return ends[-1]

    def _in_proportion(self, bead: Bead, boundary: int) -> float:
        i, k, j, m = bead
        ours, theirs = self._source_offsets, self._offsets
        share = (ours[boundary] - ours[i]) / (ours[k] - ours[i])
        return theirs[j] + share * (theirs[m] - theirs[j])

    def _lean(self, parts: Sequence[str], left: str, right: str) -> list[float]:
        """At each end of each part: the words so far that translate `left`, less `right`."""
        ours, theirs = (
            {word for key in source_words(text) for word in self._translations.get(key, ())}
            for text in (left, right)
        )
        words = (set(target_words(part)) for part in parts)
        return list(accumulate((len(w & ours) - len(w & theirs) for w in words), initial=0.0))
