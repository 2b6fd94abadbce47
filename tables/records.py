"""A process's copy of one table, and what each viewer is shown of it."""

import logging
from typing import Any

from rules.game import Game
from rules.state import SPECTATOR, Setup
from rules.viewing import events_for, position_for, refusal_for
from tables import frames, log
from tables.messages import Refusal
from tables.models import Entry, Seat, Status, Table
from tables.positions import Position, replay
from variants.tokens import hashed

logger = logging.getLogger(__name__)

_NOT_PLAYING: dict[str, str] = {
    Status.WAITING: "The game has not started.",
    Status.FINISHED: "The game is over.",
}


class Record:
    """Changed only under its room's lock."""

    table: Table
    game: Game
    setup: Setup

    def __init__(self, code: str) -> None:
        self.code = code
        self.seats: list[Seat] = []
        self.entries: list[Entry] = []
        self.acked: dict[tuple[int | None, str], int] = {}
        # None unless the game is under way, or has ended in this process.
        self.position: Position | None = None
        self._last_views: dict[int, Any] = {}

    @property
    def seq(self) -> int:
        return len(self.entries)

    @property
    def stamp(self) -> tuple[int, int]:
        return self.seq, self.table.changes

    @property
    def names(self) -> list[str]:
        return [str(seat) for seat in self.seats]

    def seat_of(self, token: str) -> int | None:
        wanted = hashed(token)
        return next((seat.number for seat in self.seats if seat.token_hash == wanted), None)

    def refresh(self) -> None:
        """Catch up with the database. Runs in the store's thread."""
        self._read()
        table = self.table
        if table.status == Status.FINISHED:
            assert table.frames is not None
            self._last_views, self.position = frames.last_views(bytes(table.frames)), None
        elif table.status == Status.BROKEN:
            self.position = None
        elif table.status != Status.WAITING:
            problem = self._replay()
            # A frozen table thaws when the rules that it needs are back.
            status = Status.FROZEN if problem else Status.PLAYING
            if status != table.status:
                log.set_status(table, status, problem, bot_waits=bool(self.bot_to_move()))
                self.refresh()

    def _read(self) -> None:
        self.table, self.seats, entries = log.read(self.code, self.seq)
        for entry in entries:
            self._note(entry)

    def _replay(self) -> str:
        # Outside the try: a database that fails is no reason to freeze a table.
        version = None if self.position else self.table.version
        try:
            if version:
                self.game = version.ruleset.game
                self.setup = version.ruleset.prepare(len(self.seats))
            unplayed = self.entries[self.position.seq if self.position else 0 :]
            for position in replay(self.setup, unplayed, self.position):
                self.position = position
        except Exception as error:
            logger.warning("Table %s does not replay: %r", self.table.pk, error)
            self.position = None
            return "The game's rules have changed or are missing, so this table cannot go on."
        return ""

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.key:
            self.acked[entry.seat, entry.key] = entry.seq

    def advance(self, position: Position, write: log.Write) -> None:
        """Follow a write of this process's own."""
        self._note(write.entry)
        self.position = position
        for name, value in write.fields.items():
            setattr(self.table, name, value)

    def bot_to_move(self) -> Seat | None:
        to_move = self.position.state.to_move() if self.position else []
        return next((self.seats[number] for number in to_move if self.seats[number].bot), None)

    def check(self, seat: int, seq: int, move: int) -> Position:
        """The position in which this seat may make this move."""
        status, position = self.table.status, self.position
        if seat == SPECTATOR:
            raise Refusal("not_your_turn", "You are watching, and have no seat.")
        if status in _NOT_PLAYING:
            code = "stale" if seq < self.seq else "not_your_turn"
            raise Refusal(code, _NOT_PLAYING[status])
        if position is None:
            raise Refusal("stopped", self.table.problem)
        if not position.asked_at[seat] <= seq <= position.seq:
            raise Refusal("stale", "The game has moved on since you chose that.")
        if seat not in position.state.to_move():
            raise Refusal("not_your_turn", "It is not your turn.")
        if reason := refusal_for(position.state, seat, move, self.names):
            raise Refusal("illegal", reason)
        return position

    def state_for(self, viewer: int, since: int) -> dict[str, Any]:
        names = self.names
        if self.position:
            shown = position_for(self.position.state, viewer, names)
        else:
            shown = {"to_move": [], "view": self._last_views.get(viewer), "moves": []}
        # A client that is ahead of the log, as after a restore, starts afresh.
        since = since if since <= self.seq else 0
        return {
            "type": "state",
            "seq": self.seq,
            "status": self.table.status,
            "seats": [{"name": seat.name or None, "bot": seat.bot or None} for seat in self.seats],
            "seat": None if viewer == SPECTATOR else viewer,
            **shown,
            "since": since,
            "events": [
                {**event, "seq": entry.seq}
                for entry in self.entries[since:]
                for event in events_for(entry.events, viewer, names)
            ],
            "result": self.table.result,
            "problem": self.table.problem or None,
        }
