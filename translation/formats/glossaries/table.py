"""Rows of cells, from CSV or a workbook: finds the header, or what each column must be."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice, zip_longest
from typing import NamedTuple

from translation.errors import InputError
from translation.formats.glossaries.entry import Record, quote
from translation.formats.glossaries.limits import MAX_COLUMNS, limited
from translation.formats.glossaries.vocabulary import (
    GENDERS,
    KINDS,
    field_named,
    fold,
    is_chinese,
)

HEADER_ROWS = 20
_TITLE = re.compile("[术術][语語]表|[词詞][汇彙]表|[对對]照表|名[词詞]表|glossar", re.IGNORECASE)
_COMMENTS = ("#", "```")  # The fence comes with tables copied from a chatbot.
_ADD_HEADER = "name the columns source, target and note in a header row"


class Row(NamedTuple):
    place: str
    cells: list[str]


def read_table(rows: Iterable[Row], language: str) -> Iterator[Record]:
    """Give a record for each row that is not blank, a title, a comment or the header."""
    body = list(limited(filled(rows), spare=HEADER_ROWS))
    header = next((row for row in body[:HEADER_ROWS] if is_header(row.cells)), None)
    if header:
        body = [row for row in body[body.index(header) :] if row.cells != header.cells]
        fields = _named_fields(header, language)
    else:
        body = list(dropwhile(_is_title, (row for row in body if row.cells[0][:1] != "#")))
        fields = _inferred_fields(body)
    for row in body:
        if len(row.cells) > len(fields):
            raise InputError(
                f"In {row.place}, {quote(row.cells[-1])} lies beyond the last named column; "
                "name that column, or put quotes round a value that contains the separator."
            )
        pairs = zip_longest(fields, row.cells, fillvalue="")
        record = Record(row.place, [(field, cell) for field, cell in pairs if field])
        if any(cell for _, cell in record.fields):
            yield record


def is_header(cells: list[str]) -> bool:
    """Whether a row names the source column and at least one other."""
    fields = set(map(field_named, islice(cells, MAX_COLUMNS))) - {""}
    return "source" in fields and len(fields) > 1


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    for place, raw in rows:
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise InputError(f"In {place}, there are more than {MAX_COLUMNS} columns.")
        if cells and not (len(cells) == 1 and cells[0].startswith(_COMMENTS)):
            yield Row(place, cells)


def _is_title(row: Row) -> bool:
    text, *others = filter(None, row.cells)
    if others:
        return False
    return not is_chinese(text) or bool(_TITLE.search(text)) or field_named(text) == "source"


def _named_fields(header: Row, language: str) -> list[str]:
    fields = [field_named(label, language) for label in header.cells]
    for field in ("source", "target"):
        labels = [label for label, name in zip(header.cells, fields, strict=True) if name == field]
        if len(labels) > 1:
            raise InputError(
                f"In {header.place}, both {quote(labels[0])} and {quote(labels[1])} could be "
                f"the {field} column; keep one."
            )
    if "" in fields and "target" not in fields:
        unknown = fields.index("")
        raise InputError(
            f"In {header.place}, no column holds this translation; "
            f"if column {unknown + 1} ({quote(header.cells[unknown])}) does, name it target."
        )
    return fields


def _inferred_fields(rows: list[Row]) -> list[str]:
    """Tell the columns apart by what they hold, or refuse where two orders make sense."""
    if not rows:
        return []
    cells = zip_longest(*(row.cells for row in rows), fillvalue="")
    columns = [list(filter(None, column)) for column in cells]
    fields = [_content(column) for column in columns]
    chinese = [n for n, field in enumerate(fields) if field == "chinese"]
    foreign = [n for n, field in enumerate(fields) if field == "foreign"]
    if not chinese:
        raise InputError("No column holds Chinese terms; if one should, save the file as UTF-8.")
    source = chinese[0]
    if columns[source + 1 : source + 2] == [[]]:  # Notes on terms that are not translated yet.
        foreign.insert(0, source + 1)
    target = next(iter(foreign), None)
    notes = chinese[1:] + foreign[1:]
    if notes and not _is_usual_order(columns, source, target, notes):
        raise InputError(f"In {rows[0].place}, it is unclear which column is which; {_ADD_HEADER}.")
    roles = {source: "source", target: "target"} | dict.fromkeys(notes, "note")
    fields = [roles.get(n, field) for n, field in enumerate(fields)]
    if _is_unknown_header(dict(zip(fields, rows[0].cells, strict=False))):
        raise InputError(f"In {rows[0].place}, the column names are unknown; {_ADD_HEADER}.")
    return fields


def _is_usual_order(
    columns: list[list[str]], source: int, target: int | None, notes: list[int]
) -> bool:
    """Source, target and one note, unless capitals suggest that the note is the target."""
    if target is None or target < source or len(notes) > 1:
        return False
    return not _is_capitalised(columns[notes[0]]) or _is_capitalised(columns[target])


def _is_unknown_header(cells: dict[str, str]) -> bool:
    source, target = cells.get("source", ""), cells.get("target", "")
    return not is_chinese(source) or is_chinese(target) or field_named(source) == "source"


def _content(column: list[str]) -> str:
    words = set(map(fold, column)) - {""}
    if words <= {"true", "false"}:  # Numbering and switches.
        return ""
    if len(column) > 1 and words <= GENDERS.keys():
        return "gender"
    if len(column) > 1 and words <= KINDS.keys():
        return "kind"
    return "chinese" if 2 * sum(map(is_chinese, column)) >= len(column) else "foreign"


def _is_capitalised(column: list[str]) -> bool:
    return 2 * sum(cell[0].isupper() for cell in column) > len(column)
