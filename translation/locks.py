"""Changes to one novel take turns, so that each can trust what it has read.

SQLite has one writer at a time anyway. On PostgreSQL, different novels change side by side.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import connection, transaction

from translation.contention import is_job, note_wait
from translation.models import Novel

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")


class Lock(IntEnum):
    """What there is to lock besides novels, whose keys are their ids."""

    DISPATCH = -1
    NEW_NOVEL = -2
    SIGN_UP = -3


_OWNERS = ("edition", "entry", "chunk", "campaign")
_held: ContextVar[frozenset[int]] = ContextVar("held", default=frozenset())

# People share a second lock, which keeps nobody out, so that a job can see who is in its way.
_SHOW_UP_AND_LOCK = (
    "SELECT pg_advisory_xact_lock_shared(0, %(key)s), pg_advisory_xact_lock(%(key)s)"
)
_TRY_OR_LOOK = """SELECT CASE
    WHEN pg_try_advisory_xact_lock(%(key)s) THEN 'locked'
    WHEN EXISTS (
        SELECT FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'
            AND objid = CAST(%(key)s AS integer)::oid
    ) THEN 'person'
    ELSE 'job' END"""


def key_of(subject: Any) -> int:
    if isinstance(subject, Lock):
        return subject.value
    if isinstance(subject, Novel):
        return subject.pk
    if hasattr(subject, "novel_id"):
        return int(subject.novel_id)
    owner = next(name for name in _OWNERS if hasattr(subject, name))
    return key_of(getattr(subject, owner))


@contextmanager
def locked(subject: object) -> Iterator[None]:
    """A transaction that has a lock, a novel or the novel that owns something to itself."""
    key, held = key_of(subject), _held.get()
    with transaction.atomic():
        if connection.vendor == "postgresql" and key not in held:
            _lock_on_postgresql(key)
        earlier = _held.set(held | {key})
        try:
            yield
        finally:
            _held.reset(earlier)


def _lock_on_postgresql(key: int) -> None:
    """Unlike a row's lock, an advisory one is granted in order of arrival, and writes nothing."""
    with connection.cursor() as cursor:
        if not is_job():
            cursor.execute(_SHOW_UP_AND_LOCK, {"key": key})
            return
        cursor.execute(_TRY_OR_LOOK, {"key": key})
        if (found := cursor.fetchone()) != ("locked",):
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])
        if found == ("person",):
            note_wait(key)


def exclusive(operation: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Run an operation with its first argument `locked`."""

    @wraps(operation)
    def run(subject: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with locked(subject):
            return operation(subject, *args, **kwargs)

    return run
