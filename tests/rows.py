"""Fills and reads every table, whichever tables there are. For an installation's `shell`."""

import json
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from django.apps import apps
from django.db import models

TEXT = "林\t\\N\r\n😀'\u2028%s"
# The first kind that fits a field gives its value.
AWKWARD = {
    models.BooleanField: lambda field: True,
    models.BigIntegerField: lambda field: 2**62 + 1,
    models.IntegerField: lambda field: 3,
    models.FloatField: lambda field: 0.1 + 0.2,
    models.DecimalField: lambda field: Decimal(1).scaleb(-field.decimal_places),
    models.DateTimeField: lambda field: datetime(2020, 2, 29, 23, 59, 59, 999999, UTC),
    models.DateField: lambda field: date(2020, 2, 29),
    models.DurationField: lambda field: timedelta(days=1, microseconds=1),
    models.UUIDField: lambda field: uuid4(),
    models.BinaryField: lambda field: bytes(range(256)),
    models.JSONField: lambda field: {TEXT: [None, 1.5, TEXT], "": {}},
    models.GenericIPAddressField: lambda field: "2001:db8::1",
    models.ForeignKey: lambda field: _row_of(field.related_model),
    models.Field: lambda field: TEXT[: field.max_length],
}


def fill_empty_tables():
    for model in apps.get_models(include_auto_created=True):
        _row_of(model)


def print_tables():
    tables = {
        model._meta.db_table: [_spell(row) for row in model._base_manager.values_list()]
        for model in apps.get_models(include_auto_created=True)
    }
    print(json.dumps({name: sorted(rows) for name, rows in tables.items()}))


def _row_of(model):
    return model._base_manager.first() or model._base_manager.create(
        **{
            field.name: next(make for kind, make in AWKWARD.items() if isinstance(field, kind))(
                field
            )
            for field in model._meta.fields
            if field is not model._meta.auto_field and not (field.null and field.is_relation)
        }
    )


def _spell(row):
    return json.dumps(row, sort_keys=True, default=lambda value: repr(_comparable(value)))


def _comparable(value):
    return bytes(value) if isinstance(value, memoryview) else value
