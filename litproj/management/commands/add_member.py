from argparse import ArgumentParser
from typing import Any

from litproj.management.base import LitprojCommand, find_novel
from translation.members import set_role
from translation.models import Role


class Command(LitprojCommand):
    help = "Give an account a role in a novel, or change its role."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the novel's short name")
        parser.add_argument("name", help="the account")
        parser.add_argument("--role", type=str.lower, choices=Role.values, required=True)

    def handle(self, slug: str, name: str, role: str, **options: Any) -> None:
        self.stdout.write(f"{set_role(find_novel(slug), name, role)}.")
