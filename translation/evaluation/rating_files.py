"""Reads ratings from a CSV file or a workbook that has one rating to a row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from translation.errors import InputError
from translation.formats.glossaries.delimited import find_delimiter, split_rows
from translation.formats.glossaries.entry import quote
from translation.formats.glossaries.limits import limited
from translation.formats.glossaries.table import HEADER_ROWS, Row, filled
from translation.formats.txt import decode

MAX_BYTES = 50_000_000
MAX_NAME_LENGTH = 150
MAX_NAMES = 100
"""Of annotators, and of systems. Every pair of annotators gets a row in the results."""
RATING, VERDICT = "rating", "verdict"

_COLUMNS = {
    "item": ("item", "item id", "code", "segment", "segment id", "sentence"),
    "score": ("score", "rating", "lqr", "adequacy"),
    "annotator": ("annotator", "rater"),
    "system": ("system", "model"),
    "comment": ("comment", "comments", "note"),
    "kind": ("kind",),
    "passage": ("passage",),
    "source": ("source",),
    "translation": ("translation",),
}
_FIELDS = {label: name for name, labels in _COLUMNS.items() for label in labels}
_SCORE = re.compile(r"([1-5])(?:[.,]0+)?")


@dataclass(frozen=True)
class RatingRow:
    place: str
    item: str
    annotator: str
    score: int
    is_verdict: bool = False
    comment: str = ""
    system: str = ""
    passage: str = ""
    source: str = ""
    translation: str = ""

    def error(self, problem: str) -> InputError:
        return InputError(f"In {self.place}, {problem}.")


def read_ratings(data: bytes, annotator: str = "") -> list[RatingRow]:
    """The rows that have a score. `annotator` stands in where a row names nobody."""
    tables = [table for rows in _sheets(data) if (table := _under_header(rows))]
    if not tables:
        raise InputError("No row names the columns; the header needs at least item and score.")
    ratings = [
        _rating(place, cells, annotator)
        for header, *body in tables
        for place, cells in _records(header, body)
        if cells["score"]
    ]
    if not ratings:
        raise InputError("No row has a score.")
    for column in "annotator", "system":
        if (count := len({getattr(rating, column) for rating in ratings})) > MAX_NAMES:
            raise InputError(f"The file names {count:,} {column}s; the limit is {MAX_NAMES}.")
    return ratings


def _sheets(data: bytes) -> list[list[Row]]:
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES // 10**6} MB.")
    if data.startswith(b"PK\x03\x04"):
        from translation.formats.glossaries.xlsx import read_sheets  # openpyxl is slow to load.

        return [list(filled(rows)) for rows in read_sheets(data)]
    text = decode(data)
    return [list(limited(filled(split_rows(text, find_delimiter(text) or ",")), HEADER_ROWS))]


def _fields(row: Row) -> list[str]:
    labels = (" ".join(re.findall(r"[^\W_]+", cell.partition("(")[0])) for cell in row.cells)
    return [_FIELDS.get(label.lower(), "") for label in labels]


def _under_header(rows: Sequence[Row]) -> Sequence[Row]:
    """The header and all that follows it, leaving out any title."""
    for index, row in enumerate(rows[:HEADER_ROWS]):
        if {"item", "score"} <= set(_fields(row)):
            return rows[index:]
    return []


def _records(header: Row, body: Sequence[Row]) -> Iterator[tuple[str, dict[str, str]]]:
    fields = _fields(header)
    if repeated := [name for name in _COLUMNS if fields.count(name) > 1]:
        raise InputError(f"In {header.place}, two columns could be the {repeated[0]}; keep one.")
    for row in body:
        if len(row.cells) > len(fields):
            value = quote(row.cells[-1])
            raise InputError(f"In {row.place}, {value} lies beyond the last named column.")
        if row.cells != header.cells:
            yield row.place, defaultdict(str, zip(fields, row.cells, strict=False))


def _rating(place: str, cells: dict[str, str], annotator: str) -> RatingRow:
    # A Chinese keyboard types full-width digits and letters.
    cells |= {name: normalize("NFKC", cells[name]) for name in ("item", "score", "annotator")}
    score, kind = _SCORE.fullmatch(cells["score"]), cells["kind"].lower()
    annotator = cells["annotator"] or annotator
    if not score:
        problem = f"the score {quote(cells['score'])} is not a whole number from 1 to 5"
    elif not cells["item"]:
        problem = "the score has no item"
    elif not annotator:
        problem = "no annotator is named; fill in that column, or say whose ratings these are"
    elif kind not in ("", RATING, VERDICT):
        problem = f"the kind {quote(kind)} is neither {RATING} nor {VERDICT}"
    elif max(len(cells["system"]), len(annotator)) > MAX_NAME_LENGTH:
        problem = "a name is too long"
    else:
        texts = {n: cells[n] for n in ("comment", "system", "passage", "source", "translation")}
        return RatingRow(place, cells["item"], annotator, int(score[1]), kind == VERDICT, **texts)
    raise InputError(f"In {place}, {problem}.")
