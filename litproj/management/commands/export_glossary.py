from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from glossary.exchange import export_glossary
from litproj.management.base import (
    LitprojCommand,
    add_edition_arguments,
    find_edition,
    require_suffix,
)


class Command(LitprojCommand):
    help = "Write the decided terms as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--all", action="store_true", help="add undecided terms, with their suggestions"
        )

    def handle(self, slug: str, to: str | None, file: Path, **options: Any) -> None:
        require_suffix(file, ".csv")
        file.write_bytes(export_glossary(find_edition(slug, to), everything=options["all"]))
        self.stdout.write(f"Wrote {file}.")
