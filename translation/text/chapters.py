"""A book's text, cut into front matter and chapters."""

import re
from dataclasses import dataclass

from translation.errors import InputError
from translation.text.headings import Kind, parse_heading
from translation.text.languages import HAN
from translation.text.manuscript import MAX_TITLE_LENGTH, Manuscript

MAX_CHAPTERS = 20_000
MAX_CHARACTERS = 25_000_000

_SAMPLES, _SAMPLE_LENGTH = 100, 500


@dataclass(frozen=True)
class ChapterText:
    title: str
    """The heading's own line, or "" if there is none."""
    text: str
    heading_length: int
    """text[:heading_length] is the heading, with the volume's line where the chapter opens one."""
    number: int | None
    """What the heading says. Prologues, side stories and the like have none."""

    @property
    def opening(self) -> str:
        """The first words after the heading."""
        return self.text[self.heading_length : self.heading_length + 200].lstrip()


@dataclass(frozen=True)
class Book:
    front_matter: str
    chapters: list[ChapterText]

    @property
    def texts(self) -> list[str]:
        return [self.front_matter, *(chapter.text for chapter in self.chapters)]

    @property
    def text(self) -> str:
        return "".join(self.texts)


def split_book(text: str | Manuscript, *, by_line: bool = False) -> Book:
    """Find the chapters of a novel or a draft. With `by_line`, every line stays as it is."""
    manuscript = Manuscript.from_text(text, by_line=by_line) if isinstance(text, str) else text
    lines, openings = manuscript.lines, manuscript.openings()
    if not openings:
        return Book("", [ChapterText("", "".join(lines), 0, None)])
    if len(openings) > MAX_CHAPTERS:
        raise InputError(f"The text has {len(openings):,} chapters; the limit is {MAX_CHAPTERS:,}.")
    ends = [opening.start for opening in openings[1:]] + [len(lines)]
    chapters = [
        ChapterText(
            title=" ".join(lines[opening.title].split()) if opening.title >= opening.start else "",
            text="".join(lines[opening.start : end]),
            heading_length=sum(map(len, lines[opening.start : opening.title + 1])),
            number=opening.number,
        )
        for opening, end in zip(openings, ends, strict=True)
    ]
    return Book("".join(lines[: openings[0].start]), chapters)


def as_chapter(text: str, *, is_titled: bool) -> ChapterText:
    """A text that a person says is one chapter. Its first line is its title, if it has one."""
    line = text[: text.index("\n") + 1]
    if not is_titled or len(line) > MAX_TITLE_LENGTH:
        return ChapterText("", text, 0, None)
    heading = parse_heading(line)
    counted = heading and heading.kind in (Kind.CHAPTER, Kind.SECTION, Kind.NUMERAL)
    number = heading.number if heading and counted else None
    return ChapterText(" ".join(line.split()), text, len(line), number)


def require_source(text: str) -> None:
    """Refuse a source that is too long or, judging by passages all through it, not Chinese."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The source has more than the limit of {MAX_CHARACTERS:,} characters.")
    starts = range(0, len(text), max(_SAMPLE_LENGTH, len(text) // _SAMPLES))
    sample = "".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    han = len(re.findall(f"[{HAN}]", sample))
    kana = len(re.findall("[\u3041-\u30fa]", sample))
    if kana > han / 4:
        raise InputError("The source is not Chinese: it looks like Japanese.")
    if han <= sum(map(str.isalpha, sample)) / 4:
        raise InputError("The source is not Chinese: it has few or no Chinese characters.")
