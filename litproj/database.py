"""The settings for SQLite, which needs no installing, and for PostgreSQL."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ

CONNECTIONS = 12
"""For each process. Its threads share them, and hold none while they wait for a model."""

_PRAGMAS = [
    "journal_mode=WAL",  # Readers never wait for a writer.
    "cache_size=-32000",
    "wal_autocheckpoint=10000",  # Workers do it sooner, so that a person never waits for one.
]


def database_settings(url: str, folder: Path) -> dict[str, Any]:
    return _postgresql(url) if url else _sqlite(folder)


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "litproj.sqlite3",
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
        sys.exit("DATABASE_URL must begin with postgresql://. Leave it empty to use SQLite.")
    if find_spec("psycopg_pool") is None:
        sys.exit('PostgreSQL needs more packages. Install them with: pip install ".[server]"')
    settings: dict[str, Any] = environ.Env.db_url_config(url)
    # A pool's pauses between tries double. It starts afresh soon, to notice a server that is back.
    pool = {"min_size": 1, "max_size": CONNECTIONS, "timeout": 10, "reconnect_timeout": 5}
    return settings | {
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"pool": pool, **settings.get("OPTIONS", {})},
    }
