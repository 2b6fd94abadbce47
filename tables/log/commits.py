"""What is saved with each entry of a log. The database is the truth; memory only follows it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from rules.game import Game
from rules.viewing import named, result_of
from tables.log import frames
from tables.log.positions import Position, announcement
from tables.models import Entry, Replay, Seat, Status, Table

BOT_LEASE = timedelta(seconds=3)
# Its key in a table's metrics, which is no metric's name.
CARD_COUNTS = "table:cards"

# The log's length, the count of other changes, the chat's length, and the epoch.
Stamp = tuple[int, int, int, int]


@dataclass(frozen=True)
class Write:
    """An entry, the fields of its table that change with it, and at the end its replay."""

    entry: Entry
    fields: dict[str, Any]
    epoch: int
    replay: Replay | None = None


def last_frames(table: Table, position: Position) -> Replay:
    """Its lease has run out from the start, so the recovery round hands it to a worker."""
    return Replay(table=table, last_frames=frames.pack(position), lease_until=timezone.now())


def full_timer(table: Table, seats: Sequence[Seat]) -> int | None:
    """The seconds for a new turn. No timer runs at a table that everyone has left."""
    return (table.turn_seconds or None) if any(seat.player_id for seat in seats) else None


def undo_dropped(reason: str) -> dict[str, Any]:
    return announcement("no_undo", f"The request to take back a move is dropped: {reason}.")


def writing(
    table: Table,
    seats: Sequence[Seat],
    game: Game,
    position: Position,
    entry: Entry,
    same_turn: bool = False,
) -> Write:
    """All that is saved with an entry that changes the game."""
    entry.table_id = table.pk
    # A seat may change hands later, and the log must still say who it was.
    names = [str(seat) for seat in seats]
    entry.events = [{**event, "text": named(event["text"], names)} for event in entry.events]
    state, now = position.state, timezone.now()
    entry.created = now
    bot_to_move = any(seats[number].bot for number in state.to_move())
    fields = {
        "seq": position.seq,
        "turns": state.turns,
        "last_move": now,
        "undo": None,
        "bot_lease_until": now + timedelta(seconds=table.pace) + BOT_LEASE if bot_to_move else None,
    }
    if table.turn_seconds and not same_turn:
        fields["seconds_left"] = full_timer(table, seats)
    if entry.actor in (Entry.Actor.BOT, Entry.Actor.TIMER):
        fields["had_bots"] = True
    else:
        fields |= {"turns_attended": state.turns, "timeouts": 0}
    if entry.actor == Entry.Actor.TIMER and not (same_turn and state.to_move()):
        fields["timeouts"] = table.timeouts + 1
    if table.undo and entry.kind == Entry.Kind.MOVE:
        entry.events.append(undo_dropped("a move has been made since"))
    if (result := result_of(state)) is None:
        return Write(entry, fields, table.epoch)
    values = zip(game.metrics, state.metrics(), strict=True)
    metrics: dict[str, Any] = {each.name: value for each, value in values if not math.isnan(value)}
    if counts := state.card_counts():
        metrics[CARD_COUNTS] = counts
    fields |= {
        "status": Status.FINISHED,
        "finished": now,
        "seconds_left": None,
        "revision": game.revision,
        "result": result,
        "metrics": metrics,
    }
    return Write(entry, fields, table.epoch, last_frames(table, position))


def set_status(table: Table, status: Status, problem: str) -> None:
    playing = status == Status.PLAYING
    Table.objects.filter(pk=table.pk, status=table.status).update(
        status=status,
        problem=problem,
        bot_lease_until=timezone.now() if playing else None,
        seconds_left=(table.turn_seconds or None) if playing else None,
        changes=F("changes") + 1,
    )


def stamps(codes: Sequence[str]) -> dict[str, Stamp]:
    rows = Table.objects.filter(code__in=codes)
    return {
        row[0]: row[1:] for row in rows.values_list("code", "seq", "changes", "chat_lines", "epoch")
    }
