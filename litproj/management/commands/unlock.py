from argparse import ArgumentParser
from typing import Any

from axes.utils import reset

from litproj.management.base import LitprojCommand
from litproj.web.proxy import parse_address
from translation.errors import InputError


class Command(LitprojCommand):
    help = "Forget an account's or an address's failed sign-ins, so that it need not wait."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="an account's name, or an address as the log gives it")

    def handle(self, name: str, **options: Any) -> None:
        address = name if parse_address(name) else None
        if not name or not reset(address, name, ip_or_username=bool(address)):
            raise InputError(f"No failed sign-in is recorded for “{name}”.")
        self.stdout.write(f"{name} may sign in again.")
