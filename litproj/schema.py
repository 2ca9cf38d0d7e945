"""The database's tables, and the migrations that describe them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import connection
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from filelock import FileLock

from litproj import __version__
from translation.errors import InputError

Migration = tuple[str, str]
"""An app's label and the name of one of its migrations."""

LOCK_ID = int.from_bytes(b"litproj")

# What a database gains just by being started.
_BOOKKEEPING = {"django_content_type", "auth_permission", "litproj_keyfingerprint"}


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def require_known(migrations: Collection[Migration], subject: str) -> None:
    if unknown := set(migrations) - known_migrations():
        raise InputError(
            f"{subject} is from a newer Litproj than this one, {__version__}: it has the "
            f"migration {'.'.join(min(unknown))}. Upgrade this installation."
        )


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    """The models as some migrations left them, one for each table."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    return list(state.apps.get_models(include_auto_created=True))


def existing_models() -> list[type[Model]]:
    """The models of the tables that the database has now, as far as this release knows them."""
    applied = applied_migrations()
    return models_after(applied & known_migrations()) if applied else []


def has_data(models: Iterable[type[Model]]) -> bool:
    return any(m._base_manager.exists() for m in models if m._meta.db_table not in _BOOKKEEPING)


def create_tables(
    editor: BaseDatabaseSchemaEditor, models: Iterable[type[Model]], migrations: Iterable[Migration]
) -> None:
    """Give an empty database what the migrations would, which is far quicker than running them."""
    record = MigrationRecorder(connection).Migration
    editor.create_model(record)
    for model in models:
        if not model._meta.auto_created:
            editor.create_model(model)
    record.objects.bulk_create(record(app=app, name=name) for app, name in sorted(migrations))


@contextmanager
def schema_lock() -> Iterator[None]:
    """Keep every other process, on any machine, from changing the tables."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # A connection of its own can let go whatever state the work leaves the usual one in.
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK_ID])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK_ID])
