"""A game to look back at: its frames, its events, and its log as a file."""

import logging
from collections.abc import Iterator
from typing import Any

from django.db import Error

from rules.state import REFEREE, SPECTATOR
from rules.viewing import events_for
from tables import frames, tasks
from tables.lookups import setup_of
from tables.models import OVER, Entry, Player, Replay, Table
from tables.positions import Position, replay

logger = logging.getLogger(__name__)

LOG_FORMAT = 1


def viewers_for(table: Table, player: Player | None) -> list[int]:
    """Whose views someone may replay, best first. While a game can go on, it keeps its secrets."""
    own = list(player.seats.values_list("number", flat=True)) if player else []
    if table.status in OVER:
        return list(dict.fromkeys([*own, REFEREE, *range(table.size), SPECTATOR]))
    return [*own, SPECTATOR]


def _positions(table: Table) -> Iterator[Position]:
    _, setup = setup_of(table)
    return replay(table, setup, table.entries.filter(seq__lte=table.seq))


def frames_for(table: Table, viewer: int) -> list[dict[str, Any]]:
    """The kept frames, or as many as today's rules can make."""
    kept = Replay.objects.filter(table=table).first()
    if kept and kept.frames:
        return list(frames.unpack(bytes(kept.frames), viewer))
    made: list[dict[str, Any]] = []
    try:
        made.extend(frames.frame(position, viewer) for position in _positions(table))
    except Error:
        raise
    except Exception as error:
        logger.warning("Table %s does not replay: %r", table.pk, error)
        made += frames.unpack(bytes(kept.last_frames), viewer) if kept else ()
    return made


def _events(entry: Entry, viewer: int) -> list[dict[str, Any]]:
    return events_for(entry.events, viewer, ())


def events_of(table: Table, viewer: int) -> list[dict[str, Any]]:
    entries = table.entries.filter(seq__lte=table.seq)
    return [{**event, "seq": entry.seq} for entry in entries for event in _events(entry, viewer)]


def log_file(table: Table, viewer: int) -> dict[str, Any]:
    """No seed and no digest; and a move's id only for those who may know it."""
    return {
        "format": LOG_FORMAT,
        "game": table.version.variant.game,
        "revision": table.revision,
        "table": table.code,
        "status": table.status,
        "viewer": {REFEREE: "all", SPECTATOR: "spectator"}.get(viewer, viewer),
        "seats": [
            {"name": each.name or None, "bot": each.bot or None} for each in table.seats.all()
        ],
        "earlier_names": table.earlier_names(),
        "entries": [
            {
                "seq": entry.seq,
                "kind": entry.kind,
                "time": entry.created.isoformat(),
                "seat": entry.seat,
                "actor": entry.actor or None,
                "move": entry.move if viewer in (REFEREE, entry.seat) else None,
                "undoes": entry.undoes,
                "events": _events(entry, viewer),
            }
            for entry in table.entries.filter(seq__lte=table.seq)
        ],
        "chat": [
            {"name": line.name, "time": line.created.isoformat(), "text": line.text}
            for line in table.chat.all()
        ],
        "result": table.result,
        "metrics": table.metrics,
    }


def keep_frames(replay_id: int) -> None:
    row = Replay.objects.filter(pk=replay_id)
    if not row.take():
        return
    table = Table.objects.get(replay=replay_id)
    try:
        packed = frames.pack(_positions(table))
    except Error:
        raise
    except Exception as error:
        logger.warning("Table %s does not replay, and keeps only its end: %r", table.pk, error)
        packed = None
    row.release(frames=packed)
    _send_next()


def _send_next() -> None:
    """Each that is done sends another, so a busy web process need not send them all."""
    waiting = Replay.objects.expired().filter(running=False).only("lease_until")
    if oldest := waiting.order_by("lease_until").first():
        oldest.send_again(tasks.keep_frames)


def sweep() -> None:
    Replay.objects.filter(running=True).send_expired(tasks.keep_frames)
    _send_next()


def end_leases() -> None:
    Replay.objects.end_leases()
