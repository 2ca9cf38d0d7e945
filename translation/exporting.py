"""Puts a book's text back together."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from translation.errors import InputError
from translation.models import Chapter, Edition

FINAL, MERGED, SOURCE = "final", "merged", "source"


@dataclass(frozen=True)
class Export:
    text: str
    incomplete: list[int]
    """The numbers of the chapters in which text is missing."""


def untranslated_chapters(edition: Edition) -> list[int]:
    chunks = edition.chunks.filter(is_untranslated=True)
    chapters = edition.novel.chapters.filter(pk__in=chunks.values("chapter"))
    return list(chapters.values_list("number", flat=True))


def export_text(edition: Edition, which: str = FINAL) -> Export:
    """The final, merged or source text, or a draft's. Where it has none, the source stands in."""
    if which == SOURCE:
        return Export(_join(edition, edition.novel.chapters.values_list("text", flat=True)), [])
    if which not in (FINAL, MERGED):
        return _export_draft(edition, which)
    return Export(
        _assemble(edition, _working_texts(edition, which)), untranslated_chapters(edition)
    )


def _working_texts(edition: Edition, which: str) -> dict[int, str]:
    chunks = edition.chunks.exclude(head=None)
    if which == FINAL:
        return dict(chunks.values_list("pk", "head__text"))
    merges = chunks.filter(revisions__cause=MERGED).order_by("revisions__number")
    return dict(merges.values_list("pk", "revisions__text"))


def _export_draft(edition: Edition, name: str) -> Export:
    draft = edition.drafts.filter(name=name).first()
    if draft is None:
        names = [FINAL, MERGED, SOURCE, *edition.drafts.values_list("name", flat=True)]
        raise InputError(f"There is no text called “{name}”. Choose from {', '.join(names)}.")
    if draft.is_uploaded:
        texts = dict(draft.chapters.values_list("chapter", "text"))
        chapters = list(edition.novel.chapters.all())
        return Export(
            _join(edition, (texts.get(chapter.pk, chapter.text) for chapter in chapters)),
            [chapter.number for chapter in chapters if chapter.pk not in texts],
        )
    lacking = edition.chunks.exclude(candidates__draft=draft).values("chapter")
    return Export(
        _assemble(edition, dict(draft.candidates.values_list("chunk", "text"))),
        list(Chapter.objects.filter(pk__in=lacking).values_list("number", flat=True)),
    )


def _assemble(edition: Edition, texts: dict[int, str]) -> str:
    chunks = edition.chunks.order_by("chapter__number", "position")
    chapters = groupby(chunks.values_list("chapter", "pk", "source"), itemgetter(0))
    return _join(
        edition, ("".join(texts.get(pk, source) for _, pk, source in rows) for _, rows in chapters)
    )


def _join(edition: Edition, chapters: Iterable[str]) -> str:
    if edition.novel.line_aligned:
        return "".join(chapters)
    paragraphs = (line.strip() for chapter in chapters for line in chapter.split("\n"))
    return "\n\n".join(filter(None, paragraphs)) + "\n"
