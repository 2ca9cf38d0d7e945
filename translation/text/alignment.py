"""Cuts a draft into the pieces that translate each chunk of the source."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from translation.text.checks import length_share
from translation.text.headings import Kind, parse_heading
from translation.text.lines import split_lines
from translation.text.sentences import split_sentences

_BATCH_CHARACTERS = 1_000_000  # Of source text: enough to learn from, and little to hold.
_MAX_HEADING_LINES = 8
_MAX_HEADING_SHARE = 4.0  # Titles are terse in Chinese, and their translations run long.

Chapter = tuple[Sequence[str], str]


def cut_draft(chapters: Sequence[Chapter], language: str) -> list[list[str]]:
    """For each chapter (source chunks, draft text), one piece of the draft for each chunk.

    The pieces join up to the draft exactly. A piece is "" where the draft omits the passage.
    """
    return [pieces for batch in _batches(chapters) for pieces in _cut_batch(batch, language)]


def _batches(chapters: Sequence[Chapter]) -> Iterator[Sequence[Chapter]]:
    """Runs of chapters of about equal size."""
    ends = list(accumulate(sum(map(len, chunks)) for chunks, _ in chapters))
    if not ends:
        return
    size = ends[-1] / (1 + ends[-1] // _BATCH_CHARACTERS)
    start, taken = 0, 0
    for stop, end in enumerate(ends, 1):
        if stop == len(ends) or (end - taken >= size and ends[-1] - end >= size / 2):
            yield chapters[start:stop]
            start, taken = stop, end


def _cut_batch(chapters: Sequence[Chapter], language: str) -> Iterator[list[str]]:
    # These bring in numpy and scipy, which most commands never need.
    from translation.text.cuts import Cutter
    from translation.text.sentence_alignment import align_sentences

    by_chunk = [[split_sentences(chunk, "zh") for chunk in chunks] for chunks, _ in chapters]
    sentences = [
        ([sentence for chunk in chunks for sentence in chunk], split_sentences(text, language))
        for chunks, (_, text) in zip(by_chunk, chapters, strict=True)
    ]
    alignment = align_sentences(sentences, language)
    for (chunks, text), split, (source, target), beads in zip(
        chapters, by_chunk, sentences, alignment.beads, strict=True
    ):
        if not chunks:
            if text:
                raise ValueError("A chapter with no chunks has nowhere to keep its draft.")
            yield []
            continue
        cutter = Cutter(source, target, beads.tolist(), alignment.translations)
        cuts = cutter.cut([0, *accumulate(map(len, split))])
        if len(chunks) > 1:
            end = _heading_end(chunks[0], text, cuts[1], language)
            cuts = [0, end, *(max(cut, end) for cut in cuts[2:])]
        yield [text[start:end] for start, end in pairwise(cuts)]


def _heading_end(chunk: str, text: str, aligned_end: int, language: str) -> int:
    """Where a chapter's first piece ends. Opposite a heading, it is whole lines."""
    source = parse_heading(chunk.rstrip().rpartition("\n")[2])
    if source is None:
        return aligned_end
    lines = split_lines(text)[:_MAX_HEADING_LINES]
    ends = [0, *accumulate(map(len, lines))]
    plausible_end = max(
        end
        for end in ends
        if end <= aligned_end and length_share(chunk, text[:end], language) <= _MAX_HEADING_SHARE
    )
    for line, end in zip(lines, ends[1:], strict=True):
        heading = parse_heading(line)
        if heading and (heading.kind is not Kind.VOLUME or source.kind is Kind.VOLUME):
            # A bare "Chapter 3" may have its title on the lines below.
            return max(end, plausible_end) if source.name and not heading.name else end
        if end == ends[1] and not heading and line.strip():
            break
    return plausible_end
