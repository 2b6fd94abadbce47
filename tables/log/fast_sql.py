"""Inserts and updates many rows in plain SQL. Only the commit of moves uses it.

Building a query in the ORM takes ten times as long as running it, and it cannot update several
rows, each under its own condition, in one call. The model's own fields still convert the values.
SQL text comes only from the code, and all values are parameters.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db import connections
from django.db.models import Field, Model

_PLAIN = frozenset([type(None), int, float, str, bool])


def _stored(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)


@cache
def _insert_sql(model: type[Model]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", fields


def insert_many(rows: Sequence[Model]) -> None:
    """Inserts instances of one model. It sets no `auto_now_add` field, and fetches no ids."""
    connection, (sql, fields) = connections["default"], _insert_sql(type(rows[0]))
    values = [
        [_stored(field, held[field.attname], connection) for field in fields]
        for held in map(vars, rows)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql, values)


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE ", fields


def update(
    model: type[Model], where: str, changes: Sequence[tuple[Mapping[str, Any], Sequence[Any]]]
) -> int:
    """Runs one UPDATE for each change, and returns how many rows were found in all.

    A change is the fields' new values and the parameters of `where`. All name the same fields.
    """
    connection, (sql, fields) = connections["default"], _update_sql(model, tuple(changes[0][0]))
    values = [
        [*map(_stored, fields, new.values(), [connection] * len(fields)), *which]
        for new, which in changes
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql + where, values)
        return int(cursor.rowcount)
