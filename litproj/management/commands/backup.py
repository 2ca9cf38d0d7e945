from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from litproj import schema
from litproj.backups.saving import save
from litproj.datadir import KEY_FILE
from litproj.management.base import LitprojCommand
from litproj.secret_key import FIRST_KEPT_IN, require_secret_key
from litproj.upgrading import create_if_empty, require_connection
from translation.errors import InputError
from translation.prose import counted

_OWN_FILES = ("litproj.sqlite3", KEY_FILE)


class Command(LitprojCommand):
    help = "Copy everything to one file. Litproj may be running."
    # It does not upgrade the database, so that it can be run just before an upgrade.
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a ZIP, which holds the secret key too")

    def handle(self, file: Path, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise InputError(f"{file} is not a file. Give the backup a name.")
        if file.resolve().parent == settings.DATA_DIR and file.name.startswith(_OWN_FILES):
            raise InputError(f"{file} is one of Litproj's own files.")
        require_connection()
        create_if_empty()
        with schema.schema_lock():
            if FIRST_KEPT_IN in schema.applied_migrations():
                require_secret_key()
            manifest = save(file)
        self.stdout.write(f"Saved {counted(sum(manifest.rows.values()), 'row')} to {file}.")
