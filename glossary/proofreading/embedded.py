"""Applies decisions to the working text, without a model."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from django.db.models import F, QuerySet

from glossary import counts
from glossary.mentions import IN_WORKING_TEXT
from glossary.models import Entry, Mention
from glossary.proofreading import passages
from translation.bulk import batches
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
    while entry_ids := list(unapplied.values_list("pk", flat=True)[:ENTRIES_A_COMMIT]):
        with commit():
            held_back = _mark_due(entry_ids)
        for batch in batches(held_back, size):
            with commit():
                _correct(edition, edition.chunks.filter(pk__in=batch))
    while due.exists():
        with commit():
            _correct(edition, due[:size])
    while edition.entries.filter(needs_recount=True).exists():
        with commit():
            counts.recount(edition)


def _mark_due(entry_ids: list[int]) -> list[int]:
    """Returns the chunks that wait for an earlier stage, which a long run may reach in hours."""
    mentions = Mention.objects.filter(entry__in=entry_ids)
    mentioning = Chunk.objects.filter(pk__in=mentions.values("chunk"))
    mentioning.filter(due=Chunk.Due.NOTHING).update(due=Chunk.Due.PROOFREAD)
    Entry.objects.filter(pk__in=entry_ids).update(is_applied=True)
    shown = mentions.filter(IN_WORKING_TEXT, revision=F("chunk__head"))
    held_back = shown.filter(chunk__due__lt=Chunk.Due.PROOFREAD)
    return list(held_back.values_list("chunk", flat=True).distinct())


def _correct(edition: Edition, chunks: QuerySet[Chunk]) -> None:
    """Call it inside a transaction, so that no decision slips between reading and writing."""
    batch = passages.load(edition, chunks)
    passages.store([(passage.chunk, passage.corrected()) for passage in batch])
