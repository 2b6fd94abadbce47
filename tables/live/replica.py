"""A web process's copy of one table in memory: its row, seats, log, chat and current position."""

import logging
import time
from dataclasses import dataclass

from django.utils import timezone

from rules.bots.table import USUAL_BOT
from rules.engine.state import Setup
from rules.game import Game
from rules.loading.hangs import Endless
from rules.loading.registry import games, may_be_slow
from rules.viewing import refusal_for
from tables.live.messages import CommandError
from tables.live.trained import WeightsWatch
from tables.log import commits, fast_sql
from tables.log.lookups import players_at, seats_at, table_with, version_of
from tables.log.positions import Position, after, announcement, replay
from tables.log.setups import is_slow_to_prepare, prepared
from tables.models import OVER, ChatLine, Entry, Replay, Seat, Status, Table
from variants.models import Version
from variants.tokens import hashed

logger = logging.getLogger(__name__)

# A refresh with more new entries than this leaves the thread that all tables share.
MAX_QUICK_ENTRIES = 100

_FROZEN = "The game's rules have changed or are missing, so this table cannot go on."
_NOT_PLAYING: dict[str, str] = {
    Status.WAITING: "The game has not started.",
    Status.FINISHED: "The game is over.",
    Status.ENDED: "The host has ended the game.",
}


@dataclass(frozen=True)
class BotTurn:
    position: Position
    seat: int
    bot: str
    actor: Entry.Actor


class Replica:
    """Follows the database, and judges moves. Change it only under its room's lock."""

    table: Table
    version: Version
    game: Game
    setup: Setup

    def __init__(self, code: str) -> None:
        self.code = code
        self.seats: list[Seat] = []
        self.names: list[str] = []
        self._held: dict[int | None, list[int]] = {}
        self.entries: list[Entry] = []
        self.chat: list[ChatLine] = []
        # The entry of each move by its seat and key, so that a retry is not played twice.
        self.acked: dict[tuple[int | None, str], int] = {}
        # None unless the game is under way, or has ended in this process.
        self.position: Position | None = None
        self.last_frames = b""
        self.rematch_url: str | None = None
        self.weights = WeightsWatch()
        self._timer_read = 0.0
        self._endless = False

    @property
    def seq(self) -> int:
        return len(self.entries)

    @property
    def stamp(self) -> commits.Stamp:
        return self.seq, self.table.changes, len(self.chat), self.table.epoch

    @property
    def seconds_left(self) -> float | None:
        left = self.table.seconds_left
        if left is None or self.table.paused:
            return left
        return max(0, round(left - (time.monotonic() - self._timer_read), 1))

    def player_with(self, token: str) -> int | None:
        """Returns the id of the player with this token, if they have a seat."""
        wanted = hashed(token)
        seated = (seat.player for seat in self.seats if seat.player)
        return next((player.pk for player in seated if player.token_hash == wanted), None)

    def seats_of(self, player: int | None) -> list[int]:
        return self._held.get(player, [])

    def refresh(self, shared: bool = False) -> bool:
        """Reads what is new in the database. After Table.DoesNotExist this copy must be dropped.

        `shared` means that the thread serves all tables. It then returns False instead of doing
        slow work (reading a long log, or running others' rules), and the caller tries again in
        another thread.
        """
        table = table_with(self.code)
        if shared and table.seq - self.seq > MAX_QUICK_ENTRIES:
            return False
        self._read(table)
        if table.status in OVER:
            kept = Replay.objects.filter(table=table).values_list("last_frames", flat=True)
            self.last_frames = self.last_frames or bytes(kept.first() or b"")
            self.position = None
        elif table.status == Status.BROKEN:
            self.position = None
        elif table.status != Status.WAITING:
            # Read outside `_replay`, which would take a database error for a change of rules, and
            # freeze the table.
            if self.position is None:
                self.version = version_of(table)
            if shared and self._needs_slow_rules():
                return False
            problem = self._replay()
            # A frozen table plays on once the rules that it needs are installed again.
            status = Status.FROZEN if problem else Status.PLAYING
            if status != table.status:
                commits.set_status(table, status, problem)
                return self.refresh(shared)
        return True

    def _needs_slow_rules(self) -> bool:
        game = games().get(self.version.data.get("game"))
        level = self.position is not None and self.position.seq == self.seq
        if self.position is None and is_slow_to_prepare(self.version.data):
            return True
        return game is not None and may_be_slow(game) and not level

    def _read(self, table: Table) -> None:
        """Reads seats, entries and chat up to the row's counts, to stay consistent with it."""
        if self.seats and table.epoch != self.table.epoch:
            raise Table.DoesNotExist("The site was restored from a backup.")
        if not self.seats or table.changes != self.table.changes:
            self._read_seats(table)
            self.rematch_url = table.rematch.get_absolute_url() if table.rematch else None
        if table.seq > self.seq:
            where = "table_id = %s AND seq > %s AND seq <= %s ORDER BY seq"
            for entry in fast_sql.select(Entry, where, table.pk, self.seq, table.seq):
                self._note(entry)
        if table.chat_lines > len(self.chat):
            self.chat += table.chat.filter(number__gt=len(self.chat), number__lte=table.chat_lines)
        self.table, self._timer_read = table, time.monotonic()

    def _read_seats(self, table: Table) -> None:
        seats, players = seats_at(table), players_at(table)
        held: dict[int | None, list[int]] = {}
        for seat in seats:
            if seat.player_id:
                seat.player = players[seat.player_id]
                held.setdefault(seat.player_id, []).append(seat.number)
        self.seats, self.names, self._held = seats, [str(seat) for seat in seats], held

    def _replay(self) -> str:
        """Applies the unplayed entries. Returns why the table is frozen, or "" if they replay."""
        if self._endless:
            return _FROZEN
        try:
            if self.position is None:
                self.game, self.setup = prepared(self.version.data, len(self.seats))
            unplayed = self.entries[self.position.seq if self.position else 0 :]
            for position in replay(self.table, self.setup, unplayed, self.position):
                self.position = position
        except Exception as error:
            logger.warning("Table %s does not replay: %r", self.table.pk, error)
            self.position, self._endless = None, isinstance(error, Endless)
            return _FROZEN
        return ""

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.key:
            self.acked[entry.seat, entry.key] = entry.seq

    def advance(self, position: Position, write: commits.Write) -> None:
        """Applies a move that this process has just committed, without reading it back."""
        self._note(write.entry)
        self.position = position
        for name, value in write.fields.items():
            setattr(self.table, name, value)
        if "seconds_left" in write.fields:
            self._timer_read = time.monotonic()

    def bot_turns(self) -> list[BotTurn]:
        """Returns the turns that bots should play now: several, in a sealed choice.

        Bots wait while people decide on an undo, unless the turn timer has run out.
        """
        position, table = self.position, self.table
        if position is None or table.paused:
            return []
        to_move, time_is_up = position.state.to_move(), table.seconds_left == 0
        turns = [
            BotTurn(position, seat, bot, Entry.Actor.BOT)
            for seat in to_move
            if (bot := self.seats[seat].bot) and (table.undo is None or time_is_up)
        ]
        if turns or not time_is_up:
            return turns
        return [BotTurn(position, seat, USUAL_BOT, Entry.Actor.TIMER) for seat in to_move[:1]]

    def check(self, seat: int | None, seq: int, move: int) -> None:
        """Raises CommandError unless the seat may make this move, chosen at entry `seq`."""
        status, position = self.table.status, self.position
        if seat is None:
            raise CommandError("not_your_turn", "You are watching, and have no seat.")
        if status in _NOT_PLAYING:
            code = "stale" if seq < self.seq else "not_your_turn"
            raise CommandError(code, _NOT_PLAYING[status])
        if position is None:
            raise CommandError("stopped", self.table.problem)
        if self.table.paused:
            raise CommandError("paused", "The host has paused the game.")
        if not position.asked_at[seat] <= seq <= position.seq:
            raise CommandError("stale", "The game has moved on since you chose that.")
        if seat not in position.state.to_move():
            raise CommandError("not_your_turn", "It is not your turn.")
        if reason := refusal_for(position.state, seat, move, self.names):
            raise CommandError("illegal", reason)

    def played(
        self, seat: int, move: int, actor: Entry.Actor, key: str = ""
    ) -> tuple[Position, commits.Write]:
        """Returns the position after a legal move, and what to commit. It changes nothing here."""
        previous = self.position
        assert previous is not None
        position, entry = after(previous, seat, move)
        entry.key, entry.actor = key, actor
        if actor == Entry.Actor.PERSON:
            asked, *since = self.entries[previous.asked_at[seat] - 1 :]
            entry.decision = previous.state.decision(seat)[:80]
            if not any(each.kind == Entry.Kind.MARK for each in since):
                entry.seconds = (timezone.now() - asked.created).total_seconds()
        elif actor == Entry.Actor.TIMER and (entry.events or not self.game.picks_silently):
            text = f"Time is up, so a bot moves for {self.seats[seat]}."
            entry.events.insert(0, announcement("timer", text, seat=seat))
        was, now = previous.state, position.state
        same_turn = was.turns == now.turns and set(now.to_move()) <= set(was.to_move())
        return position, commits.writing(
            self.table, self.seats, self.game, position, entry, same_turn
        )
