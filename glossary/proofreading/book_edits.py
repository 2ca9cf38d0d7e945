"""Applies and undoes changes that a person makes throughout the book."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from glossary.proofreading import editing, passages
from glossary.proofreading.correction import Outcome
from glossary.proofreading.passages import Passage
from translation import searching
from translation.bulk import batches
from translation.jobs.leases import Lease
from translation.models import BookEdit, Chunk, Revision
from translation.text import patches
from translation.text.patches import Patch
from translation.text.spans import WordDiff

CHUNKS_A_COMMIT = 100

Cause = Revision.Cause
State = BookEdit.State


def edit_book(lease: Lease) -> None:
    """Stage: finish book edits, and leave out of new chapters what was left out of the old."""
    edits = lease.edition.book_edits.exclude(state=State.UNDONE).select_related("author")
    for edit in edits.exclude(state=State.APPLIED, leaves_out=False).order_by("pk"):
        unchanged = BookEdit.objects.filter(pk=edit.pk, state=edit.state)
        is_undo = edit.state == State.UNDOING
        for batch in batches(_chunk_ids(edit), CHUNKS_A_COMMIT):
            with lease.commit():
                if unchanged.exists():
                    some = passages.load(lease.edition, _outstanding(edit).filter(pk__in=batch))
                    outcomes = list(_undo(edit, some) if is_undo else _apply(edit, some))
                    editing.save(lease.edition, outcomes, _cause(edit), edit.author, edit)
        with lease.commit():
            unchanged.update(state=State.UNDONE if is_undo else State.APPLIED)


def _cause(edit: BookEdit) -> Cause:
    if edit.state == State.UNDOING:
        return Cause.RESTORED
    return Cause.OMITTED if edit.leaves_out else Cause.REPLACED


def _outstanding(edit: BookEdit) -> QuerySet[Chunk]:
    chunks = edit.edition.chunks.exclude(
        pk__in=edit.revisions.filter(cause=_cause(edit)).values("chunk")
    )
    if edit.state == State.UNDOING:
        return chunks.filter(pk__in=edit.revisions.values("chunk"))
    return chunks.exclude(head=None)


def _chunk_ids(edit: BookEdit) -> list[int]:
    if edit.state == State.UNDOING:
        return list(_outstanding(edit).values_list("pk", flat=True))
    return [hit.chunk for hit in searching.search(_outstanding(edit), searching.pattern_of(edit))]


def _apply(edit: BookEdit, some: Sequence[Passage]) -> Iterator[tuple[Chunk, Outcome]]:
    for passage in some:
        chunk = passage.chunk
        if (text := searching.edited(edit, chunk.source, chunk.text)) != chunk.text:
            yield chunk, editing.reworded(passage, text)


def _undo(edit: BookEdit, some: Sequence[Passage]) -> Iterator[tuple[Chunk, Outcome]]:
    history = Revision.objects.filter(chunk__in=[passage.chunk for passage in some])
    by_number = {(revision.chunk_id, revision.number): revision for revision in history}
    made = {r.chunk_id: r for r in by_number.values() if r.book_edit_id == edit.pk}
    for passage in some:
        after = made[passage.chunk.pk]
        before = by_number[after.chunk_id, after.number - 1]
        if _base(passage.chunk.text, passage.patches) == _base(after.text, after.patches):
            yield passage.chunk, editing.restored(passage, before)
        else:
            text = _take_back(before.text, after.text, passage.chunk.text)
            yield passage.chunk, editing.reworded(passage, text)


def _base(text: str, applied: Sequence[Patch]) -> tuple[str, list[Patch]]:
    """A text's own wording, apart from what decisions do to it automatically."""
    return patches.revert(text, applied), [patch for patch in applied if patch.settled]


def _take_back(before: str, after: str, now: str) -> str:
    """Reverse a change where later edits have left it alone."""
    later = WordDiff(after, now)
    reversals = [
        Patch(span[0], now[slice(*span)], before[slice(*old)], [])
        for old, new in WordDiff(before, after).changes
        if (span := later.carry(*new))
    ]
    return patches.apply(now, reversals)
