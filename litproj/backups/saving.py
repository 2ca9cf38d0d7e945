"""Copies the database as it is at one moment, while others go on writing to it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from litproj import __version__, schema
from litproj.backups import tables
from litproj.backups.manifest import FORMAT, MANIFEST, Manifest, member_for
from litproj.datadir import KEY_FILE, replacing


def save(path: Path) -> Manifest:
    """Back up the tables as they stand, migrated or not. The caller holds the schema's lock."""
    migrations = schema.applied_migrations()
    schema.require_known(migrations, "The database")
    models = schema.models_after(migrations)
    created = timezone.now().isoformat(timespec="seconds")
    manifest = Manifest(FORMAT, __version__, created, sorted(migrations), columns={}, rows={})
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with _snapshot():
            for model in models:
                table = model._meta.db_table
                manifest.columns[table] = list(tables.fields_of(model))
                with archive.open(member_for(table), "w", force_zip64=True) as member:
                    manifest.rows[table] = tables.dump(model, member)
        archive.writestr(KEY_FILE, settings.SECRET_KEY)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # Django's transactions take the write lock, and would hold everyone up.
    connection.connection.execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.connection.rollback()
