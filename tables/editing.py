"""Changes to a table other than moves. Each is one transaction that holds the table's row."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db import transaction
from django.utils import timezone

from rules.problems import Refused
from rules.state import Setup
from tables import log
from tables.hub import hub
from tables.lines import DoesNotReplay
from tables.models import OVER, Entry, Status, Table
from tables.positions import Position, announcement, replay
from tables.setups import prepared

_FIELDS = [field.attname for field in Table._meta.concrete_fields]


@contextmanager
def editing(table: Table) -> Iterator[Table]:
    """A fresh copy of the table, which is saved and announced at the end."""
    with transaction.atomic():
        table = Table.objects.select_for_update().get(pk=table.pk)
        before = deepcopy([getattr(table, name) for name in _FIELDS])
        yield table
        bots = table.status == Status.PLAYING and table.seats.exclude(bot="").exists()
        if bots:
            # Whatever changed, some process looks whether a bot is to move now.
            table.bot_lease_until = timezone.now() + log.BOT_LEASE
        table.changes += 1
        changed = zip(_FIELDS, before, strict=True)
        table.save(update_fields=[name for name, old in changed if getattr(table, name) != old])
        transaction.on_commit(lambda: hub.changed(table.code, bots))


def mark(table: Table, kind: str, text: str, **details: Any) -> None:
    """Say in the log of a game under way what happened at its table."""
    if table.seq and table.status not in OVER:
        table.seq += 1
        events = [announcement(kind, text, **details)]
        table.entries.create(seq=table.seq, kind=Entry.Kind.MARK, events=events)


def record(table: Table, position: Position, entry: Entry) -> None:
    game, _ = prepared(table.version.data, table.size)
    write = log.writing(table, list(table.seats.all()), game, position, entry)
    entry.save()
    if write.replay:
        write.replay.save()
    for name, value in write.fields.items():
        setattr(table, name, value)


def position_at(table: Table, seq: int) -> tuple[Setup, Position]:
    if not 0 < seq <= table.seq:
        raise Refused(f"The log has no entry {seq}." if table.seq else "The game has not started.")
    _, setup = prepared(table.version.data, table.size)
    try:
        return setup, deque(replay(table, setup, table.entries.filter(seq__lte=seq)), maxlen=1)[0]
    except DoesNotReplay:
        raise Refused("The game's rules have changed since this was played.") from None
