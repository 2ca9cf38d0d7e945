"""Builds the tables that a backup was made from and fills them, all in one transaction."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, connection, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Model

from litproj import __version__, schema
from litproj.backups import tables
from litproj.backups.manifest import FORMAT, MANIFEST, Manifest, member_for
from litproj.backups.sole_use import sole_use
from litproj.datadir import KEY_FILE, KEY_VARIABLE, given_key, replacing
from translation.errors import InputError, blaming

DAMAGED = "It is damaged, cut short, or not a backup of Litproj."
NOT_EMPTY = "The database is not empty. Add --replace to discard what it holds."


def restore(path: Path, *, replace: bool = False) -> Manifest:
    """The tables are left as the backup's release had them, to be migrated as any others are."""
    with path.open("rb") as file:
        with blaming(path), _reading():
            archive = ZipFile(file)
            manifest, key = _inspect(archive)
        models = schema.models_after(manifest.migrations)
        with schema.schema_lock(), sole_use():
            existing = schema.existing_models()
            if not replace and schema.has_data(existing):
                raise InputError(NOT_EMPTY)
            # SQLite's editor checks references even after a failure. The savepoint is undone first.
            with _adopting(key), connection.schema_editor() as editor, transaction.atomic():
                _drop(editor, existing)
                schema.create_tables(editor, models, manifest.migrations)
                with blaming(path), _reading():
                    for model in models:
                        _fill(model, archive, manifest)
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    editor.execute(statement, None)
            connection.cursor().execute("ANALYZE")
    return manifest


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError) as error:
        raise InputError(DAMAGED) from error


def _inspect(archive: ZipFile) -> tuple[Manifest, str]:
    try:
        if archive.testzip():
            raise InputError(DAMAGED)
    except (OSError, RuntimeError) as error:  # A header's offset or method is nonsense.
        raise InputError(DAMAGED) from error
    stated = json.loads(archive.read(MANIFEST))
    if stated["format"] > FORMAT:
        raise InputError(f"It is from a newer Litproj than this one, {__version__}.")
    manifest = Manifest(**stated | {"migrations": list(map(tuple, stated["migrations"]))})
    schema.require_known(manifest.migrations, "It")
    key = archive.read(KEY_FILE).decode()
    if given_key() not in ("", key):
        raise InputError(
            f"It was made under another secret key. Set {KEY_VARIABLE} to that one, which is the "
            f"file {KEY_FILE} inside this ZIP."
        )
    return manifest, key


def _drop(editor: BaseDatabaseSchemaEditor, models: list[type[Model]]) -> None:
    """Drop Litproj's tables, a newer release's too, and nobody else's."""
    prefixes = tuple({f"{model._meta.app_label}_" for model in models})
    named = {"django_migrations", *(model._meta.db_table for model in models)}
    for table in connection.introspection.table_names():
        if table in named or table.startswith(prefixes):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _fill(model: type[Model], archive: ZipFile, manifest: Manifest) -> None:
    table = model._meta.db_table
    try:
        with archive.open(member_for(table)) as member:
            tables.load(model, manifest.columns[table], member)
    except DataError as error:
        raise InputError(f"This database cannot hold a value in {table}: {error}") from error
    if model._base_manager.count() != manifest.rows[table]:
        raise InputError(DAMAGED)


@contextmanager
def _adopting(key: str) -> Iterator[None]:
    """Make the backup's secret key this data folder's, if the block ends well."""
    if given_key():
        yield
        return
    with replacing(settings.DATA_DIR / KEY_FILE) as file:
        file.write(key.encode())
        file.flush()
        yield
    settings.SECRET_KEY = key
