"""The text that leaves Litproj, and the reasons why it may not be ready."""

from glossary.models import Entry
from glossary.proofreading.embedded import catch_up
from translation.errors import InputError
from translation.exporting import FINAL, MERGED, export_text, untranslated_chapters
from translation.models import Chunk, Edition
from translation.prose import list_chapters


def has_outstanding_work(edition: Edition) -> bool:
    """Whether an import is waiting for a run to align, merge or search it."""
    return (
        edition.chunks.filter(due__lt=Chunk.Due.PROOFREAD).exists()
        or edition.drafts.filter(chapters__is_cut=False).exists()
        or edition.entries.filter(is_located=False, status=Entry.Status.DECIDED).exists()
    )


def require_translated(edition: Edition) -> None:
    _refuse(untranslated_chapters(edition))


def novel_text(edition: Edition, which: str = FINAL, *, allow_incomplete: bool = False) -> str:
    if which in (FINAL, MERGED) and not allow_incomplete and has_outstanding_work(edition):
        raise InputError("The latest import has not been processed yet. Finish a run first.")
    if which == FINAL:
        catch_up(edition)
    export = export_text(edition, which)
    if not allow_incomplete:
        _refuse(export.incomplete)
    return export.text


def _refuse(chapters: list[int]) -> None:
    if chapters:
        raise InputError(f"Text has no usable translation in {list_chapters(chapters)}.")
