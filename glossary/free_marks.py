"""Marks on the passages that a detector found to be freely translated."""

from collections.abc import Sequence

from django.db import models, transaction

from translation.models import Chunk, Revision


class FreeMark(models.Model):
    """It lapses when the passage gets a newer revision, or its Chinese is corrected."""

    revision = models.OneToOneField(
        Revision, models.CASCADE, primary_key=True, related_name="free_mark"
    )
    share = models.FloatField(help_text="How much of the wording is free, from 0 to 1.")
    source = models.TextField(help_text="The Chinese that the detector saw.")

    def __str__(self) -> str:
        return f"{self.share:.0%}"


def free_mark(chunk: Chunk) -> FreeMark | None:
    """The mark in force. Select `head__free_mark` with the chunk, and this takes no query."""
    mark: FreeMark | None = getattr(chunk.head, "free_mark", None)
    return mark if mark and mark.source == chunk.source else None


def markable(chunks: models.QuerySet[Chunk]) -> list[Chunk]:
    """The translated passages in order, less the headings."""
    found = chunks.filter(is_heading=False, is_untranslated=False).select_related("head")
    ordered = found.order_by("chapter__number", "position")
    return [chunk for chunk in ordered if chunk.source.strip() and chunk.text.strip()]


@transaction.atomic
def store(scored: Sequence[tuple[Chunk, float]], threshold: float) -> int:
    """Replace the marks of chunks, given as they were when scored. Returns how many got one."""
    FreeMark.objects.filter(revision__chunk__in=[chunk for chunk, _ in scored]).delete()
    marks = [
        FreeMark(revision_id=chunk.head_id, share=share, source=chunk.source)
        for chunk, share in scored
        if share >= threshold
    ]
    return len(FreeMark.objects.bulk_create(marks))


def clear(chunks: models.QuerySet[Chunk]) -> int:
    return FreeMark.objects.filter(revision__chunk__in=chunks).delete()[0]
