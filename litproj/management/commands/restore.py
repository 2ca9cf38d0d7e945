from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.backups.restoring import restore
from litproj.management.base import LitprojCommand
from litproj.outages import database_name
from litproj.upgrading import prepare_database, require_connection
from translation.prose import counted


class Command(LitprojCommand):
    help = "Bring back a backup, into either kind of database. Stop Litproj first."
    # The database that it replaces may be of any version, and have any secret key.
    uses_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what is there now")

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        require_connection()
        manifest = restore(file, replace=replace)
        prepare_database()
        rows = counted(sum(manifest.rows.values()), "row")
        self.stdout.write(f"Restored {rows}, saved at {manifest.created}, to {database_name()}.")
