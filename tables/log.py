"""Reads and writes tables' logs. The database is the truth; memory only follows it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from rules.game import Game
from rules.state import Setup
from rules.viewing import result_of
from tables import frames
from tables.models import Entry, Seat, Status, Table
from tables.positions import Position, replay

BOT_LEASE = timedelta(seconds=3)


@dataclass(frozen=True)
class Write:
    """An entry, and the fields of its table that change with it."""

    entry: Entry
    fields: dict[str, Any]


def progress(table: Table, seats: Sequence[Seat], position: Position) -> dict[str, Any]:
    bot_to_move = any(seats[number].bot for number in position.state.to_move())
    lease: datetime | None = timezone.now() + timedelta(seconds=table.pace) + BOT_LEASE
    return {"seq": position.seq, "bot_lease_until": lease if bot_to_move else None}


def ending(
    game: Game, setup: Setup, entries: Iterable[Entry], seats: Sequence[Seat]
) -> dict[str, Any]:
    """All that a finished table keeps of its game."""
    positions = list(replay(setup, entries))
    state = positions[-1].state
    metrics = zip(game.metrics, state.metrics(), strict=True)
    return {
        "status": Status.FINISHED,
        "finished": timezone.now(),
        "revision": game.revision,
        "result": result_of(state),
        "metrics": {metric.name: value for metric, value in metrics if not math.isnan(value)},
        "frames": frames.pack(positions, [str(seat) for seat in seats]),
    }


def read(code: str, after_seq: int) -> tuple[Table, list[Seat], list[Entry]]:
    table = Table.objects.with_code(code).get()
    # The table's row is read first, so an entry committed since then is left for the next read.
    entries = table.entries.filter(seq__gt=after_seq, seq__lte=table.seq)
    return table, list(table.seats.all()), list(entries)


@transaction.atomic
def commit(writes: Sequence[Write]) -> None:
    """Raises IntegrityError if another process has moved first, or has stopped the table."""
    # In one order, so that two processes' groups cannot deadlock.
    for write in sorted(writes, key=lambda write: write.entry.table_id):
        entry = write.entry
        entry.pk = None
        table = Table.objects.filter(pk=entry.table_id, seq=entry.seq - 1, status=Status.PLAYING)
        if not table.update(**write.fields):
            raise IntegrityError("The table has moved on.")
    Entry.objects.bulk_create([write.entry for write in writes])


def set_status(table: Table, status: Status, problem: str, bot_waits: bool = False) -> None:
    lease = timezone.now() if bot_waits else None
    Table.objects.filter(pk=table.pk, status=table.status).update(
        status=status, problem=problem, bot_lease_until=lease, changes=F("changes") + 1
    )


def stamps(codes: Sequence[str]) -> dict[str, tuple[int, int]]:
    rows = Table.objects.filter(code__in=codes).values_list("code", "seq", "changes")
    return {code: (seq, changes) for code, seq, changes in rows}


def take_stalled_tables() -> list[str]:
    """Tables whose bots nobody is playing, now leased to this process."""
    now = timezone.now()
    stalled = Table.objects.filter(bot_lease_until__lte=now)
    return [
        code
        for code, pace in stalled.values_list("code", "pace")[:200]
        if stalled.filter(code=code).update(
            bot_lease_until=now + timedelta(seconds=pace) + BOT_LEASE
        )
    ]
