from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand
from litproj.management.detectors import add_training_arguments, settings_of, starting_detector
from litproj.management.parallel_files import ParallelFiles
from translation.lab.literalness.settings import Schedule
from translation.lab.literalness.splits import human_and_machine


class Command(LitprojCommand):
    uses_database = False
    help = "Teach a detector to tell human from machine translation. Files are line-aligned."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("source", metavar="SOURCE", type=Path)
        for name in "--human", "--machine":
            add(name, metavar="FILE", type=Path, nargs="+", action="extend", required=True)
        add("--documents", metavar="FILE", type=Path, help="each line's, to hold out whole ones")
        add_training_arguments(parser)

    def handle(self, source: Path, **options: Any) -> None:
        schedule, files = settings_of(Schedule, options), ParallelFiles(source)
        training, test = human_and_machine(
            files.lines,
            [files.read(path) for path in options["human"]],
            [files.read(path) for path in options["machine"]],
            files.read(options["documents"]) if options["documents"] else None,
            schedule.seed,
        )
        detector = starting_detector(options)
        from translation.lab.literalness.stages import learn_human

        for line in learn_human(detector, training, test, schedule, options["out"]):
            self.stdout.write(line)
