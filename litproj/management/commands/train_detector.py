from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand
from litproj.management.detectors import add_training_arguments, settings_of, starting_detector
from translation.lab.literalness.annotations import read_corpus
from translation.lab.literalness.settings import Schedule
from translation.lab.literalness.splits import FOLDS


class Command(LitprojCommand):
    uses_database = False
    help = "Teach a detector to find non-literal translation in sentences and aligned phrases."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("corpus", metavar="CORPUS", type=Path, help="a copy of YumingZHAI/nlt_xlm")
        add_training_arguments(parser)
        add(
            "--folds",
            metavar="N",
            type=int,
            choices=range(FOLDS + 1),
            default=0,
            help=f"also cross-validate, on the first N of the {FOLDS} folds",
        )

    def handle(self, corpus: Path, out: Path, folds: int, **options: Any) -> None:
        schedule, talks = settings_of(Schedule, options), read_corpus(corpus)
        detector = starting_detector(options | {"out": out})
        from translation.lab.literalness.stages import learn_free

        for line in learn_free(detector, talks, schedule, out, folds):
            self.stdout.write(line)
            self.stdout.flush()
