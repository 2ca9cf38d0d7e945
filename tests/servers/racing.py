"""Makes two changes collide in the same way every time."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from tests.servers.waiting import wait_until


def race(first, second):
    """Begin the second while the first is made but not committed, each on its own connection.

    The first commits once the second has ended or is held up by it. Returns what each returned or
    raised, and whether the second was held up.
    """
    made, may_commit, writes = (threading.Event() for _ in range(3))

    def lead():
        with transaction.atomic():
            try:
                return first()
            finally:
                made.set()
                may_commit.wait()

    def watch(execute, sql, *arguments):
        if not sql.startswith(("SELECT", "PRAGMA")):
            writes.set()
        return execute(sql, *arguments)

    def follow():
        connection.ensure_connection()
        with connection.execute_wrapper(watch):
            return second()

    def is_held_up():
        if connection.vendor == "sqlite":
            return writes.is_set()
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return bool(cursor.fetchall())

    with ThreadPoolExecutor(2) as threads:
        leader = threads.submit(_outcome, lead)
        try:
            made.wait()
            follower = threads.submit(_outcome, follow)
            wait_until(lambda: follower.done() or is_held_up())
            was_held_up = not follower.done()
        finally:
            may_commit.set()
    return leader.result(), follower.result(), was_held_up


def _outcome(change):
    try:
        return change()
    except Exception as error:
        return error
    finally:
        connection.close()
