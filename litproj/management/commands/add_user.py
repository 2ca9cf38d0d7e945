from argparse import ArgumentParser
from typing import Any

from litproj import accounts
from litproj.management.base import LitprojCommand


class Command(LitprojCommand):
    help = "Create an account, and print the one-time link at which its owner chooses a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help="may see and manage every novel")

    def handle(self, name: str, admin: bool, **options: Any) -> None:
        path = accounts.password_path(accounts.add_user(name, is_admin=admin))
        self.stdout.write(f"Added {name}, who chooses a password at this path on your server:")
        self.stdout.write(path)
