"""Tells whether other processes are using the database.

One that ran on through a restore would keep the old secret key, and take the ids in its hands for
those of the restored rows.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection

from litproj.database import APPLICATION
from translation.errors import InputError

IN_USE = "The database is in use. Stop every Litproj server, worker and command first."


@contextmanager
def sole_use() -> Iterator[None]:
    """Refuse a database that another process is connected to."""
    with closing(connection):  # That gives up SQLite's lock.
        if not (_lock_file() if connection.vendor == "sqlite" else _is_alone_on_server()):
            raise InputError(IN_USE)
        yield


def _lock_file() -> bool:
    """With a write-ahead log, even an idle connection stands in the way of this lock."""
    connection.ensure_connection()
    with connection.wrap_database_errors:
        try:
            connection.connection.executescript(
                "PRAGMA busy_timeout=0; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
            )
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return False
            raise
    return True


def _is_alone_on_server() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT 1 FROM pg_stat_activity
            WHERE datname = current_database() AND starts_with(application_name, %s)
                AND application_name <> current_setting('application_name')""",
            [APPLICATION],
        )
        return cursor.fetchone() is None
