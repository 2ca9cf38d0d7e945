"""TXT, Markdown, and a ZIP with a TXT file for each chapter."""

import re
from collections.abc import Iterable, Iterator

from translation.formats.archives import pack
from translation.formats.publication import (
    Chapter,
    Paragraph,
    Publication,
    Section,
    interleave,
    lay_out,
)
from translation.formats.writers.wording import WORDING, glossary_lines

_INLINE_MARK = re.compile(r"[\\`*_\[\]<~&]")
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[#>+=|-]))")


def write_txt(book: Publication) -> bytes:
    texts = (text for _, text in _texts(book))
    return ("" if _is_by_line(book) else "\n").join(texts).encode()


def write_zip(book: Publication) -> bytes:
    return pack((f"{name}.txt", text) for name, text in _texts(book))


def write_markdown(book: Publication) -> bytes:
    lines = [line for chapter in lay_out(book) for line in _markdown(chapter)]
    if book.glossary:
        lines += f"## {WORDING[book.language].glossary}", *map(_escape, glossary_lines(book))
    return _spaced(lines).encode()


def _texts(book: Publication) -> Iterator[tuple[str, str]]:
    """The text of each chapter, and of the glossary, with a name that sorts in their order."""
    width = max(3, len(str(book.sections[-1].number))) if book.sections else 0
    if _is_by_line(book):
        yield from ((f"{section.number:0{width}}", _lines(section)) for section in book.sections)
        return
    for chapter in lay_out(book):
        lines = [
            "".join(run if isinstance(run, str) else f"[{run.number}]" for run in paragraph.runs)
            for paragraph in chapter.paragraphs
        ]
        lines += (f"[{note.number}] {note.text}" for note in chapter.footnotes)
        yield f"{chapter.number:0{width}}", _spaced(lines)
    if book.glossary:
        yield "glossary", _spaced([WORDING[book.language].glossary, *glossary_lines(book)])


def _is_by_line(book: Publication) -> bool:
    return book.is_line_aligned and not (book.is_bilingual or book.glossary)


def _lines(section: Section) -> str:
    """Notes stay inside their lines, so that there is still one line for each source line."""
    return "".join(
        piece if isinstance(piece, str) else f" [{' '.join(piece.text.split())}]"
        for passage in section.passages
        for piece in interleave(passage)
    )


def _spaced(lines: Iterable[str]) -> str:
    return "\n\n".join(lines) + "\n"


def _markdown(chapter: Chapter) -> Iterator[str]:
    yield from (f"# {_marked(line)}" for line in chapter.volume)
    if chapter.title:
        # A hash at the end would be taken for part of the markup.
        yield "## " + re.sub(r"(?<=\s)#(?=#*$)", r"\\#", _marked(chapter.title))
    for paragraph in [*chapter.subtitles, *chapter.body]:
        yield "> " * paragraph.is_source + _marked(paragraph)
    yield from (f"[^{note.number}]: {_escape(note.text)}" for note in chapter.footnotes)


def _marked(paragraph: Paragraph) -> str:
    runs = paragraph.runs
    return "".join(_escape(run) if isinstance(run, str) else f"[^{run.number}]" for run in runs)


def _escape(text: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\", _INLINE_MARK.sub(r"\\\g<0>", text), count=1)
