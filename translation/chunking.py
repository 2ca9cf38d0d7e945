"""Gives each edition its chunks."""

from collections.abc import Collection

from translation.bulk import insert_rows
from translation.locks import exclusive
from translation.models import Chapter, Chunk, Edition, EditionChapter
from translation.text.chunks import split_chunks


def add_chunks(edition: Edition, chapters: Collection[Chapter]) -> None:
    EditionChapter.objects.bulk_create(
        (EditionChapter(edition=edition, chapter=chapter) for chapter in chapters),
        ignore_conflicts=True,
    )
    by_line = edition.novel.line_aligned
    blank = {
        "due": Chunk.Due.MERGE.value,
        "is_edited": False,
        "is_untranslated": True,
        "problem": "",
        "assessment": "",
    }
    insert_rows(
        Chunk,
        ["edition", "chapter", "position", "is_heading", "source", *blank],
        (
            (edition.pk, chapter.pk, n, not n and chapter.heading_length > 0, text, *blank.values())
            for chapter in chapters
            for n, text in enumerate(
                split_chunks(
                    chapter.text, chapter.heading_length, edition.chunk_size, by_line=by_line
                )
            )
        ),
    )


@exclusive
def set_chunk_size(edition: Edition, size: int) -> None:
    """Cut anew the chapters on which no work has been done."""
    edition.chunk_size = size
    edition.save(update_fields=["chunk_size"])
    begun = edition.chunks.exclude(candidates=None, head=None).values("chapter")
    edition.chunks.exclude(chapter__in=begun).delete()
    add_chunks(edition, edition.novel.chapters.exclude(pk__in=begun))
