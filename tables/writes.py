"""Saves many tables' moves in one transaction.

It is plain SQL because building the ORM's queries took longer than all the rest of a move.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import IntegrityError, connections, transaction
from django.db.models import Field

from tables.log import Write
from tables.models import Entry, Status, Table

_ENTRY_FIELDS = [field for field in Entry._meta.concrete_fields if not field.primary_key]
_INSERT = (
    f"INSERT INTO {Entry._meta.db_table} "
    f"""({", ".join(f'"{field.column}"' for field in _ENTRY_FIELDS)}) """
    f"VALUES ({', '.join(['%s'] * len(_ENTRY_FIELDS))})"
)


@cache
def _update(names: tuple[str, ...]) -> tuple[str, list[Any]]:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    where = "id = %s AND seq = %s AND epoch = %s AND status = %s"
    fields = [Table._meta.get_field(name) for name in names]
    return f"UPDATE {Table._meta.db_table} SET {changes} WHERE {where}", fields


def _prepared(field: "Field[Any, Any]", value: Any, connection: Any) -> Any:
    if value is None or type(value) in (int, float, str, bool):
        return value
    return field.get_db_prep_save(value, connection)


@transaction.atomic
def commit(writes: Sequence[Write]) -> None:
    """Raises IntegrityError if another process has moved first, or has stopped the table."""
    connection = connections["default"]
    with connection.cursor() as cursor:
        # In one order, so that two processes' groups cannot deadlock.
        for write in sorted(writes, key=lambda write: write.entry.table_id):
            sql, fields = _update(tuple(write.fields))
            values = [_prepared(f, write.fields[f.name], connection) for f in fields]
            guard = [write.entry.table_id, write.entry.seq - 1, write.epoch, Status.PLAYING.value]
            cursor.execute(sql, values + guard)
            if not cursor.rowcount:
                raise IntegrityError("The table has moved on.")
            if write.replay:
                write.replay.pk = None
                write.replay.save()
        rows = [
            [_prepared(f, getattr(write.entry, f.attname), connection) for f in _ENTRY_FIELDS]
            for write in writes
        ]
        cursor.executemany(_INSERT, rows)
