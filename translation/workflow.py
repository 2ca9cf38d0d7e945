"""Chapters are assigned, approved and delivered. A later change shows against all three."""

from collections.abc import Collection, Mapping

from django.contrib.auth.models import User
from django.db.models import F, Q

from translation.bulk import update_rows
from translation.errors import InputError
from translation.locks import exclusive
from translation.models import Chunk, Edition, EditionChapter, Revision
from translation.prose import list_chapters

APPROVED = Q(approved_version=F("version"))
TO_REAPPROVE = Q(approved_version__lt=F("version"))
CHANGED_SINCE_DELIVERY = Q(delivered_version__lt=F("version"))


def mark_changed(chunks: Collection[Chunk]) -> None:
    """Note that the text of some chunks, all of one edition, is not what it was."""
    states = EditionChapter.objects.filter(
        edition__in={chunk.edition_id for chunk in chunks},
        chapter__in={chunk.chapter_id for chunk in chunks},
    )
    states.update(version=F("version") + 1)


def assign(edition: Edition, first: int, last: int, user: User | None) -> int:
    return edition.chapters.filter(chapter__number__range=(first, last)).update(assignee=user)


@exclusive
def approve(state: EditionChapter, seen: int, by: User) -> None:
    """Approve version `seen` of a chapter. From then on, no merge or model rewrites it."""
    chunks = Chunk.objects.filter(edition=state.edition_id, chapter=state.chapter_id)
    if chunks.filter(is_untranslated=True).exists():
        raise InputError("Some of this chapter has no usable translation yet.")
    unchanged = EditionChapter.objects.filter(pk=state.pk, version=seen)
    if not unchanged.update(approved_version=seen, approver=by):
        raise InputError(
            "This chapter has changed since you opened it. Here it is as it now stands."
        )
    chunks.update(is_edited=True)


@exclusive
def withdraw_approval(state: EditionChapter) -> None:
    chunks = Chunk.objects.filter(edition=state.edition_id, chapter=state.chapter_id)
    by_hand = Revision.objects.filter(chunk__in=chunks, book_edit=None).exclude(author=None)
    chunks.exclude(pk__in=by_hand.values("chunk")).update(is_edited=False)
    EditionChapter.objects.filter(pk=state.pk).update(approved_version=None, approver=None)


@exclusive
def record_delivery(
    edition: Edition, versions: Mapping[int, int], format: str, by: User | None
) -> None:
    """Record an export. `versions`, by chapter number, must be read before the text is."""
    edition.deliveries.create(author=by, format=format, chapters=list_chapters(set(versions) - {0}))
    ids = dict(edition.chapters.values_list("chapter__number", "pk"))
    update_rows(EditionChapter, ["delivered_version"], ((v, ids[n]) for n, v in versions.items()))
