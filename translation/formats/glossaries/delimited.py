"""CSV and TSV, as spreadsheets, OmegaT and Glossarion write them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from translation.errors import InputError
from translation.formats.glossaries.arrows import ARROW
from translation.formats.glossaries.entry import Record
from translation.formats.glossaries.table import HEADER_ROWS, Row, is_header, read_table
from translation.formats.spreadsheet import unescape

_DELIMITERS = ",\t;|，；"
_SEPARATOR = re.compile(f"[{_DELIMITERS}]|{ARROW.pattern}")
_QUOTED = re.compile(r'"[^"]*"')
_LITERAL_QUOTE = re.compile(r'(?:^|\t)"[^"\t\n]*" *[^" \t\n]', re.MULTILINE)
_SAMPLE_LENGTH = 20_000


def find_delimiter(text: str) -> str | None:
    """The header's delimiter, else the one that comes first on most lines. None for arrows."""
    sample = text.lstrip()[:_SAMPLE_LENGTH]
    for line in islice(filter(str.strip, sample.splitlines()), HEADER_ROWS):
        for delimiter in _DELIMITERS:
            if is_header(line.split(delimiter)):
                return delimiter
    lines = (line for line in _QUOTED.sub("", sample).splitlines() if not line.startswith("#"))
    firsts = Counter(match[0] for line in lines if (match := _SEPARATOR.search(line)))
    commonest = max(firsts, key=firsts.__getitem__, default=",")
    return commonest if commonest in _DELIMITERS else None


def read_delimited(text: str, delimiter: str, language: str) -> Iterator[Record]:
    return read_table(split_rows(text, delimiter), language)


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    # OmegaT never quotes a cell, so there `"Old" Lin` means just what it says.
    literal = delimiter == "\t" and _LITERAL_QUOTE.search(text)
    quotechar = None if literal else '"'
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quotechar, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield Row(f"row {number}", [unescape(cell) for cell in cells])
    except csv.Error as error:
        raise InputError(
            f"In row {number + 1}, a quotation mark is unclosed or misplaced, or a cell is huge."
        ) from error
