"""Queues the work that a person's change leaves behind, so that their page answers at once."""

from django.contrib.auth.models import User

from translation.jobs import runs
from translation.jobs.models import Run
from translation.models import BookEdit, Edition

_BOOK_EDIT = ["edit-book", "proofread"]
_EXTRACTION = ["extract", "proofread"]


def proofread(edition: Edition, by: User) -> None:
    runs.start(edition, ["proofread"], by=by, urgent=True)


def edit_book(edition: Edition, by: User) -> None:
    runs.start(edition, _BOOK_EDIT, by=by, urgent=True)


def is_editing_book(edition: Edition) -> bool:
    unfinished = [BookEdit.State.APPLYING, BookEdit.State.UNDOING]
    return (
        edition.book_edits.filter(state__in=unfinished).exists()
        or edition.runs.filter(state=Run.State.RUNNING, stages=_BOOK_EDIT).exists()
    )


def extract(edition: Edition, by: User) -> None:
    if not edition.runs.filter(state=Run.State.QUEUED, stages=_EXTRACTION).exists():
        runs.start(edition, _EXTRACTION, by=by)
