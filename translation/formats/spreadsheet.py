"""CSV and XLSX for spreadsheet programs, which guess at encodings and run cells as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

# Apostrophes already in front count too, so that exactly one can always be taken off again.
_FORMULA = re.compile(r"['\s]*[=+\-@]")
# A workbook spells what XML cannot hold as _x0007_, so text that looks like that is escaped too.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_NARROWEST, _WIDEST = 10, 60


def write_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """Write UTF-8 with the byte-order mark that Excel needs, and no cell that is a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_escape, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """Write one sheet whose first row is its header. Every string is stored as text."""
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    table = list(rows)
    for number, column in enumerate(zip_longest(*table, fillvalue=""), 1):
        width = max(len(str(value)) for value in column) + 2
        sheet.column_dimensions[get_column_letter(number)].width = min(
            max(width, _NARROWEST), _WIDEST
        )

    def cell(value: str | float | None, is_header: bool) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = WriteOnlyCell(sheet, _UNWRITABLE.sub(lambda m: f"_x{ord(m[0]):04X}_", value))
        text.data_type = "s"
        if _FORMULA.match(value):
            text.quotePrefix = True  # It then stays text when someone edits it.
        if is_header:
            text.font = Font(name="Calibri", size=11, bold=True)
        return text

    for number, row in enumerate(table):
        sheet.append([cell(value, number == 0) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def unescape(cell: str) -> str:
    """Take off the apostrophe that `write_csv` puts before a cell that looks like a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _escape(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
