"""Corrects a chapter's Chinese. Unchanged chunks keep their work; changed ones are marked stale."""

from bisect import bisect_left
from itertools import accumulate, pairwise

from rapidfuzz.distance import Indel

from translation.bulk import update_rows
from translation.errors import InputError
from translation.jobs.models import Run
from translation.locks import exclusive
from translation.models import Chapter, Chunk

STALE = "older than the correction of its Chinese"
NEW_TEXT = 20
"""Characters. A chunk that gains so many has text that nobody has translated."""


@exclusive
def correct_chapter(chapter: Chapter, text: str) -> int:
    """Returns how many chunks changed, over all editions."""
    novel, lines = chapter.novel, [line.strip() for line in text.splitlines()]
    if novel.line_aligned:
        lines += [""] * (chapter.text.count("\n") - len(lines))
        if len(lines) != chapter.text.count("\n"):
            raise InputError("This novel is line-aligned, so a correction cannot add lines.")
    text = "".join(f"{line}\n" for line in lines if line or novel.line_aligned)
    if not text.strip():
        raise InputError("The chapter cannot be empty.")
    if Run.objects.filter(edition__novel=novel, state__in=Run.UNFINISHED).exists():
        raise InputError("The Chinese cannot change during a run.")

    move = _Offsets(chapter.text, text, by_line=novel.line_aligned)
    rows = []
    for edition in novel.editions.all():
        chunks = list(edition.chunks.filter(chapter=chapter).order_by("position"))
        edges = [0, *map(move, accumulate(len(chunk.source) for chunk in chunks))]
        for chunk, (start, end) in zip(chunks, pairwise(edges), strict=True):
            if (source := text[start:end]) != chunk.source:
                lacks_text = chunk.is_untranslated or len(source) - len(chunk.source) >= NEW_TEXT
                due = min(chunk.due, Chunk.Due.EXTRACT.value)
                rows.append((source, lacks_text, STALE if chunk.head_id else "", due, chunk.pk))
    update_rows(Chunk, ["source", "is_untranslated", "problem", "due"], rows)

    chapter.heading_length = move(chapter.heading_length) if chapter.heading_length else 0
    chapter.title = text[: chapter.heading_length].strip().rpartition("\n")[2]
    chapter.text = text
    chapter.save()
    return len(rows)


class _Offsets:
    """Carries offsets from a text to its correction. Text inserted at one goes after it."""

    def __init__(self, old: str, new: str, *, by_line: bool) -> None:
        self.old, self.new, self.by_line = old, new, by_line
        self.blocks = [] if by_line else Indel.opcodes(old, new).as_list()
        self.ends = [block[2] for block in self.blocks]

    def __call__(self, offset: int) -> int:
        if offset >= len(self.old):
            return len(self.new)
        if self.by_line:
            lines = self.new.split("\n")[: self.old.count("\n", 0, offset)]
            return sum(len(line) + 1 for line in lines)
        tag, start, _, new_start, new_end = self.blocks[bisect_left(self.ends, offset)]
        return new_start + offset - start if tag == "equal" else new_end
