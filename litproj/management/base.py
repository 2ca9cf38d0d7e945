"""What all of Litproj's commands share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from translation.errors import InputError
from translation.models import Edition, Novel
from translation.text.languages import LANGUAGES


class LitprojCommand(BaseCommand):
    """Works on an empty data folder, and reports a failure as one line."""

    uses_database = True
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.uses_database:
                _migrate()
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(" ".join(str(error).split())) from error
        except OSError as error:
            subject = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{subject}{error.strerror or error}.") from error
        except DatabaseError as error:
            raise CommandError(f"The database in {settings.DATA_DIR} failed: {error}.") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None


def add_edition_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("slug", help="the novel's short name")
    parser.add_argument(
        "--to",
        type=str.lower,
        choices=LANGUAGES,
        help="the target language; needed when the novel has several",
    )


def find_novel(slug: str) -> Novel:
    novel = Novel.objects.filter(slug=slug).first()
    if novel is None:
        raise InputError(f"There is no novel called “{slug}”.")
    return novel


def find_edition(slug: str, language: str | None) -> Edition:
    editions = {edition.language: edition for edition in find_novel(slug).editions.all()}
    if language in editions:
        return editions[language]
    if language is None and len(editions) == 1:
        return editions.popitem()[1]
    raise InputError(f"Choose one of the editions of “{slug}” with --to: {', '.join(editions)}.")


def read_file(path: Path, limit: int) -> bytes:
    """A file's bytes, up to just past its reader's limit, so that a huge one is refused at once."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def _migrate() -> None:
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if not connection.introspection.table_names():
            _create_schema(executor)
        elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def _create_schema(executor: MigrationExecutor) -> None:
    """Give an empty database today's tables, which is far quicker than migrating it."""
    with connection.schema_editor() as editor:
        editor.create_model(executor.recorder.Migration)
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in executor.loader.graph.nodes:
            executor.recorder.record_applied(app, name)
