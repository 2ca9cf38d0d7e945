"""Applies decisions to the working text, without a model."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.db import transaction

from glossary import counts
from glossary.proofreading import passages
from translation.jobs.leases import Lease
from translation.models import Chunk, Edition

CHUNKS_A_COMMIT = 250

Commit = Callable[[], AbstractContextManager[object]]


def proofread(lease: Lease) -> None:
    """Stage: correct the chunks that a decision or a new text has touched."""
    catch_up(lease.edition, lease.commit)


def catch_up(edition: Edition, commit: Commit = transaction.atomic) -> None:
    due = edition.chunks.filter(due=Chunk.Due.PROOFREAD)
    while due.exists():
        # Reading inside the transaction keeps a decision from slipping between read and write.
        with commit():
            batch = passages.load(edition, due[:CHUNKS_A_COMMIT])
            passages.store([(passage.chunk, passage.corrected()) for passage in batch])
    while edition.entries.filter(needs_recount=True).exists():
        with commit():
            counts.recount(edition)
