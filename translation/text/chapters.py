"""A book's text, cut into front matter and chapters."""

import re
from dataclasses import dataclass

from translation.errors import InputError
from translation.text.languages import HAN
from translation.text.lines import split_lines
from translation.text.outline import find_openings
from translation.text.paragraphs import split_paragraphs

MAX_CHAPTERS = 20_000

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


@dataclass(frozen=True)
class Book:
    front_matter: str
    chapters: list[ChapterText]


def split_book(text: str, *, by_line: bool = False) -> Book:
    """Find the chapters of a novel or a draft. With `by_line`, every line stays as it is."""
    if by_line:
        lines = split_lines(text if text.endswith("\n") or not text else text + "\n")
    else:
        lines = [paragraph + "\n" for paragraph in split_paragraphs(text)]
    openings = find_openings(lines)
    if not openings:
        return Book("", [ChapterText("", "".join(lines), 0, None)])
    if len(openings) > MAX_CHAPTERS:
        raise InputError(f"The text has {len(openings):,} chapters; the limit is {MAX_CHAPTERS:,}.")
    ends = [opening.start for opening in openings[1:]] + [len(lines)]
    chapters = [
        ChapterText(
            title=" ".join(lines[opening.title].split()),
            text="".join(lines[opening.start : end]),
            heading_length=sum(map(len, lines[opening.start : opening.title + 1])),
            number=opening.number,
        )
        for opening, end in zip(openings, ends, strict=True)
    ]
    return Book("".join(lines[: openings[0].start]), chapters)


def require_chinese(text: str) -> None:
    """Refuse a source in another language, judging by passages from all through it."""
    starts = range(0, len(text), max(_SAMPLE_LENGTH, len(text) // _SAMPLES))
    sample = "".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    han = len(re.findall(f"[{HAN}]", sample))
    kana = len(re.findall("[\u3041-\u30fa]", sample))
    if kana > han / 4:
        raise InputError("The source is not Chinese: it looks like Japanese.")
    if han <= sum(map(str.isalpha, sample)) / 4:
        raise InputError("The source is not Chinese: it has few or no Chinese characters.")
