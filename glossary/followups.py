"""Queues the work that a person's change leaves behind, so that their page answers at once."""

from django.contrib.auth.models import User

from translation.jobs import runs
from translation.jobs.models import Run
from translation.models import Edition

_EXTRACTION = ["extract", "proofread"]


def proofread(edition: Edition, by: User) -> None:
    runs.start(edition, ["proofread"], by=by, urgent=True)


def edit_book(edition: Edition, by: User) -> None:
    runs.start(edition, ["edit-book", "proofread"], by=by, urgent=True)


def extract(edition: Edition, by: User) -> None:
    if not edition.runs.filter(state=Run.State.QUEUED, stages=_EXTRACTION).exists():
        runs.start(edition, _EXTRACTION, by=by)
