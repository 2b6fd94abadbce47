"""The transaction in which every change to a table other than a move is made."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db import transaction
from django.utils import timezone

from rules.engine.state import Setup
from rules.problems import Refused
from tables.live.hub import hub
from tables.log import commits, fast_sql
from tables.log.lines import DoesNotReplay
from tables.log.lookups import seats_at, setup_of
from tables.log.positions import Position, announcement, replay
from tables.models import OVER, Entry, Status, Table

_FIELDS = [field.attname for field in Table._meta.concrete_fields]


def locked(table: Table) -> Table:
    """Reads the table again, and locks its row until the transaction ends."""
    return fast_sql.get(Table, "id = %s", table.pk, lock=True)


@contextmanager
def editing(table: Table) -> Iterator[Table]:
    """Yields a fresh, locked copy of the table, then saves its changes and tells its rooms.

    With SQLite every other table's move waits meanwhile, so do slow work beforehand.
    """
    with transaction.atomic():
        table = locked(table)
        before = [getattr(table, name) for name in _FIELDS]
        before = [deepcopy(old) if isinstance(old, dict | list) else old for old in before]
        yield table
        bots = table.status == Status.PLAYING and any(seat.bot for seat in seats_at(table))
        if bots:
            # The change may have made it a bot's turn. If this process dies before it looks,
            # another does so when the lease runs out.
            table.bot_lease_until = timezone.now() + commits.BOT_LEASE
        table.changes += 1
        changed = zip(_FIELDS, before, strict=True)
        fast_sql.save(table, *(name for name, old in changed if getattr(table, name) != old))
        transaction.on_commit(lambda: hub.changed(table.code, bots))


def mark(table: Table, kind: str, text: str, **details: Any) -> None:
    """Logs an event of the table, such as a change of seats, if its game is under way."""
    _log(table, announcement(kind, text, **details))


def drop_undo(table: Table, reason: str) -> None:
    """Cancels the open request to take back a move, if there is one, and logs why."""
    if table.undo:
        table.undo = None
        _log(table, commits.undo_dropped(reason))


def _log(table: Table, event: dict[str, Any]) -> None:
    if table.seq and table.status not in OVER:
        table.seq += 1
        table.entries.create(seq=table.seq, kind=Entry.Kind.MARK, events=[event])


def append_entry(table: Table, position: Position, entry: Entry) -> None:
    """Saves an entry that changes the game, a deal or an undo. Call it inside `editing`."""
    game, _ = setup_of(table)
    write = commits.writing(table, seats_at(table), game, position, entry)
    fast_sql.insert(entry)
    if write.replay:
        write.replay.save()
    for name, value in write.fields.items():
        setattr(table, name, value)


def position_at(table: Table, seq: int, known: Position | None = None) -> tuple[Setup, Position]:
    """Replays the log up to entry `seq`, from the start or from a `known` earlier position."""
    if not 0 < seq <= table.seq:
        raise Refused(f"The log has no entry {seq}." if table.seq else "The game has not started.")
    _, setup = setup_of(table)
    entries = table.entries.filter(seq__gt=known.seq if known else 0, seq__lte=seq)
    try:
        last = deque(replay(table, setup, entries, known), maxlen=1)
    except DoesNotReplay:
        raise Refused("The game's rules have changed since this was played.") from None
    return setup, last[0] if last or not known else known
