"""Takes any table's rows to and from JSON that is the same for both databases."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any, TypeAlias

from django.db import connection, models
from django.db.models.functions import Cast

from translation.bulk import insert_rows

Field: TypeAlias = "models.Field[Any, Any]"

BATCH = 500
_PLAIN = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)


def fields_of(model: type[models.Model]) -> dict[str, Field]:
    """By the name of their column."""
    fields = model._meta.local_fields
    return {field.column: field for field in fields if field.column and not field.generated}


def dump(model: type[models.Model], file: IO[bytes]) -> int:
    """Write a table's rows, and return their number."""
    # As text, JSON's null stays distinct from SQL's.
    values = [
        Cast(field.name, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields_of(model).values()
    ]
    rows = model._base_manager.order_by().values_list(*values).iterator(BATCH * 4)
    count = 0
    while batch := list(islice(rows, BATCH)):
        line = json.dumps(batch, ensure_ascii=False, separators=(",", ":"), default=_as_text)
        file.write(f"{line}\n".encode())
        count += len(batch)
    return count


def load(model: type[models.Model], columns: Sequence[str], lines: Iterable[bytes]) -> None:
    fields = [fields_of(model)[column] for column in columns]
    batches = _decode(fields, lines)
    if connection.vendor == "sqlite":
        for batch in batches:
            insert_rows(model, [field.name for field in fields], batch)
        return
    quote = connection.ops.quote_name
    statement = f"COPY {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) FROM STDIN"
    with connection.wrap_database_errors, connection.cursor() as cursor:  # noqa: SIM117
        with cursor.copy(statement) as copy:
            for batch in batches:
                for row in batch:
                    copy.write_row(row)


def _as_text(value: object) -> str:
    """What the field's `to_python` reads back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _decode(fields: Sequence[Field], lines: Iterable[bytes]) -> Iterator[list[list[Any]]]:
    readers = {place: read for place, field in enumerate(fields) if (read := _reader(field))}
    for batch in map(json.loads, lines):
        for place, read in readers.items():
            for row in batch:
                if row[place] is not None:
                    row[place] = read(row[place])
        yield batch


def _reader(field: Field) -> Callable[[Any], Any] | None:
    if isinstance(field, models.ForeignKey):
        return _reader(field.target_field)
    if isinstance(field, _PLAIN):
        return None
    if isinstance(field, models.JSONField):
        # SQLite compares JSON as text, so it has to be spelt as Django spells it.
        return lambda text: json.dumps(json.loads(text))
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
