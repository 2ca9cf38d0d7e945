"""A book as the writers receive it, and its passages laid out as paragraphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from translation.formats.glossaries import GlossaryEntry
from translation.formats.images import Image
from translation.text.headings import Kind, parse_heading

_MAX_HEADING_LENGTH = 400


class Note(NamedTuple):
    offset: int
    text: str


class Passage(NamedTuple):
    source: str
    text: str
    is_heading: bool = False
    notes: Sequence[Note] = ()
    key: str = ""
    """What a CAT tool must hand back for an edit to find its place."""
    is_translated: bool = True


class Section(NamedTuple):
    """A chapter or, with the number 0, the front matter."""

    number: int
    passages: Sequence[Passage]


@dataclass(frozen=True)
class Publication:
    name: str
    """Unique to the edition, and the same in every export of it."""
    title: str
    language: str
    sections: Sequence[Section]
    author: str = ""
    cover: Image | None = None
    glossary: Sequence[GlossaryEntry] = ()
    is_bilingual: bool = False
    is_line_aligned: bool = False


class Footnote(NamedTuple):
    number: int
    text: str


@dataclass
class Paragraph:
    runs: list[str | Footnote]
    is_source: bool = False

    @property
    def text(self) -> str:
        return "".join(run for run in self.runs if isinstance(run, str))

    @property
    def is_scene_break(self) -> bool:
        return len(text := self.text) < 40 and set(text) <= set("*＊※☆★◆◇~～-—_=#·• ")


@dataclass
class Chapter:
    number: int
    volume: list[Paragraph] = field(default_factory=list)
    """The lines above the title, where the chapter opens a volume."""
    title: Paragraph | None = None
    subtitles: list[Paragraph] = field(default_factory=list)
    """The rest of the heading, which in a bilingual book ends with the Chinese one."""
    body: list[Paragraph] = field(default_factory=list)

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [*self.volume, *filter(None, [self.title]), *self.subtitles, *self.body]

    @property
    def footnotes(self) -> list[Footnote]:
        return [run for p in self.paragraphs for run in p.runs if isinstance(run, Footnote)]


def lay_out(book: Publication) -> Iterator[Chapter]:
    """The chapters that hold any text. Footnotes are numbered through the book."""
    numbers = count(1)
    for section in book.sections:
        chapter = Chapter(section.number)
        for index, passages in enumerate(_blocks(section.passages)):
            paragraphs = _paragraphs(passages, numbers)
            source = _source_paragraphs(passages) if book.is_bilingual else []
            if index == 0 and _is_heading(passages):
                _set_heading(chapter, paragraphs)
                chapter.subtitles += source
            elif len(source) == len(paragraphs):
                chapter.body += (p for pair in zip(source, paragraphs, strict=True) for p in pair)
            else:
                chapter.body += source + paragraphs
        if chapter.paragraphs:
            yield chapter


def _blocks(passages: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    """The shortest runs of passages at whose end a paragraph of the translation ends."""
    start = 0
    for stop, passage in enumerate(passages, 1):
        is_lost_heading = passage.is_heading and not passage.text.strip()
        if passage.text.rstrip(" \t").endswith("\n") or is_lost_heading or stop == len(passages):
            yield passages[start:stop]
            start = stop


def _is_heading(passages: Sequence[Passage]) -> bool:
    first, *others = passages
    return first.is_heading and not others and len(first.text) <= _MAX_HEADING_LENGTH


def _set_heading(chapter: Chapter, lines: list[Paragraph]) -> None:
    headings = [parse_heading(line.text) for line in lines]
    worded = [n for n, heading in enumerate(headings) if heading and heading.kind != Kind.VOLUME]
    if lines:
        place = worded[0] if worded else len(lines) - 1
        chapter.volume, chapter.title = lines[:place], lines[place]
        chapter.subtitles = lines[place + 1 :]


def _source_paragraphs(passages: Sequence[Passage]) -> list[Paragraph]:
    lines = "".join(passage.source for passage in passages).split("\n")
    return [Paragraph([line], is_source=True) for line in map(str.strip, lines) if line]


def _paragraphs(passages: Sequence[Passage], numbers: Iterator[int]) -> list[Paragraph]:
    lines: list[list[str | Footnote]] = [[""]]
    for passage in passages:
        for piece in interleave(passage):
            if isinstance(piece, Note):
                lines[-1] += Footnote(next(numbers), " ".join(piece.text.split())), ""
            else:
                first, *rest = piece.split("\n")
                lines[-1].append(first)
                lines += ([line] for line in rest)
    return [Paragraph(runs) for runs in map(_trimmed, lines) if runs]


def _trimmed(pieces: list[str | Footnote]) -> list[str | Footnote]:
    """Join neighbouring strings, and drop the space at both ends."""
    runs: list[str | Footnote] = []
    texts: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
        else:
            runs += "".join(texts) if runs else "".join(texts).lstrip(), piece
            texts = []
    runs.append("".join(texts).rstrip() if runs else "".join(texts).strip())
    return [run for run in runs if run]


def interleave(passage: Passage) -> Iterator[str | Note]:
    """A passage's text, cut at each of its notes."""
    start = 0
    for note in sorted(passage.notes, key=lambda note: note.offset):
        yield from (passage.text[start : note.offset], note)
        start = note.offset
    yield passage.text[start:]
