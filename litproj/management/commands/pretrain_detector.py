from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand, read_file
from litproj.management.detectors import add_training_arguments, settings_of, starting_detector
from translation.errors import InputError, blaming
from translation.formats import txt
from translation.lab.literalness.settings import Schedule
from translation.lab.literalness.splits import human_and_machine
from translation.prose import counted
from translation.text.lines import split_lines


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
        schedule, originals = settings_of(Schedule, options), _lines(source)

        def parallel(path: Path) -> list[str]:
            if len(lines := _lines(path)) != len(originals):
                length = counted(len(lines), "line")
                raise InputError(f"{path} has {length}, where {source} has {len(originals):,}.")
            return lines

        training, test = human_and_machine(
            originals,
            [parallel(Path(path)) for path in options["human"]],
            [parallel(Path(path)) for path in options["machine"]],
            parallel(options["documents"]) if options["documents"] else None,
            schedule.seed,
        )
        detector = starting_detector(options)
        from translation.lab.literalness.stages import learn_human

        for line in learn_human(detector, training, test, schedule, options["out"]):
            self.stdout.write(line)


def _lines(path: Path) -> list[str]:
    with blaming(path):
        return [line.strip() for line in split_lines(txt.decode(read_file(path, txt.MAX_BYTES)))]
