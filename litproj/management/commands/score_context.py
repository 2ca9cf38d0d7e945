from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand
from translation.lab.contrastive import CONTEXTS, SETS, accuracy, read_contrasts
from translation.lab.runtime import require_lab


class Command(LitprojCommand):
    uses_database = False
    help = "Score a local model on DiscEvalMT, with and without the preceding sentence."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", metavar="MODEL", help="a hub id or a folder")
        parser.add_argument("folder", metavar="FOLDER", type=Path, help="with the sets' JSON files")

    def handle(self, model: str, folder: Path, **options: Any) -> None:
        require_lab()
        sets = [read_contrasts(folder / f"{name}.json") for name in SETS]

        from translation.lab.loading import load

        loaded = load(model)
        self.stdout.write("context" + "".join(f"{name:>16}" for name in SETS))
        for context in CONTEXTS:
            figures = (f"{accuracy(loaded, contrasts, context):16.1%}" for contrasts in sets)
            self.stdout.write(f"{context:7}{''.join(figures)}")
