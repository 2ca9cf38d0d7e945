"""What a preview holds, and what importing it would do. Nothing here writes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from glossary.comparison import Comparison, compare
from litproj.models import Preview, PreviewChapter, PreviewText
from translation import importing
from translation.formats.glossaries import read_glossary
from translation.models import Chapter
from translation.prose import counted, list_chapters
from translation.text.chapters import Book, ChapterText
from translation.text.pairing import propose_pairs


class Target(NamedTuple):
    """A source chapter that a draft's chapter can be paired with."""

    key: int
    """Stays the same while other chapters are split, joined or dropped."""
    number: int
    """Its place in the novel, once imported."""
    part: ChapterText
    status: str = ""


class Pairing(NamedTuple):
    partners: dict[PreviewChapter, int | None]
    """For each chapter that is kept, the index of its target."""
    doubt: str = ""


@dataclass(frozen=True)
class Line:
    """A row of a table."""

    chapter: PreviewChapter
    target: Target | None
    needs_attention: bool = False


@dataclass(frozen=True)
class Table:
    text: PreviewText
    lines: list[Line]
    summary: str
    doubt: str = ""
    """What keeps a draft's pairing from being sure."""

    @property
    def to_check(self) -> list[Line]:
        return [line for line in self.lines if line.needs_attention]


class Findings:
    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self.texts = list(preview.texts.prefetch_related("chapters"))
        self.source = next((text for text in self.texts if not text.draft_name), None)
        self.drafts = [text for text in self.texts if text.draft_name]

    def rows(self, text: PreviewText) -> list[PreviewChapter]:
        """The front matter, and then the chapters."""
        return list(text.chapters.all())

    @cached_property
    def stored(self) -> list[Chapter]:
        edition = self.preview.edition
        return list(edition.novel.chapters.all()) if edition else []

    @cached_property
    def source_book(self) -> Book:
        """The text that the drafts translate: the one that came with them, or else the novel."""
        if self.source:
            return book_of(self.rows(self.source))
        return importing.as_book(self.stored)

    @cached_property
    def targets(self) -> list[Target]:
        stored = self.stored[1:]
        if self.source is None:
            return [Target(c.number, c.number, importing.as_part(c)) for c in stored]
        rows, targets, last = kept(self.rows(self.source)), [], len(stored)
        parts = [row.part for row in rows]
        for row, part, known in zip(rows, parts, importing.recognise(parts, stored), strict=True):
            if known:
                status = "differs" if importing.differs(known, part) else "stored"
                targets.append(Target(row.start, known.number, part, status))
            else:
                targets.append(Target(row.start, last := last + 1, part, "new"))
        return targets

    def pairing(self, draft: PreviewText) -> Pairing:
        rows = kept(self.rows(draft))
        places = {target.key: index for index, target in enumerate(self.targets)}
        chosen = {n: places[row.partner] for n, row in enumerate(rows) if row.partner in places}
        source = [target.part for target in self.targets]
        proposal = propose_pairs(source, [row.part for row in rows], chosen)
        return Pairing(dict(zip(rows, proposal.partners, strict=True)), proposal.doubt)

    def table(self, text: PreviewText) -> Table:
        rows = [row for row in self.rows(text) if row.text]
        if text == self.source:
            return self._source_table(text, rows)
        if self.preview.line_aligned:
            count = sum(row.text.count("\n") for row in rows)
            return Table(text, [], f"{counted(count, 'line')}, paired line by line")
        partners, doubt = self.pairing(text)
        found = {row: self.targets[n] for row, n in partners.items() if n is not None}
        lines = [Line(row, found.get(row), row in partners and row not in found) for row in rows]
        covered = list_chapters(target.number for target in found.values())
        return Table(text, lines, f"Translates {covered}" if found else "Not paired", doubt)

    def _source_table(self, text: PreviewText, rows: list[PreviewChapter]) -> Table:
        by_start = {target.key: target for target in self.targets}
        targets = [by_start.get(row.start) for row in rows]
        lines = [
            Line(row, target, target is not None and target.status == "differs")
            for row, target in zip(rows, targets, strict=True)
        ]
        new = Counter(target.status for target in self.targets)["new"]
        summary = counted(len(self.targets), "chapter")
        return Table(text, lines, f"{summary}, {new:,} new" if self.stored else summary)

    def glossary(self) -> list[Comparison]:
        preview = self.preview
        if not preview.glossary_name:
            return []
        rows = read_glossary(preview.glossary_name, bytes(preview.glossary), preview.language)
        return compare(preview.edition, rows)


def kept(rows: Sequence[PreviewChapter]) -> list[PreviewChapter]:
    return [row for row in rows if not (row.is_dropped or row.is_front_matter)]


def book_of(rows: Sequence[PreviewChapter]) -> Book:
    return Book("" if rows[0].is_dropped else rows[0].text, [row.part for row in kept(rows)])
