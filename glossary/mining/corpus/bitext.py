"""The source and its drafts side by side, and which place in one faces which in the other.

The drafts are laid end to end as one text. Each faces its own copy of the source, so a
*position* is `draft * size + offset in the source` and grows steadily along the text.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from statistics import median

from glossary.mining.corpus.spills import spills
from glossary.mining.corpus.words import Span, Words
from glossary.mining.equivalents.romanisation import SoundIndex
from glossary.mining.findings import Passage
from glossary.mining.languages import Language
from glossary.mining.script import is_han, simplified

_LONGEST_HEADING = 120
_SPILL = 50  # Characters by which an aligner may have missed a passage's edge.
_LONGEST_REACH = 400


class Bitext:
    """A book's passages as two long texts. A *cell* is one passage in one draft."""

    def __init__(self, passages: Sequence[Passage], language: Language) -> None:
        self.passages = passages
        self.language = language
        self.drafts = max((len(passage.texts) for passage in passages), default=0)
        self.translated = [any(map(str.strip, passage.texts)) for passage in passages]
        self.written = "".join(passage.source + "\0" for passage in passages)
        self.source = simplified(self.written)
        self.size = len(self.source)
        self.texts = [
            passage.texts[draft] if draft < len(passage.texts) else ""
            for draft in range(self.drafts)
            for passage in passages
        ]
        lengths = [len(passage.source) + 1 for passage in passages]
        self.source_starts = [0, *accumulate(lengths * max(1, self.drafts))]
        self.text_starts = [0, *accumulate(len(text) + 1 for text in self.texts)]
        self.words = Words("".join(text + "\0" for text in self.texts), language)
        self.sounds = SoundIndex(set(filter(is_han, set(self.source))), language.code)
        openings = self._opening_cells()
        self._chapter_starts = [self.source_starts[cell] for cell in (*openings, -1)]
        for cell in openings:
            self._mark_heading(cell)
        self.spills = {cell: run for run in self._spills() for cell in run}
        """The cells whose texts, taken together, face their sources taken together."""
        self._offsets, self._positions = self._paragraph_anchors()
        self._facing_word = cache(self._expected)
        self.spread = 12.0  # How far, typically, a rendering lies from where it is expected.

    def _opening_cells(self) -> list[int]:
        chapters = [passage.chapter for passage in self.passages]
        openings = [i for i, chapter in enumerate(chapters) if not i or chapter != chapters[i - 1]]
        return [draft * len(chapters) + i for draft in range(self.drafts) for i in openings]

    def _mark_heading(self, cell: int) -> None:
        line = self.texts[cell].partition("\n")[0].rstrip()
        if len(line) <= _LONGEST_HEADING and line[-1:] not in '.!?"”»':
            start = self.text_starts[cell]
            self.words.mark_heading((self._word_at(start), self._word_at(start + len(line))))

    def _spills(self) -> Iterator[range]:
        sources = [len(passage.source) for passage in self.passages]
        for draft in range(self.drafts):
            first = draft * len(sources)
            texts = [len(text.strip()) for text in self.texts[first : first + len(sources)]]
            yield from (range(first + r.start, first + r.stop) for r in spills(sources, texts))

    def _paragraph_anchors(self) -> tuple[list[int], list[int]]:
        offsets: list[int] = []
        positions: list[int] = []
        for cell, text in enumerate(self.texts):
            if cell in self.spills and cell > self.spills[cell].start:
                continue
            source = self.passages[cell % len(self.passages)].source
            here, there = text.rstrip().split("\n"), source.rstrip().split("\n")
            if len(here) != len(there) or cell in self.spills:
                here, there = [text], [source]
            offsets += accumulate((len(p) + 1 for p in here[:-1]), initial=self.text_starts[cell])
            positions += accumulate(
                (len(p) + 1 for p in there[:-1]), initial=self.source_starts[cell]
            )
        return [*offsets, self.text_starts[-1]], [*positions, self.source_starts[-1]]

    def _word_at(self, offset: int) -> int:
        return bisect_left(self.words.starts, offset)

    def cell_at(self, position: int) -> int:
        """The cell that holds a source position."""
        return bisect_right(self.source_starts, position) - 1

    def cell_of(self, span: Span) -> int:
        """The cell that holds a span of words."""
        return bisect_right(self.text_starts, self.words.starts[span[0]]) - 1

    def chapter_around(self, position: int) -> tuple[int, int]:
        """The positions at which the chapter that holds a position starts and ends."""
        index = bisect_right(self._chapter_starts, position)
        return self._chapter_starts[index - 1], self._chapter_starts[index]

    def facing(self, span: Span) -> int:
        """The source position at which the original of a span is expected."""
        return self._facing_word(span[0])

    def _expected(self, index: int) -> int:
        return _interpolate(self.words.starts[index], self._offsets, self._positions)

    def source_of(self, cell: int) -> tuple[int, int]:
        """The positions between which a cell's text has its original."""
        if run := self.spills.get(cell):
            return self.source_starts[run.start], self.source_starts[run.stop]
        return self.source_starts[cell], self.source_starts[cell + 1]

    def reach(self, position: int) -> int:
        """How far from its expected position an original may be."""
        start, end = self.source_of(self.cell_at(position))
        return min(_SPILL + (end - start) // 6, _LONGEST_REACH)

    def source_near(self, position: int) -> tuple[int, int]:
        """The offsets of the source within reach of a position."""
        reach, offset = self.reach(position), position % self.size
        return max(0, offset - reach), min(self.size, offset + reach)

    def words_near(self, position: int) -> Span:
        """The words within reach of a source position."""
        reach = self.reach(position)
        first, last = (
            self._word_at(_interpolate(edge, self._positions, self._offsets))
            for edge in (position - reach, position + reach)
        )
        return first, last

    def tighten(self, pairs: Iterable[tuple[Span, int]]) -> None:
        """Correct the expected positions, given spans whose originals are known."""
        known = sorted((self.words.starts[span[0]], position) for span, position in pairs)
        points = _ascending(sorted([*known, *zip(self._offsets, self._positions, strict=True)]))
        self._offsets = [offset for offset, _ in points]
        self._positions = [position for _, position in points]
        self._facing_word.cache_clear()
        # Each anchor, predicted from its neighbours, shows the error to expect between anchors.
        errors = [
            abs(_interpolate(middle[0], (left[0], right[0]), (left[1], right[1])) - middle[1])
            for (left, middle), (_, right) in pairwise(pairwise(points))
        ]
        if len(known) >= 10:
            self.spread = max(6.0, 1.5 * median(errors))


def _interpolate(x: int, xs: Sequence[int], ys: Sequence[int]) -> int:
    right = bisect_right(xs, x, 1, len(xs) - 1)
    left = right - 1
    return ys[left] + (x - xs[left]) * (ys[right] - ys[left]) // (xs[right] - xs[left] or 1)


def _ascending(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest subsequence of points whose second coordinate never falls."""
    tails: list[int] = []
    depths = []
    for _, y in points:
        depth = bisect_right(tails, y)
        tails[depth : depth + 1] = [y]
        depths.append(depth)
    chain: list[tuple[int, int]] = []
    for point, depth in zip(reversed(points), reversed(depths), strict=True):
        if depth == len(tails) - 1 - len(chain):
            chain.append(point)
    return chain[::-1]
