"""Queues the work that a person's change leaves behind, so that their page answers at once."""

from django.contrib.auth.models import User

from translation.jobs import runs
from translation.jobs.models import Job, Run
from translation.locks import exclusive
from translation.models import BookEdit, Edition

_PROOFREADING = ["proofread"]
_BOOK_EDIT = ["edit-book", "proofread"]
_EXTRACTION = ["extract", "proofread"]


@exclusive
def proofread(edition: Edition, by: User) -> None:
    """Apply decisions and count terms again. A job that has not begun will see to both."""
    waiting = Job.objects.filter(run__edition=edition, run__stages=_PROOFREADING, token=None)
    # The lock keeps that job from beginning until this change is there for it to see.
    if not waiting.select_for_update(of=["self"]).first():
        runs.start(edition, _PROOFREADING, by=by, urgent=True)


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
