"""Makes a database ready for this code, so that there is no set-up or upgrade step to forget."""

import sys

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from litproj import schema
from litproj.backups.saving import save
from litproj.secret_key import require_secret_key


def prepare_database() -> None:
    """What every process does first. Any number of them may do so at once."""
    prepare_tables()
    require_secret_key()


def prepare_tables() -> None:
    require_connection()
    if not (applied := schema.applied_migrations()):
        create_if_empty()
        applied = schema.applied_migrations()
    if applied != schema.known_migrations():
        call_command("migrate", verbosity=0, skip_checks=True)


def require_connection() -> None:
    """Fail at once and with the cause, where a pool would keep trying and then time out."""
    if connection.vendor == "postgresql":
        parameters = {"connect_timeout": 10} | connection.get_connection_params()
        with connection.wrap_database_errors:
            connection.Database.connect(**parameters).close()  # type: ignore[attr-defined]


def create_if_empty() -> None:
    with schema.schema_lock():
        if not schema.applied_migrations():
            with connection.schema_editor() as editor:
                schema.create_tables(editor, apps.get_models(), schema.known_migrations())


def safeguard() -> None:
    """Refuse a database that is ahead of this code, and back up a SQLite one that is behind."""
    applied = schema.applied_migrations()
    schema.require_known(applied, "The database")
    pending = schema.known_migrations() - applied
    if applied and pending and connection.vendor == "sqlite":
        # The name tells the state, so an upgrade that keeps failing does not fill the disk.
        path = settings.DATA_DIR / "backups" / f"before-migration-{len(applied) + 1}.zip"
        path.parent.mkdir(mode=0o700, exist_ok=True)
        save(path)
        print(f"Upgrading the database. Its backup is {path}.", file=sys.stderr)
