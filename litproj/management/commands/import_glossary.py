from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj import uploads
from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition, read_file
from translation.formats import glossaries
from translation.formats.readers import File


class Command(LitprojCommand):
    help = "Import a glossary. Entries with a translation become decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, slug: str, to: str | None, file: Path, **options: Any) -> None:
        edition = find_edition(slug, to)
        glossary = File(str(file), read_file(file, glossaries.MAX_BYTES))
        self.stdout.write(str(uploads.add_glossary(edition, glossary, None)))
