from argparse import ArgumentParser
from typing import Any

from axes.utils import reset

from litproj.management.base import LitprojCommand
from translation.errors import InputError


class Command(LitprojCommand):
    help = "Forget an account's failed sign-ins, so that it need not wait."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        if not name or not reset(username=name):
            raise InputError(f"No failed sign-in is recorded for “{name}”.")
        self.stdout.write(f"{name} may sign in again.")
