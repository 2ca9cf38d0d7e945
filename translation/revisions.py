"""The only way in which a chunk's working text changes."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from translation.bulk import update_rows
from translation.errors import InputError
from translation.models import BookEdit, Chunk, Revision
from translation.text.patches import Patch
from translation.workflow import mark_changed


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
        cause=cause,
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
            Revision.objects.bulk_create(revisions)
            update_rows(Chunk, ["head"], ((new.pk, new.chunk_id) for new in revisions))
            mark_changed([new.chunk for new in revisions if new.text != new.chunk.text])
    except IntegrityError:
        raise StaleRevision from None
    for revision in revisions:
        revision.chunk.head = revision
