"""A corpus as pairs of text, and the record of what was taken out of it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from translation.prose import counted


class Pair(NamedTuple):
    """A line or a few sentences, and their translation. Both keep their trailing separator."""

    document: str
    source: str
    target: str


class Filter(Enum):
    """Each filter's name, and what it counts."""

    FRONT_MATTER = "front matter", "text"
    UNALIGNED = "unaligned chapters", "chapter"
    OVERLONG = "overlong chapters", "chapter"
    UNPAIRED = "unpaired lines", "line"
    GARBLED = "garbled text", "pair"
    EMOTICONS = "emoticons", "pair"
    EMOJI = "emoji", "pair"
    FOREIGN = "foreign scripts", "pair"
    WORDLESS = "punctuation-only lines", "pair"

    def __init__(self, label: str, unit: str) -> None:
        self.label, self.unit = label, unit


class Removal(NamedTuple):
    filter: Filter
    document: str
    text: str
    is_whole: bool
    """Otherwise the text was cut out of a pair that stays."""


@dataclass
class Ledger:
    notes: list[str] = field(default_factory=list)
    removals: list[Removal] = field(default_factory=list)

    def drop(self, cause: Filter, document: str, *texts: str) -> None:
        self.removals.append(Removal(cause, document, " | ".join(filter(None, texts)), True))

    def trim(self, cause: Filter, document: str, pieces: list[str]) -> None:
        self.removals.append(Removal(cause, document, " ".join(pieces), False))

    def summary(self) -> list[str]:
        """A line for each filter."""
        counts = Counter((removal.filter, removal.is_whole) for removal in self.removals)
        lines = []
        for cause in Filter:
            line = f"{cause.label}: {counted(counts[cause, True], cause.unit)} removed"
            trimmed = counts[cause, False]
            lines.append(f"{line}, and cut out of {trimmed:,}" if trimmed else line)
        return lines

    def listing(self) -> str:
        """All that was removed, as tab-separated lines: the filter, the document and the text."""
        rows = ((r.filter.label, r.document, r.text) for r in self.removals)
        return "".join("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
