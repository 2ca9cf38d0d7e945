"""When this process's jobs last had to wait for a person's write.

Waiting for another worker does not count, or two of them would keep making way for each other.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Scope = int | None
"""The key of a lock or, on SQLite, None for the whole database."""

_waits: dict[Scope, float] = {}
_is_job = ContextVar("is_job", default=False)


@contextmanager
def as_job() -> Iterator[None]:
    earlier = _is_job.set(True)
    try:
        yield
    finally:
        _is_job.reset(earlier)


def is_job() -> bool:
    """Whether a worker is writing. A page, the API and a command write for a person."""
    return _is_job.get()


def note_wait(scope: Scope) -> None:
    _waits[scope] = time.monotonic()


def seconds_since_wait(scope: Scope) -> float:
    return time.monotonic() - _waits.get(scope, -math.inf)
