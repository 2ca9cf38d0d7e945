from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.delivery import novel_text
from litproj.management.base import (
    LitprojCommand,
    add_edition_arguments,
    find_edition,
    require_suffix,
)
from translation.exporting import FINAL


class Command(LitprojCommand):
    help = "Write the chapters as TXT."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--text", default=FINAL, help="final, merged, source or a draft's name")
        parser.add_argument(
            "--allow-incomplete",
            action="store_true",
            help="write it even if text is untranslated; the source stands in",
        )

    def handle(self, slug: str, to: str | None, file: Path, text: str, **options: Any) -> None:
        require_suffix(file, ".txt")
        edition = find_edition(slug, to)
        novel = novel_text(edition, text, allow_incomplete=options["allow_incomplete"])
        file.write_bytes(novel.encode())
        self.stdout.write(f"Wrote {file}.")
