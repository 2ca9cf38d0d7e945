from typing import Any

from django.core.management.commands import migrate

from litproj.management.base import failing_plainly
from litproj.schema import schema_lock
from litproj.upgrading import require_connection, safeguard


class Command(migrate.Command):
    help = "Upgrade the database. Every other command does so by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        with failing_plainly():
            require_connection()
            with schema_lock():
                if not (options["plan"] or options["check_unapplied"]):
                    safeguard()
                super().handle(*args, **options)
