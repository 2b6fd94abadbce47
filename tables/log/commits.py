"""Works out what is saved with an entry of a table's log, and reads and sets the table's status."""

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
# The key of the card counts in `Table.metrics`. No game's metric can have this name.
CARD_COUNTS = "table:cards"

# Tells whether a copy of a table is up to date: its `seq`, `changes`, `chat_lines` and `epoch`.
Stamp = tuple[int, int, int, int]


@dataclass(frozen=True)
class Write:
    """What one commit saves: an entry, its table's changed fields, and at the end the replay."""

    entry: Entry
    fields: dict[str, Any]
    epoch: int
    replay: Replay | None = None


def last_frames(table: Table, position: Position) -> Replay:
    """Returns an unsaved Replay that holds only the frames of the game's end.

    Its lease has already run out, so the recovery round gives it to a worker, which adds the rest.
    """
    return Replay(table=table, last_frames=frames.pack(position), lease_until=timezone.now())


def full_timer(table: Table, seats: Sequence[Seat]) -> int | None:
    """Returns the seconds for a new turn, or None if there is no timer or everyone has left."""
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
    """Completes an entry that changes the game, and returns all that must be saved with it."""
    entry.table_id = table.pk
    # Names are written into the events now, because a seat may change hands later.
    names = [str(seat) for seat in seats]
    entry.events = [{**event, "text": named(event["text"], names)} for event in entry.events]
    state, now = position.state, timezone.now()
    entry.created = now
    bot_to_move = any(seats[number].bot for number in state.to_move())
    fields = {
        "seq": position.seq,
        "turns": state.turns,
        "last_move": now,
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
    if entry.kind != Entry.Kind.MOVE or entry.events or not game.tidies_silently:
        fields["undo"] = None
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
