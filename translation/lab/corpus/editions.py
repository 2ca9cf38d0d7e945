"""Pairs of text from the chapters of an edition that a person has approved."""

from translation.errors import InputError
from translation.exporting import export_text
from translation.lab.corpus.chapters import Chapter, pair_sentences
from translation.lab.corpus.lines import line_pairs
from translation.lab.corpus.pairs import Pair
from translation.models import Edition
from translation.workflow import APPROVED


def approved_pairs(edition: Edition) -> list[Pair]:
    """A chapter that has changed since it was approved is left out."""
    numbers = list(edition.chapters.filter(APPROVED).values_list("chapter__number", flat=True))
    if not numbers:
        raise InputError(f"{edition} has no approved chapter.")
    chapters = [
        Chapter(
            f"chapter {section.number}",
            "".join(passage.source for passage in section.passages),
            "".join(passage.text for passage in section.passages),
        )
        for section in export_text(edition, numbers=numbers).book.sections
    ]
    if edition.novel.line_aligned:
        return [pair for chapter in chapters for pair in line_pairs(chapter)]
    return list(pair_sentences(chapters, edition.language))
