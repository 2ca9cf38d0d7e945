from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.delivery import format_of, glossary_file
from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition
from translation.formats.glossaries.writer import FORMATS


class Command(LitprojCommand):
    help = "Write the decided terms as CSV, XLSX, TBX or JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("file", type=Path, help="its extension chooses the format")
        parser.add_argument(
            "--all", action="store_true", help="add undecided terms, with their suggestions"
        )

    def handle(self, slug: str, to: str | None, file: Path, **options: Any) -> None:
        format, edition = format_of(file, FORMATS), find_edition(slug, to)
        file.write_bytes(glossary_file(edition, format, everything=options["all"]).data)
        self.stdout.write(f"Wrote {file}.")
