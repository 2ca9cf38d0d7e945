"""How the many threads of a worker share the database."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, InternalError, OperationalError, connection

from translation.contention import Scope, as_job, seconds_since_wait
from translation.locks import key_of, locked

OUTAGE = (OperationalError, InterfaceError, InternalError)
"""The database is out of reach, has ended the session, or cannot be written to."""
OUTAGE_SECONDS = 30
"""How long a database that has failed is waited for."""
RETRY_SECONDS = 1
CROWDED_SECONDS = 1.5
COURTESY_SECONDS = 0.15
"""Whoever has just written is about to load their next page, and gets the processor for so long."""
SILENCE_SECONDS = 60
"""PostgreSQL takes the locks of a worker that says nothing in mid-transaction for so long."""


class _Queue:
    """Threads queue here first. In the database, they would poll for SQLite's lock or use up
    PostgreSQL's connections, and a person's write would stand behind them all."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._refusal: Exception | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        release_connection()
        earlier = self._refusal
        with self._lock:
            # Hundreds of threads that each waited in turn for a dead server would take an hour.
            if self._refusal is not earlier:
                raise OperationalError(str(self._refusal))
            try:
                connection.ensure_connection()
            except OUTAGE as error:
                self._refusal = error
                raise
            yield


_queues: dict[Scope, _Queue] = {}


def _scope(subject: object) -> Scope:
    return None if connection.vendor == "sqlite" else key_of(subject)


@contextmanager
def write(subject: object, *, in_bulk: bool = False) -> Iterator[None]:
    """`locked`, for a worker. `in_bulk` is for a job that makes one commit after another."""
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite and not connection.in_atomic_block:
        # Waiting for the disk at each commit would allow some 40 calls a second. A killed process
        # still loses nothing; a power cut can take back a worker's last jobs, which are done again.
        connection.cursor().execute("PRAGMA synchronous=NORMAL")
        connection.cursor().execute("PRAGMA wal_autocheckpoint=4000")
    scope = _scope(subject)
    with _queues.setdefault(scope, _Queue()).turn():  # In one step, as threads may ask at once.
        if in_bulk and (pause := COURTESY_SECONDS - seconds_since_wait(scope)) > 0:
            time.sleep(pause)
        with as_job(), locked(subject):
            if not is_sqlite:
                setting = f"idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'"
                connection.cursor().execute(f"SET LOCAL {setting}")
            yield


def is_crowded(subject: object) -> bool:
    """Whether this process has lately had to wait for a person's write to something."""
    return seconds_since_wait(_scope(subject)) < CROWDED_SECONDS


def release_connection() -> None:
    """Give this thread's connection back to its pool, before a wait."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def persist(change: Callable[[], object]) -> None:
    """Make a change that is safe to repeat and costly to lose, through a short outage."""
    deadline = time.monotonic() + OUTAGE_SECONDS
    while True:
        try:
            change()
            return
        except OUTAGE:
            if time.monotonic() > deadline:
                raise
            connection.close()
            time.sleep(RETRY_SECONDS)
