"""The few words that a book has besides its text."""

from typing import NamedTuple

from translation.formats.publication import Chapter, Publication


class Wording(NamedTuple):
    contents: str
    glossary: str
    chapter: str


WORDING = {
    "en": Wording("Contents", "Glossary", "Chapter {}"),
    "de": Wording("Inhalt", "Glossar", "Kapitel {}"),
    "ru": Wording("Содержание", "Глоссарий", "Глава {}"),
    "zh": Wording("目录", "术语表", "第{}章"),
}


def label(book: Publication, chapter: Chapter) -> str:
    """What a table of contents calls a chapter."""
    if chapter.title and chapter.title.text:
        lines = [chapter.title, *(line for line in chapter.subtitles if not line.is_source)]
        return " ".join(line.text for line in lines)
    return WORDING[book.language].chapter.format(chapter.number) if chapter.number else book.title


def glossary_lines(book: Publication) -> list[str]:
    return [
        f"{entry.target} ({entry.source}): {' '.join(entry.note.split())}".removesuffix(": ")
        for entry in book.glossary
    ]
