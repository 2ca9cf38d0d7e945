import json
from argparse import ArgumentParser
from typing import Any

from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition
from litproj.report import report
from translation.prose import list_chapters


class Command(LitprojCommand):
    help = "Show how consistent an edition's terms are, before and after proofreading."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("--json", action="store_true")

    def handle(self, slug: str, to: str | None, **options: Any) -> None:
        edition = find_edition(slug, to)
        figures = report(edition)
        if options["json"]:
            self.stdout.write(json.dumps(figures.as_json(), indent=2))
            return
        self.stdout.write(
            f"{edition}: {figures.chapters:,} chapters, {figures.chunks:,} chunks\n\n"
        )
        self.stdout.write(f"{'':22}{'All terms':>18}{'Decided terms':>18}")
        for label, cells in [("", ["before", "after"] * 2), *figures.table()]:
            self.stdout.write(f"{label:22}" + "".join(f"{cell:>9}" for cell in cells))
        self.stdout.write(f"\n{figures.summary()}")
        if figures.untranslated_chapters:
            self.stdout.write(f"Untranslated: {list_chapters(figures.untranslated_chapters)}.")
