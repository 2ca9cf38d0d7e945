"""The site alone, for any WSGI server: `gunicorn litproj.wsgi --workers 4 --threads 8`."""

import sys

from django.core.wsgi import get_wsgi_application
from django.db import connection

from litproj.cli import configure
from translation.errors import InputError


def _prepare() -> None:
    from litproj.outages import explaining_failures
    from litproj.upgrading import prepare_database

    try:
        with explaining_failures():
            prepare_database()
    except InputError as error:
        sys.exit(str(error))
    # The server may fork next, and its children must not share connections.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


configure()
application = get_wsgi_application()
_prepare()
