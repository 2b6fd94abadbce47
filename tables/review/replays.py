"""Serves a table's replay and its log file, and stores the frames of a game that is over."""

import json
import logging
import math
from collections.abc import Iterator
from typing import Any

from django.db import Error
from django.db.models import Max, Q

from rules.engine.state import REFEREE, SPECTATOR
from rules.viewing import events_for
from tables import tasks
from tables.log import frames
from tables.log.lookups import setup_of
from tables.log.positions import Position, replay, skipped_to
from tables.models import OVER, Entry, Player, Replay, ReplayPart, Table
from variants.turns import turn

logger = logging.getLogger(__name__)

LOG_FORMAT = 1
_BATCH = 250


def viewers_for(table: Table, player: Player | None) -> list[int]:
    """Lists whose views someone may replay, the default first. Open games keep their secrets."""
    own = list(player.seats.values_list("number", flat=True)) if player else []
    if table.status in OVER:
        return list(dict.fromkeys([*own, REFEREE, *range(table.size), SPECTATOR]))
    return [*own, SPECTATOR]


def _entries(table: Table, first: int = 1) -> Iterator[Entry]:
    """Yields the entries from `first` on, in batches, with no cursor left open between them."""
    for start in range(first, table.seq + 1, _BATCH):
        yield from list(
            table.entries.filter(seq__range=(start, min(start + _BATCH - 1, table.seq)))
        )


def _positions(table: Table, first: int) -> Iterator[Position]:
    _, setup = setup_of(table)
    start = skipped_to(table, setup, first - 1) if first > 1 else None
    yield from replay(table, setup, _entries(table, first), start)


def _frames(table: Table, viewer: int, first: int) -> Iterator[dict[str, Any]]:
    """Yields the stored frames from entry `first` on, or else makes them from the log.

    If the log stops replaying under today's rules, the stored frame of the game's end follows.
    """
    kept = Replay.objects.filter(table=table).first()
    if kept:
        part = kept.parts.filter(last__gte=first).first()
        if packed := (part or kept).frames:
            earlier = kept.parts.filter(last__lt=first).aggregate(last=Max("last", default=0))
            yield from frames.unpack(bytes(packed), viewer, first - 1 - earlier["last"])
            return
    try:
        for position in _positions(table, first):
            yield frames.frame(position.seq, position.state, viewer)
    except Error:
        raise
    except Exception as error:
        logger.warning("Table %s does not replay: %r", table.pk, error)
        yield from frames.unpack(bytes(kept.last_frames), viewer) if kept else ()


def part_for(table: Table, viewer: int, first: int) -> dict[str, Any]:
    """Returns some frames from entry `first` on, their events, and the log's `last` entry."""
    sent = frames.to_send(_frames(table, viewer, min(first, table.seq) or 1))
    told = Q(pk__in=[])
    # The last frame gets a range of its own: it may be the game's end, after a gap (see `_frames`).
    for seqs in ([each["seq"] for each in some] for some in (sent[:-1], sent[-1:]) if some):
        told |= Q(seq__range=(seqs[0] - frames.EARLIER_ENTRIES, seqs[-1]))
    events = [
        event
        for entry in table.entries.filter(told)
        for event in frames.events_at(entry.seq, entry.events, viewer)
    ]
    return {"frames": sent, "events": events, "last": table.seq}


def log_file(table: Table, viewer: int) -> Iterator[bytes]:
    """Yields the log as JSON, in parts, with only what the viewer may see.

    Seeds and digests are never included, and a move's id only for its own seat and the referee.
    """
    about = {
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
        "chat": [
            {"name": line.name, "time": line.created.isoformat(), "text": line.text}
            for line in table.chat.all()
        ],
        "result": table.result,
        "metrics": table.metrics,
    }
    yield json.dumps(about, indent=1).removesuffix("\n}").encode() + b',\n "entries": ['
    for entry in _entries(table):
        line = {
            "seq": entry.seq,
            "kind": entry.kind,
            "time": entry.created.isoformat(),
            "seat": entry.seat,
            "actor": entry.actor or None,
            "move": entry.move if viewer in (REFEREE, entry.seat) else None,
            "undoes": entry.undoes,
            "events": events_for(entry.events, viewer, ()),
        }
        yield b"%b\n  %b" % (b"," * (entry.seq > 1), json.dumps(line).encode())
    yield b"\n ]\n}\n"


def keep_frames(replay_id: int, turn_seconds: float = math.inf) -> None:
    """Replays a game and stores its frames, in a worker. A long game takes several turns."""
    row = Replay.objects.filter(pk=replay_id)
    if not row.take():
        return
    table, parts = Table.objects.get(replay=replay_id), ReplayPart.objects.filter(replay=replay_id)
    positions = _positions(table, parts.aggregate(last=Max("last", default=0))["last"] + 1)
    with turn(row, tasks.keep_frames, turn_seconds) as kept:
        try:
            packed, last = frames.pack_some(positions)
            while 0 < last < table.seq:
                parts.get_or_create(replay_id=replay_id, last=last, defaults={"frames": packed})
                row.renew()
                kept()
                packed, last = frames.pack_some(positions)
        except Error:
            raise
        except Exception as error:
            logger.warning("Table %s does not replay, and keeps only its end: %r", table.pk, error)
            row.release(frames=None)
        else:
            row.release(frames=packed)
        _send_next()


def _send_next() -> None:
    """Queues the replay that has waited longest.

    A worker calls this after each replay, so a busy web process need not queue them all.
    """
    waiting = Replay.objects.expired().filter(running=False).only("lease_until")
    if oldest := waiting.order_by("lease_until").first():
        oldest.send_again(tasks.keep_frames)


def recover() -> None:
    Replay.objects.filter(running=True).send_expired(tasks.keep_frames)
    _send_next()
