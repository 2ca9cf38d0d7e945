"""Starts the processes that are no command of ours: a WSGI server's, and `celery worker`."""

import sys

from celery.signals import worker_init
from django.db import connection

from translation.errors import InputError


@worker_init.connect
def prepare_or_exit(**signal: object) -> None:
    from litproj.outages import explaining_failures
    from litproj.upgrading import prepare_database  # Django is set up by now.

    try:
        with explaining_failures():
            prepare_database()
    except InputError as error:
        sys.exit(str(error))
    # The process may fork next, and its children must not share connections.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
