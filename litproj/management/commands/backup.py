from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from litproj import schema
from litproj.backups.manifest import is_backup
from litproj.backups.saving import save
from litproj.database import SQLITE_FILE
from litproj.datadir import KEY_FILE
from litproj.management.base import LitprojCommand
from litproj.outages import database_name
from litproj.secret_key import FIRST_KEPT_IN, require_secret_key
from litproj.upgrading import create_if_empty, require_connection
from translation.errors import InputError
from translation.prose import counted

_OWN_FILES = (SQLITE_FILE, KEY_FILE)


class Command(LitprojCommand):
    help = "Copy everything to one file. Litproj may be running."
    # It does not upgrade the database, so that it can be run just before an upgrade.
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a ZIP, which holds the secret key too")

    def handle(self, file: Path, **options: Any) -> None:
        require_connection()
        create_if_empty()
        with schema.schema_lock():
            if FIRST_KEPT_IN in schema.applied_migrations():
                require_secret_key()
            _require_expendable(file)
            manifest = save(file)
        rows = counted(sum(manifest.rows.values()), "row")
        self.stdout.write(f"Saved {rows} from {database_name()} to {file}.")


def _require_expendable(file: Path) -> None:
    """Only an earlier backup may be written over."""
    if file.resolve().parent == settings.DATA_DIR and file.name.startswith(_OWN_FILES):
        raise InputError(f"{file} is one of Litproj's own files.")
    if file.exists() and not file.is_file():
        raise InputError(f"{file} is not a file. Give the backup a name.")
    if not file.exists() or not file.stat().st_size:
        return
    if not is_backup(file):
        raise InputError(f"{file} exists and is not a backup. Choose another name.")
    # A scheduled job that lacks the server's environment finds a new database of its own.
    if not schema.has_data(schema.existing_models()):
        raise InputError(
            f"The database {database_name()} is empty, so {file} was left as it is. "
            "Check LITPROJ_DATA_DIR and DATABASE_URL."
        )
