"""Dumps every row of the database as lines of JSON, and loads such lines."""

import base64
import datetime
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from typing import Any

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.models import AutoField, Max, Model

BATCH = 500


def _models(apps: Apps) -> dict[str, type[Model]]:
    found = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in found if not each._meta.proxy}


def _plain(value: Any) -> Any:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


@contextmanager
def snapshot() -> Iterator[None]:
    """Lets the queries inside it see one moment of the database, without blocking writers."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Django's own transactions would take SQLite's one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def dump(apps: Apps) -> Iterator[bytes]:
    """Yields a JSON object with each database table's name and columns, then an array per row."""
    for name, model in _models(apps).items():
        fields = model._meta.concrete_fields
        yield json.dumps({"table": name, "columns": [f.column for f in fields]}).encode() + b"\n"
        rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields))
        for row in rows.iterator(BATCH):
            yield json.dumps(row, default=_plain, separators=(",", ":")).encode() + b"\n"


def _insert(cursor: Any, model: type[Model], columns: list[str], rows: Iterator[Any]) -> None:
    """Inserts with plain SQL, because the ORM would overwrite `auto_now` fields with the time."""
    known = {field.column: field for field in model._meta.concrete_fields}
    fields, quote = [known[column] for column in columns], connection.ops.quote_name
    sql = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )
    while batch := list(islice(rows, BATCH)):
        values = [
            [
                field.get_db_prep_save(field.to_python(value), connection)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in batch
        ]
        cursor.executemany(sql, values)


def _advance_sequence(cursor: Any, model: type[Model]) -> None:
    """Moves a PostgreSQL id sequence past the restored rows, and never back.

    If an id were used again, a task from before the restore could act on the wrong row.
    """
    key = model._meta.pk
    if isinstance(key, AutoField) and (last := model._base_manager.aggregate(n=Max("pk"))["n"]):
        cursor.execute(
            "SELECT setval(s, GREATEST(%s, nextval(s))) FROM pg_get_serial_sequence(%s, %s) AS s",
            [last, model._meta.db_table, key.column],
        )


def replace(apps: Apps, lines: Iterable[bytes]) -> None:
    """Replaces all rows. Call it in a transaction, so that foreign keys are checked at the end."""
    models = _models(apps)
    header: dict[str, Any] = {}

    def header_of(item: Any) -> Any:
        nonlocal header
        header = item if isinstance(item, dict) else header
        return header

    with connection.cursor() as cursor:
        names = list(map(connection.ops.quote_name, models))
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK {', '.join(names)} IN EXCLUSIVE MODE")
        for name in names:
            cursor.execute(f"DELETE FROM {name}")
        for table, items in groupby(map(json.loads, lines), header_of):
            _insert(cursor, models[table["table"]], table["columns"], islice(items, 1, None))
        for model in models.values() if connection.vendor == "postgresql" else ():
            _advance_sequence(cursor, model)
