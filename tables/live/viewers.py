"""Makes the state and chat messages for each socket at a table, with only what it may see."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from rules.engine.state import REFEREE, SPECTATOR
from rules.viewing import events_for, moves_for, same_view, view_for
from tables.live.replica import Replica
from tables.log import frames
from tables.log.encoding import encoded
from tables.models import Status

CHAT_LINES_SENT = 200


@dataclass(eq=False, slots=True)
class Viewer:
    """One socket at a table: who is behind it, and what it has been sent so far."""

    # Sends text, given as UTF-8. It does nothing once the socket has closed.
    write: Callable[[bytes], Awaitable[None]]
    close: Callable[[], Awaitable[None]]
    # The id of the seated player, if any, and the name of the designer, if they may host this
    # table.
    player: int | None = None
    designer: str = ""
    # The last entry and the last line of chat that this viewer has.
    since: int = 0
    chat_since: int = 0
    # The seat whose view it was last sent, and all the seats whose secret events it was sent.
    seat: int | None = None
    told: list[int] = field(default_factory=list)

    async def send(self, message: dict[str, Any]) -> None:
        await self.write(encoded(message))

    def name_at(self, replica: Replica) -> str:
        if held := replica.seats_of(self.player):
            return str(replica.seats[held[0]].player)
        return f"{self.designer} (host)" if self.designer else "A spectator"

    def look(self, replica: Replica) -> tuple[int, dict[str, Any]]:
        """Returns whose view this viewer gets, and the fields of the state that are its alone.

        It also moves `since` on, so each event is sent once.
        """
        table, position, names, seq = replica.table, replica.position, replica.names, replica.seq
        held = replica.seats_of(self.player)
        self.seat = self._best_of(held, replica) if len(held) > 1 else held[0] if held else None
        sees_all = bool(self.designer and table.open_hands and not held)
        told = held or [REFEREE if sees_all else SPECTATOR]
        eye = told[0] if self.seat is None else self.seat
        # Send all events again if the viewer is ahead of the log, as after a restore, or may now
        # see other secrets.
        since = self.since if self.since <= seq and self.told in ([], told) else 0
        self.since, self.told = seq, told
        moves = moves_for(position.state, eye, names) if position and not table.paused else []
        events = []
        for entry in replica.entries[since:]:
            for event in events_for(entry.events, eye, names, also=held):
                event["seq"] = entry.seq
                events.append(event)
        return eye, {
            "seat": self.seat,
            "held": held,
            "sees_all": sees_all,
            "moves": moves,
            "since": since,
            "events": events,
        }

    def _best_of(self, held: list[int], replica: Replica) -> int:
        """Picks the seat to show to a person who holds several, preferring one that is to move."""
        state = replica.position.state if replica.position else None
        to_move = [state.seat, *sorted(state.to_move())] if state else []
        return next(seat for seat in [*to_move, self.seat, *held] if seat in held)

    def new_chat(self, replica: Replica) -> dict[str, Any] | None:
        lines = replica.chat[max(self.chat_since, len(replica.chat) - CHAT_LINES_SENT) :]
        self.chat_since = len(replica.chat)
        said = [{"number": e.number, "name": e.name, "seat": e.seat, "text": e.text} for e in lines]
        return {"type": "chat", "lines": said} if said else None


def states(replica: Replica, viewers: Iterable[Viewer]) -> list[bytes]:
    """Returns the next "state" message for each viewer, as JSON."""
    table = replica.table
    common = {
        "type": "state",
        "seq": replica.seq,
        "status": table.status,
        "seats": [{"name": each.name or None, "bot": each.bot or None} for each in replica.seats],
        "to_move": replica.position.state.to_move() if replica.position else [],
        "result": table.result,
        "problem": table.problem or None,
        "paused": table.paused,
        "open_hands": table.open_hands,
        "seconds_left": replica.seconds_left,
        "undo": _undo(replica),
        "voice_url": table.voice_url or None,
        "rematch": replica.rematch_url,
    }
    # Encoding is much of a move's cost, so what viewers share is encoded once.
    start, views, texts = encoded(common)[:-1], dict[int, bytes](), []
    for viewer in viewers:
        eye, own = viewer.look(replica)
        texts.append(b'%b,"view":%b,%b' % (start, _view(replica, eye, views), encoded(own)[1:]))
    return texts


def _view(replica: Replica, eye: int, made: dict[int, bytes]) -> bytes:
    """Returns the view of `eye` as JSON, reusing an equal one that is already in `made`."""
    position = replica.position
    for other, text in made.items():
        if same_view(position.state, eye, other) if position else eye == other:
            return text
    view = None
    if position:
        view = view_for(position.state, eye)
    elif replica.last_frames:
        view = next(frames.unpack(replica.last_frames, eye))["view"]
    made[eye] = encoded(view)
    return made[eye]


def _undo(replica: Replica) -> dict[str, Any] | None:
    """Returns the open request for an undo as clients get it, with the seats yet to agree."""
    request = replica.table.undo
    if request is None or replica.table.status != Status.PLAYING:
        return None
    waiting = [
        seat.number
        for seat in replica.seats
        if seat.player_id and seat.player_id not in request["agreed"]
    ]
    return {name: request[name] for name in ("seat", "undoes", "reveals")} | {"waiting": waiting}
