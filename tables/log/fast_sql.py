"""Reads and writes whole rows of a model in plain SQL, for what every join and move does.

Building a query in the ORM takes ten times as long as running it, and `benchmarks.tables` shows the
difference. Use the ORM everywhere else. The model's own fields still convert the values. SQL text
comes only from the code, and all values are parameters.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

_PLAIN = frozenset([type(None), int, float, str, bool])


def _quoted(fields: "Sequence[Field[Any, Any]]") -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


def _made(model: type[M], values: Iterable[tuple[str, Any]]) -> M:
    """Builds a model instance without calling `__init__`, which is slow."""
    row = model.__new__(model)
    vars(row).update(values, _state=ModelState())
    return row


def _saved(row: M) -> M:
    row._state.adding, row._state.db = False, "default"
    return row


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field.get_default() for field in model._meta.concrete_fields}


def new(model: type[M], **values: Any) -> M:
    """Builds an unsaved instance quickly. The model's defaults must all be constants."""
    return _made(model, (_defaults(model) | values).items())


@cache
def _selecting(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """Returns the start of a model's SELECT, its fields' names, and their converters."""
    connection, fields = connections["default"], model._meta.concrete_fields
    converters = [
        (place, column, convert)
        for place, column in enumerate(field.cached_col for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    sql = f"SELECT {_quoted(fields)} FROM {model._meta.db_table} WHERE "
    return sql, [field.attname for field in fields], converters


def select(model: type[M], where: str, *values: Any, lock: bool = False) -> list[M]:
    connection = connections["default"]
    sql, names, converters = _selecting(model)
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(sql + where + locking, values)
        found = list(map(list, cursor.fetchall()))
    for row in found:
        for place, column, convert in converters:
            row[place] = convert(row[place], column, connection)
    return [_saved(_made(model, zip(names, row, strict=True))) for row in found]


def get(model: type[M], where: str, *values: Any, lock: bool = False) -> M:
    for row in select(model, where, *values, lock=lock):
        return row
    raise model.DoesNotExist  # type: ignore[attr-defined]


def _stored(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)


@cache
def _inserting(model: type[Model]) -> "tuple[str, list[Field[Any, Any]]]":
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({_quoted(fields)}) VALUES ({places})", fields


def _values(row: Model, fields: "list[Field[Any, Any]]", connection: Any) -> list[Any]:
    held = vars(row)
    return [_stored(field, held[field.attname], connection) for field in fields]


def insert(row: M) -> M:
    """Inserts a row and sets its id. The caller must fill in any `auto_now_add` field."""
    connection, (sql, fields) = connections["default"], _inserting(type(row))
    returning = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute(sql + " RETURNING id" * returning, _values(row, fields, connection))
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    return _saved(row)


def insert_many(rows: Sequence[Model]) -> None:
    """Inserts rows of one model, as `insert` does, but leaves their ids unset."""
    connection, (sql, fields) = connections["default"], _inserting(type(rows[0]))
    with connection.cursor() as cursor:
        cursor.executemany(sql, [_values(row, fields, connection) for row in rows])


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE ", fields


def update(
    model: type[Model], where: str, changes: Sequence[tuple[Mapping[str, Any], Sequence[Any]]]
) -> int:
    """Runs one UPDATE for each change, and returns how many rows were found in all.

    A change is the fields' new values and the parameters of `where`. All name the same fields.
    """
    connection, (sql, fields) = connections["default"], _updating(model, tuple(changes[0][0]))
    values = [
        [*map(_stored, fields, new.values(), [connection] * len(fields)), *which]
        for new, which in changes
    ]
    with connection.cursor() as cursor:
        cursor.executemany(sql + where, values)
        return int(cursor.rowcount)


def save(row: Model, *names: str) -> None:
    update(type(row), "id = %s", [({name: getattr(row, name) for name in names}, [row.pk])])
