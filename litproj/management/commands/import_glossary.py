from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from glossary.exchange import import_glossary
from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition, read_file
from translation.errors import blaming
from translation.formats import glossaries


class Command(LitprojCommand):
    help = "Import a glossary. Entries with a translation become decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, slug: str, to: str | None, file: Path, **options: Any) -> None:
        edition = find_edition(slug, to)
        with blaming(file):
            rows = glossaries.read_glossary(
                file.name, read_file(file, glossaries.MAX_BYTES), edition.language
            )
            self.stdout.write(str(import_glossary(edition, rows, None)))
