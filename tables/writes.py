"""Saves many tables' moves in one transaction."""

from collections.abc import Sequence
from itertools import groupby

from django.db import IntegrityError, transaction

from tables import rows
from tables.log import Write
from tables.models import Status, Table

_UNCHANGED = f"id = %s AND seq = %s AND epoch = %s AND status = '{Status.PLAYING}'"


@transaction.atomic
def commit(writes: Sequence[Write]) -> None:
    """Raises IntegrityError if another process has moved first, or has stopped the table."""
    # In one order, so that two processes' groups cannot deadlock.
    ordered = sorted(writes, key=lambda write: write.entry.table_id)
    for _, alike in groupby(ordered, lambda write: tuple(write.fields)):
        changes = [(w.fields, (w.entry.table_id, w.entry.seq - 1, w.epoch)) for w in alike]
        if rows.update(Table, _UNCHANGED, changes) != len(changes):
            raise IntegrityError("The table has moved on.")
    rows.insert_many([write.entry for write in writes])
    if replays := [write.replay for write in writes if write.replay]:
        rows.insert_many(replays)
