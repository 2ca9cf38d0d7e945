"""Tells a database that is down, or a disk that is full, from a fault in the program."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, InterfaceError, OperationalError, connection

from translation.errors import InputError

DISK_FULL = "The server's disk is full."
UNREACHABLE = "The database cannot be reached."
UNWRITABLE = "The database cannot be written to. The server's disk may be full."
BUSY = "The database is busy."

_SQLITE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNREACHABLE,
    sqlite3.SQLITE_BUSY: BUSY,
}
# By the beginning of the SQLSTATE.
_POSTGRESQL = {
    "53100": DISK_FULL,
    "25006": UNWRITABLE,
    "58": UNWRITABLE,
    **dict.fromkeys(["08", "57P"], UNREACHABLE),
    **dict.fromkeys(["40", "53", "55P03", "57014"], BUSY),
}


def outage_behind(error: BaseException | None) -> str | None:
    """A sentence that anyone may be shown, if an outage led to this error."""
    outage = None
    # Cleaning up after a failure tends to fail too, so the earliest error is the telling one.
    while error is not None:
        outage = _outage(error) or outage
        error = error.__context__
    return outage


@contextmanager
def explaining_failures() -> Iterator[None]:
    """Turn a failure of the disk or the database into one line for an operator."""
    try:
        yield
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        raise InputError(f"{subject}{error.strerror or error}.") from error
    except Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        if outage_behind(error) == DISK_FULL:
            cause = "the disk is full"
        raise InputError(f"The database {database_name()} failed: {cause}.") from error


def database_name() -> str:
    """Which one this is, without its password."""
    settings = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(settings["NAME"])
    return f"“{settings['NAME']}” at {settings['HOST'] or 'localhost'}:{settings['PORT'] or 5432}"


def _outage(error: BaseException) -> str | None:
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, Error):
        return None
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return _SQLITE.get(code & 0xFF)  # The higher bits refine the code.
    if state := getattr(error.__cause__, "sqlstate", None):
        return next((why for start, why in _POSTGRESQL.items() if state.startswith(start)), None)
    # No code means that no server answered.
    return UNREACHABLE if isinstance(error, OperationalError | InterfaceError) else None
