"""Applies decisions to the working text, without a model."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice

from django.db.models import F, QuerySet

from glossary import counts
from glossary.mentions import IN_WORKING_TEXT
from glossary.models import Entry, Mention
from glossary.proofreading import passages
from translation.jobs.leases import Lease
from translation.locks import locked
from translation.models import Chunk, Edition

CHUNKS_A_COMMIT = 250


def proofread(lease: Lease) -> None:
    """Stage: correct the chunks that a decision or a new text has touched."""
    catch_up(lease.edition, lease)


def catch_up(edition: Edition, lease: Lease | None = None) -> None:
    def commit() -> AbstractContextManager[None]:
        return lease.commit() if lease else locked(edition)

    def size() -> int:
        return lease.chunks_a_commit if lease else CHUNKS_A_COMMIT

    def give_way() -> None:
        if lease:
            lease.give_way()

    due = edition.chunks.filter(due=Chunk.Due.PROOFREAD)
    for entry_ids in _unapplied(edition):
        give_way()
        mentions = Mention.objects.filter(entry__in=entry_ids)
        with commit():
            done = Chunk.objects.filter(pk__in=mentions.values("chunk"), due=Chunk.Due.NOTHING)
            done.update(due=Chunk.Due.PROOFREAD)
            Entry.objects.filter(pk__in=entry_ids).update(is_applied=True)
        held_back = _held_back(mentions)
        while batch := list(islice(held_back, size())):
            with commit():
                _correct(edition, edition.chunks.filter(pk__in=batch))
    while due.exists():
        give_way()
        with commit():
            _correct(edition, due[: size()])
    while edition.entries.filter(needs_recount=True).exists():
        with commit():
            counts.recount(edition)


def _unapplied(edition: Edition) -> Iterator[list[int]]:
    """Each entry once, or people who keep deciding could keep a job here for ever."""
    entries, last = edition.entries.filter(is_applied=False).order_by("pk"), 0
    while entry_ids := counts.a_commit_of(entries.filter(pk__gt=last)):
        yield entry_ids
        last = entry_ids[-1]


def _held_back(mentions: QuerySet[Mention]) -> Iterator[int]:
    """The chunks that wait for an earlier stage, which a long run may reach only in hours."""
    shown = mentions.filter(IN_WORKING_TEXT, revision=F("chunk__head"))
    waiting = shown.filter(chunk__due__lt=Chunk.Due.PROOFREAD)
    return iter(waiting.values_list("chunk", flat=True).distinct())


def _correct(edition: Edition, chunks: QuerySet[Chunk]) -> None:
    """Call it inside a transaction, so that no decision slips between reading and writing."""
    batch = passages.load(edition, chunks)
    passages.store([(passage.chunk, passage.corrected()) for passage in batch])
