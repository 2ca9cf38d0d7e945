"""CSV for spreadsheet programs, which guess at encodings and run cells as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Apostrophes already in front count too, so that exactly one can always be taken off again.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def write_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """Write UTF-8 with the byte-order mark that Excel needs, and no cell that is a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escape, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def unescape(cell: str) -> str:
    """Take off the apostrophe that `write_csv` puts before a cell that looks like a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _escape(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
