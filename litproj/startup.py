"""Starts the processes that last: a web server's, and a worker's."""

import sys

from celery.signals import worker_init
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver

from translation import garbage
from translation.errors import InputError


def load_site() -> WSGIHandler:
    site = get_wsgi_application()
    get_resolver().url_patterns  # noqa: B018  The first page would wait for the views to load.
    garbage.collect_briefly()
    return site


@worker_init.connect
def _start_worker(**signal: object) -> None:
    prepare_or_exit()
    garbage.collect_briefly()


def prepare_or_exit() -> None:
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
