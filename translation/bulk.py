"""Writes for tens of thousands of rows, where building model instances costs more than the SQL.

SQLite is quickest given one statement many times, and PostgreSQL given an array for each column.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Field, Model

T = TypeVar("T")
Rows = Iterable[Sequence[Any]]


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def insert_rows(model: type[Model], fields: Sequence[str], rows: Rows) -> None:
    """Insert rows of numbers, strings and booleans."""
    insert = f"INSERT INTO {model._meta.db_table} ({', '.join(_columns(model, fields))})"
    if connection.vendor == "postgresql":
        _by_column(f"{insert} SELECT * FROM {_arrays(model, fields)}", rows)
    else:
        _by_row(f"{insert} VALUES ({', '.join(['%s'] * len(fields))})", rows)


def update_rows(model: type[Model], fields: Sequence[str], rows: Rows) -> None:
    """Update rows, each given as its new values followed by its primary key."""
    update, columns = f"UPDATE {model._meta.db_table} AS old SET", _columns(model, fields)
    if connection.vendor == "postgresql":
        values = ", ".join(f"{column} = new.{column}" for column in columns)
        new = f"{_arrays(model, [*fields, 'id'])} AS new ({', '.join(columns)}, id)"
        _by_column(f"{update} {values} FROM {new} WHERE old.id = new.id", rows)
    else:
        _by_row(f"{update} {', '.join(f'{column} = %s' for column in columns)} WHERE id = %s", rows)


def _fields(model: type[Model], names: Sequence[str]) -> "list[Field[Any, Any]]":
    return [field for field in map(model._meta.get_field, names) if isinstance(field, Field)]


def _columns(model: type[Model], names: Sequence[str]) -> list[str]:
    return [connection.ops.quote_name(str(field.column)) for field in _fields(model, names)]


def _arrays(model: type[Model], names: Sequence[str]) -> str:
    # A cast to a type with a length would cut a longer text short, where storing it fails.
    types = (str(field.db_type(connection)).partition("(")[0] for field in _fields(model, names))
    return f"unnest({', '.join(f'%s::{name}[]' for name in types)})"


def _by_row(sql: str, rows: Rows) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(rows))


def _by_column(sql: str, rows: Rows) -> None:
    if columns := [list(column) for column in zip(*rows, strict=True)]:
        with connection.cursor() as cursor:
            cursor.execute(sql, columns)
