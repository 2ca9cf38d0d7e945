"""Writes for tens of thousands of rows, where building model instances costs more than the SQL."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Field, Model

T = TypeVar("T")


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows of numbers, strings and booleans."""
    columns, slots = ", ".join(_columns(model, fields)), ", ".join(["%s"] * len(fields))
    _execute(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({slots})", rows)


def update_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Update rows, each given as its new values followed by its primary key."""
    assignments = ", ".join(f"{column} = %s" for column in _columns(model, fields))
    _execute(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", rows)


def _columns(model: type[Model], names: Sequence[str]) -> list[str]:
    fields = [model._meta.get_field(name) for name in names]
    return [connection.ops.quote_name(str(f.column)) for f in fields if isinstance(f, Field)]


def _execute(sql: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, list(rows))
