"""When this process last had to wait for another's write."""

import math
import time

Scope = int | None
"""The key of a lock or, on SQLite, None for the whole database."""

_waits: dict[Scope, float] = {}


def note_wait(scope: Scope) -> None:
    _waits[scope] = time.monotonic()


def seconds_since_wait(scope: Scope) -> float:
    return time.monotonic() - _waits.get(scope, -math.inf)
