"""Changes to how an edition is chunked or merged, after which its text is worked over again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User

from translation.errors import InputError
from translation.jobs import runs
from translation.jobs.models import Run
from translation.locks import locked
from translation.models import Edition


@contextmanager
def reworking(edition: Edition, by: User) -> Iterator[None]:
    with locked(edition):
        if edition.runs.filter(state__in=Run.UNFINISHED, is_urgent=False).exists():
            raise InputError("The lead draft and the chunk size cannot change during a run.")
        yield
        runs.start(edition, ["align", "merge", "edit-book", "extract", "proofread"], by=by)
