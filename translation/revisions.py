"""The only way in which a chunk's working text changes."""

import json
from collections.abc import Sequence
from operator import attrgetter

from django.contrib.auth.models import User
from django.db import IntegrityError, connection, transaction
from django.db.models import Max
from django.utils import timezone

from translation.bulk import insert_rows, update_rows
from translation.errors import InputError
from translation.models import BookEdit, Chunk, Revision
from translation.text.patches import Patch
from translation.workflow import mark_changed

_PLAIN = [
    *("chunk_id", "number", "cause", "author_id", "agent", "book_edit_id", "merged_id"),
    *("was_untranslated", "prior_problem", "text"),
]


class StaleRevision(InputError):
    def __init__(self) -> None:
        super().__init__("This passage has changed since you opened it.")


def revise(
    chunk: Chunk,
    text: str,
    cause: Revision.Cause,
    *,
    patches: Sequence[Patch] = (),
    dormant: Sequence[Patch] = (),
    author: User | None = None,
    agent: str = "",
    book_edit: BookEdit | None = None,
) -> Revision:
    """An unsaved successor to the head that the chunk was loaded with."""
    return Revision(
        chunk=chunk,
        number=chunk.head.number + 1 if chunk.head else 1,
        text=text,
        cause=str(cause),
        patch_rows=[list(patch) for patch in patches],
        dormant_rows=[list(patch) for patch in dormant],
        merged_id=chunk.merged_id,
        was_untranslated=chunk.is_untranslated,
        prior_problem=chunk.problem,
        author=author,
        agent=agent,
        book_edit=book_edit,
    )


def add(revisions: Sequence[Revision]) -> None:
    """Make revisions the heads of their chunks, unless any parent has a successor already."""
    try:
        with transaction.atomic():
            _insert(revisions)
            update_rows(Chunk, ["head"], ((new.pk, new.chunk_id) for new in revisions))
            mark_changed([new.chunk for new in revisions if new.text != new.chunk.text])
    except IntegrityError:
        raise StaleRevision from None
    for revision in revisions:
        revision.chunk.head = revision


def _insert(revisions: Sequence[Revision]) -> None:
    """As `bulk_create` would, in a third of the time. One decision can bring thousands."""
    now, plain = timezone.now(), attrgetter(*_PLAIN)
    created = connection.ops.adapt_datetimefield_value(now)
    insert_rows(
        Revision,
        [*_PLAIN, "created", "patch_rows", "dormant_rows"],
        ((*plain(r), created, *map(json.dumps, (r.patch_rows, r.dormant_rows))) for r in revisions),
    )
    stored = Revision.objects.filter(chunk__in=[revision.chunk_id for revision in revisions])
    newest = dict(stored.values_list("chunk").annotate(Max("pk")))
    for revision in revisions:
        revision.pk, revision.created = newest[revision.chunk_id], now
