"""Files in which line N is the same segment."""

from pathlib import Path

from litproj.management.base import read_file
from translation.errors import InputError, blaming
from translation.formats import txt
from translation.prose import counted
from translation.text.lines import split_lines


class ParallelFiles:
    def __init__(self, first: Path) -> None:
        self.first, self.lines = first, _lines(first)

    def read(self, path: Path | str) -> list[str]:
        """Another file's lines, which must be as many as the first one's."""
        if len(lines := _lines(Path(path))) != len(self.lines):
            length = counted(len(lines), "line")
            raise InputError(f"{path} has {length}, where {self.first} has {len(self.lines):,}.")
        return lines


def _lines(path: Path) -> list[str]:
    with blaming(path):
        return [line.rstrip() for line in split_lines(txt.decode(read_file(path, txt.MAX_BYTES)))]
