"""Excel workbooks: every visible sheet that has Chinese in it."""

import io
import warnings
from collections.abc import Iterator

import openpyxl
from openpyxl.utils.escape import unescape

from translation.errors import InputError
from translation.formats.archives import Allowance, Archive
from translation.formats.glossaries.entry import Record, quote
from translation.formats.glossaries.limits import MAX_COLUMNS, MAX_EXPANDED_BYTES, limited
from translation.formats.glossaries.table import HEADER_ROWS, Row, read_table
from translation.formats.glossaries.vocabulary import is_chinese
from translation.formats.markup import refuse_entities

_EXCEL_ROWS = 1_048_576
_TOO_LARGE = f"The workbook expands to more than {MAX_EXPANDED_BYTES // 10**6} MB."


def read_xlsx(data: bytes, language: str) -> Iterator[Record]:
    for rows in read_sheets(data):
        if any(is_chinese(cell) for row in rows for cell in row.cells):
            yield from read_table(rows, language)


def read_sheets(data: bytes) -> list[list[Row]]:
    sheets: dict[str, list[Row]] = {}
    try:
        _check_archive(data)
        # openpyxl warns of every style and extension that it does not know.
        with warnings.catch_warnings(action="ignore"):
            for title, row in limited(_filled_rows(data), spare=HEADER_ROWS):
                sheets.setdefault(title, []).append(row)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part happens to raise.
        raise InputError("The file is not an XLSX workbook, or is damaged or cut short.") from error
    return list(sheets.values())


def _check_archive(data: bytes) -> None:
    archive = Archive(data, Allowance(MAX_EXPANDED_BYTES))
    for name in archive:
        refuse_entities(archive.read(name))


def _filled_rows(data: bytes) -> Iterator[tuple[str, Row]]:
    length = 0
    for count, (title, place, values) in enumerate(_rows(data), 1):
        if count > _EXCEL_ROWS:
            raise InputError(f"The workbook has more than {_EXCEL_ROWS:,} rows.")
        if any(values):
            cells = ["" if value is None else str(value) for value in values]
            length += sum(map(len, cells))  # One stored string can fill any number of cells.
            if length > MAX_EXPANDED_BYTES:
                raise InputError(_TOO_LARGE)
            yield title, Row(place, [unescape(cell) if cell else "" for cell in cells])


def _rows(data: bytes) -> Iterator[tuple[str, str, tuple[object, ...]]]:
    sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
    for sheet in sheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Many programs write a wrong size.
        where = f" of sheet {quote(sheet.title)}" if len(sheets) > 1 else ""
        for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
            yield sheet.title, f"row {number}{where}", values
