"""How the many threads of a worker share the database."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, connection

from translation.locks import key_of, locked

OUTAGE = (OperationalError, InterfaceError)
"""The database is out of reach, or its disk is full."""

# Threads queue here first. In the database, they would poll for SQLite's lock or use up
# PostgreSQL's connections, and a person's write would stand behind them all.
_queues: defaultdict[int | None, threading.RLock] = defaultdict(threading.RLock)


@contextmanager
def write(subject: object) -> Iterator[None]:
    """`locked`, for a worker."""
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite and not connection.in_atomic_block:
        # Waiting for the disk at each commit would allow some 40 calls a second. A killed process
        # still loses nothing; a power cut can take back a worker's last jobs, which are done again.
        connection.cursor().execute("PRAGMA synchronous=NORMAL")
        connection.cursor().execute("PRAGMA wal_autocheckpoint=1000")
    queue = _queues[None if is_sqlite else key_of(subject)]
    release_connection()
    with queue, locked(subject):
        yield


def release_connection() -> None:
    """Give this thread's connection back to its pool, before a wait."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()
