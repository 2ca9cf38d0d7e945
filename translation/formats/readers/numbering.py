"""The numbers that Word puts before paragraphs, such as 第三章. They are not stored as text."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from translation.text.numerals import write_chinese, write_roman

_PLACEHOLDER = re.compile(r"%([1-9])")
_MAX_PATTERN_LENGTH = 60


class Level(NamedTuple):
    start: int
    format: str
    pattern: str
    """As in "Chapter %1", where %1 stands for the count at the first level."""


class Numbering:
    """Counts through a document. Lists of one definition share their count, as in Word."""

    def __init__(self) -> None:
        self.definitions: dict[str, Mapping[int, Level]] = {}
        self.lists: dict[str, str] = {}
        """The definition of each list."""
        self.restarts: dict[tuple[str, int], int] = {}
        """The number at which a level of a list begins anew."""
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def next_label(self, list_id: str, depth: int) -> str:
        """What stands before the list's next paragraph, with a space after it. Not a bullet."""
        definition = self.lists.get(list_id, "")
        levels, counts = self.definitions.get(definition, {}), self._counts[definition]
        if (level := levels.get(depth)) is None:
            return ""
        following = counts.get(depth, level.start - 1) + 1
        counts[depth] = self.restarts.pop((list_id, depth), following)
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        def written(placeholder: re.Match[str]) -> str:
            named = levels.get(place := int(placeholder[1]) - 1, level)
            return _write(counts.get(place, named.start), named.format)

        pattern = "" if level.format == "bullet" else level.pattern[:_MAX_PATTERN_LENGTH]
        return pattern and _PLACEHOLDER.sub(written, pattern) + " "


def _write(number: int, format: str) -> str:
    """In digits, where the format is a rare one."""
    written = str(number)
    if format == "none":
        return ""
    if re.match("chinese|japaneseCounting|taiwaneseCounting", format) and 0 < number < 10_000:
        return write_chinese(number)
    if format.endswith("Roman") and 0 < number < 4000:
        written = write_roman(number)
    elif format.endswith("Letter") and 0 < number <= 26:
        written = chr(ord("A") + number - 1)
    return written.lower() if format.startswith("lower") else written
