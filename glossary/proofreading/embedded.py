"""Applies decisions to the working text, without a model."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from glossary import counts
from glossary.models import Entry, Mention
from glossary.proofreading import passages
from translation.jobs.leases import Lease
from translation.locks import locked
from translation.models import Chunk, Edition

ENTRIES_A_COMMIT = 100

Commit = Callable[[], AbstractContextManager[object]]


def proofread(lease: Lease) -> None:
    """Stage: correct the chunks that a decision or a new text has touched."""
    catch_up(lease.edition, lease.commit, lease.chunks_a_commit)


def catch_up(edition: Edition, commit: Commit | None = None, size: int = 250) -> None:
    commit = commit or partial(locked, edition)
    unapplied = edition.entries.filter(is_applied=False)
    due = edition.chunks.filter(due=Chunk.Due.PROOFREAD)
    while unapplied.exists():
        with commit():
            _mark_due(list(unapplied.values_list("pk", flat=True)[:ENTRIES_A_COMMIT]))
    while due.exists():
        # Reading inside the transaction keeps a decision from slipping between read and write.
        with commit():
            batch = passages.load(edition, due[:size])
            passages.store([(passage.chunk, passage.corrected()) for passage in batch])
    while edition.entries.filter(needs_recount=True).exists():
        with commit():
            counts.recount(edition)


def _mark_due(entry_ids: list[int]) -> None:
    mentioning = Mention.objects.filter(entry__in=entry_ids).values("chunk")
    Chunk.objects.filter(pk__in=mentioning, due=Chunk.Due.NOTHING).update(due=Chunk.Due.PROOFREAD)
    Entry.objects.filter(pk__in=entry_ids).update(is_applied=True)
