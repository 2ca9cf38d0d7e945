"""Applies and undoes changes that a person makes throughout the book.

They don't lock a chunk as an edit by hand does. When it is merged anew, they are applied again.
"""

from collections.abc import Iterator, Sequence

from django.db.models import Exists, OuterRef, QuerySet

from glossary.proofreading import editing, passages
from glossary.proofreading.editing import Change
from glossary.proofreading.passages import Passage
from translation import searching, verdicts
from translation.bulk import batches
from translation.jobs.leases import Lease
from translation.models import BookEdit, Chunk, Revision
from translation.text import patches
from translation.text.patches import Patch
from translation.text.spans import WordDiff

OPPOSITE_A_NOTE = "opposite Chinese that is to be left out"

Cause = Revision.Cause
State = BookEdit.State


def edit_book(lease: Lease) -> None:
    """Stage: finish book edits, and bring text that has been merged since into line with them."""
    edits = lease.edition.book_edits.exclude(state=State.UNDONE).select_related("author")
    for edit in edits.order_by("pk"):
        unchanged = BookEdit.objects.filter(pk=edit.pk, state=edit.state)
        is_undo = edit.state == State.UNDOING
        for batch in _batches(edit, lease.chunks_a_commit):
            with lease.commit():
                if unchanged.exists():
                    chunks = _outstanding(edit).filter(pk__in=batch)
                    changes = list(_undo(edit, chunks) if is_undo else _apply(edit, chunks))
                    editing.save(lease.edition, changes, _cause(edit), edit.author, edit)
        with lease.commit():
            unchanged.update(state=State.UNDONE if is_undo else State.APPLIED)


def _cause(edit: BookEdit) -> Cause:
    if edit.state == State.UNDOING:
        return Cause.RESTORED
    return Cause.OMITTED if edit.leaves_out else Cause.REPLACED


def _outstanding(edit: BookEdit) -> QuerySet[Chunk]:
    merged_since = Revision.objects.filter(
        chunk=OuterRef("chunk"), number__gt=OuterRef("number"), cause=Cause.MERGED
    )
    standing = edit.revisions.filter(~Exists(merged_since))
    chunks = edit.edition.chunks.exclude(pk__in=standing.filter(cause=_cause(edit)).values("chunk"))
    if edit.state == State.UNDOING:
        return chunks.filter(pk__in=standing.values("chunk"))
    if edit.state == State.APPLIED and not edit.leaves_out:
        return chunks.filter(pk__in=edit.revisions.values("chunk"))
    return chunks.exclude(head=None)


def _batches(edit: BookEdit, size: int) -> Iterator[Sequence[int]]:
    chunks = _outstanding(edit)
    if edit.state == State.UNDOING:
        return batches(list(chunks.values_list("pk", flat=True)), size)
    ids = [hit.chunk for hit in searching.search(edit, chunks) if hit.is_change]
    # A match can run through several chunks, and is gone once the first of them has changed.
    return batches(ids, max(1, len(ids)) if edit.leaves_out else size)


def _apply(edit: BookEdit, chunks: QuerySet[Chunk]) -> Iterator[Change]:
    hits = {hit.chunk: hit for hit in searching.search(edit, chunks)}
    for passage in passages.load(edit.edition, chunks, typed=edit.replacement):
        chunk = passage.chunk
        if (hit := hits.get(chunk.pk)) and hit.is_change:
            verdict = verdicts.of_few_words(edit.edition, chunk, hit.edited)
            if hit.needs_person:
                verdict = verdict._replace(problem=OPPOSITE_A_NOTE)
            elif edit.leaves_out and not hit.edited.strip():
                verdict = verdicts.CLEAR
            yield Change(chunk, editing.reworded(passage, hit.edited), verdict)


def _undo(edit: BookEdit, chunks: QuerySet[Chunk]) -> Iterator[Change]:
    history = Revision.objects.filter(chunk__in=chunks).order_by("number")
    by_number = {(revision.chunk_id, revision.number): revision for revision in history}
    made = {r.chunk_id: r for r in by_number.values() if r.book_edit_id == edit.pk}
    for passage in passages.load(edit.edition, chunks, typed=edit.pattern):
        chunk, after = passage.chunk, made[passage.chunk.pk]
        before = by_number[chunk.pk, after.number - 1]
        if _is_as_left(passage, after):
            yield Change(chunk, editing.restored(passage, before), verdicts.before(after))
        else:
            text = _take_back(before.text, after.text, chunk.text)
            verdict = verdicts.of_few_words(edit.edition, chunk, text)
            yield Change(chunk, editing.reworded(passage, text), verdict)


def _is_as_left(passage: Passage, revision: Revision) -> bool:
    """Whether nothing has happened since a revision, but for what decisions do by themselves."""

    def own_wording(text: str, applied: Sequence[Patch]) -> tuple[str, list[Patch]]:
        return patches.revert(text, applied), [patch for patch in applied if patch.settled]

    now, then = (passage.chunk.text, passage.patches), (revision.text, revision.patches)
    return own_wording(*now) == own_wording(*then)


def _take_back(before: str, after: str, now: str) -> str:
    """Reverse a change where later edits have left it alone."""
    later = WordDiff(after, now)
    reversals = [
        Patch(span[0], now[slice(*span)], before[slice(*old)], [])
        for old, new in WordDiff(before, after).changes
        if (span := later.carry(*new))
    ]
    return patches.apply(now, reversals) if now.strip() else now
