from typing import Any

from litproj.management.base import LitprojCommand
from litproj.secret_key import adopt_secret_key
from litproj.upgrading import prepare_tables


class Command(LitprojCommand):
    help = "Make the database accept this secret key, when the old one is lost or has leaked."
    uses_database = False

    def handle(self, **options: Any) -> None:
        prepare_tables()
        adopt_secret_key()
        self.stdout.write(
            "The database now uses this secret key. Restart every process with it. If it is a new "
            "one, everyone must sign in again, and model keys must be entered again."
        )
