"""The settings for SQLite, which needs no installing, and for PostgreSQL."""

import os
import secrets
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ

CONNECTIONS = 12
"""For each process. Its threads share them, and hold none while they wait for a model."""

APPLICATION = "litproj "
"""Begins the name that each process gives PostgreSQL for itself."""
SQLITE_FILE = "litproj.sqlite3"

_MALFORMED = (
    "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME. "
    "In a password, write / as %2F and ? as %3F."
)
_PRAGMAS = [
    "journal_mode=WAL",  # Readers never wait for a writer.
    "cache_size=-32000",
    "wal_autocheckpoint=10000",  # Workers do it sooner, so that a person never waits for one.
]
# A novel's tables stay in memory. With its defaults, which suit spinning disks, PostgreSQL reads a
# whole table to join sixty rows, and compiles queries that take less time than that does.
_PLANNER = "-c random_page_cost=1.1 -c jit=off"


def database_settings(url: str, folder: Path) -> dict[str, Any]:
    return _postgresql(url) if url else _sqlite(folder)


def _sqlite(folder: Path) -> dict[str, Any]:
    # SQLite would let every user of the machine read it. Its side files take the same permissions.
    with suppress(OSError):  # It is there already, or connecting will say what is wrong.
        (folder / SQLITE_FILE).touch(mode=0o600, exist_ok=False)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / SQLITE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in _PRAGMAS),
            # A writer queues for the lock when it begins, instead of failing halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgresql://", "postgres://")):
        sys.exit(
            "DATABASE_URL must begin with postgresql://. "
            "For SQLite, leave it empty and choose the folder with LITPROJ_DATA_DIR."
        )
    if find_spec("psycopg_pool") is None:
        sys.exit('PostgreSQL needs more packages. Run: pip install "psycopg[binary,pool]"')
    try:
        settings: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:  # Its message would quote a part of the password.
        sys.exit(_MALFORMED)
    if not settings["NAME"] or "@" in settings["NAME"]:
        sys.exit(_MALFORMED)
    # A pool's pauses between tries double. It starts afresh soon, to notice a server that is back.
    pool = {"min_size": 1, "max_size": CONNECTIONS, "timeout": 10, "reconnect_timeout": 5}
    name = APPLICATION + secrets.token_hex(4)  # Containers' process ids are all alike.
    return settings | {
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "pool": pool,
            "options": f"{_PLANNER} {os.environ.get('PGOPTIONS', '')}",
            **settings.get("OPTIONS", {}),
            "application_name": name,
        },
    }
