"""Makes SQLite's writers take turns.

A waiting writer only polls for the lock, so a job that commits and begins again at once would keep
a person waiting until it ends. Here a writer holds a turnstile for as long as it waits, and the job
has to queue behind it.
"""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import BaseFileLock, FileLock, Timeout

from translation.contention import is_job, note_wait

POLL_SECONDS = 0.002
LATELY_SECONDS = 1

_line = threading.Lock()
"""Polling favours nobody, so a process's threads come to the turnstile one at a time, in order."""


def install(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite" and _take_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _take_turn)


def _take_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    if not sql.startswith("BEGIN"):
        return execute(sql, *arguments)
    with _line, _pass_turnstile():
        begun = _begin(execute, sql, *arguments)
        if not is_job():
            with suppress(OSError):  # It is only a hint.
                _footprint().touch()
        return begun


def _pass_turnstile() -> AbstractContextManager[object]:
    try:
        return _turnstile().acquire(blocking=False)
    except Timeout:
        passed = _turnstile().acquire(poll_interval=POLL_SECONDS)
        _note_wait()
        return passed


def _begin(execute: Callable[..., Any], *arguments: Any) -> Any:
    """Poll briskly. SQLite would sleep ever longer, up to 100 ms, while the lock lay free."""
    database = arguments[-1]["connection"]
    patience = database.settings_dict["OPTIONS"]["timeout"]
    deadline = time.monotonic() + patience
    database.connection.execute(f"PRAGMA busy_timeout={1000 * POLL_SECONDS:.0f}")
    try:
        while True:
            try:
                return execute(*arguments)
            except OperationalError as error:
                is_busy = getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
                _note_wait()
    finally:
        database.connection.execute(f"PRAGMA busy_timeout={1000 * patience}")


def _note_wait() -> None:
    with suppress(OSError):
        if time.time() - _footprint().stat().st_mtime < LATELY_SECONDS:
            note_wait(None)


def _footprint() -> Path:
    """Its time tells other processes when a person last began to write."""
    return Path(settings.DATA_DIR, "last-write")


@cache
def _turnstile() -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "turnstile.lock")
