"""A room is one table in one web process. It orders moves, plays bots, and updates sockets."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error, IntegrityError

from rules.bots.table import learns
from tables.live import clocks
from tables.live.bot_pool import Interrupted, Thinkers
from tables.live.game_threads import run_rules
from tables.live.messages import CommandError, Move
from tables.live.pacing import pause_before
from tables.live.presence import Presence
from tables.live.pubsub import Hints
from tables.live.replica import BotTurn, Replica
from tables.live.viewers import Viewer, states
from tables.live.writer import Writer
from tables.log import commits, faults
from tables.log.encoding import encoded
from tables.models import Entry, Status, Table

T = TypeVar("T")


class Room:
    def __init__(
        self, code: str, writer: Writer, hints: Hints, moved: Callable[["Room"], None]
    ) -> None:
        self.code = code
        self.replica = Replica(code)
        # True once the table is deleted or replaced by a restore. The sockets are then closed, and
        # reconnect to a new room.
        self.void = False
        self._viewers: set[Viewer] = set()
        self._writer = writer
        self._hints = hints
        self._moved = moved
        self._lock = asyncio.Lock()
        self._fresh_at = 0.0
        self._shown: commits.Stamp | None = None
        self._presence = Presence()
        self._present: dict[str, Any] = {}

    # Keeping the sockets up to date

    async def refresh(self) -> None:
        """Reads the table from the database. Callers that wait together share one read."""
        asked = time.monotonic()
        async with self._lock:
            if self._fresh_at <= asked:
                await self._refresh()

    async def _refresh(self) -> None:
        began = time.monotonic()
        try:
            if not await self._writer.run(self.replica.refresh, True):
                await self._writer.run_apart(self.replica.refresh)
        except Table.DoesNotExist:
            self.void = True
            viewers, self._viewers = self._viewers, set()
            for viewer in viewers:
                await viewer.close()
            raise
        self._fresh_at = began
        await self._broadcast()

    async def enter(self, viewer: Viewer) -> None:
        async with self._lock:
            self._viewers.add(viewer)
            await self._show([viewer])
            await self._show_chat([viewer])
            if not await self._show_presence():
                await viewer.send(self._present)

    @property
    def sockets(self) -> int:
        return len(self._viewers)

    def sockets_like(self, viewer: Viewer) -> int:
        """Counts the sockets of the same person, or for a spectator those of all spectators."""
        person = viewer.player, viewer.designer
        return sum((other.player, other.designer) == person for other in self._viewers)

    async def leave(self, viewer: Viewer) -> None:
        # Before taking the lock: Daphne cancels the task of a closed socket if it waits too long.
        self._viewers.discard(viewer)
        async with self._lock:
            await self._show_presence()

    async def beat(self, stamp: commits.Stamp | None) -> None:
        """Sends a heartbeat. It refreshes first if the database's `stamp` shows a missed change."""
        async with self._lock:
            shown = self._shown
            # This room may be ahead of the stamp, by moves made since it was read.
            if not (stamp and shown and stamp[0] <= shown[0] and stamp[1:] == shown[1:]):
                await self._refresh()
            await self._show_presence()
            await self._tell_all({"type": "heartbeat", "seq": self.replica.seq})

    async def hear(self, hint: dict[str, Any]) -> None:
        """Handles another process's hint: a change, a list of people, or a message to pass on."""
        if "people" not in hint and "tell" not in hint:
            await self.refresh()
            return
        async with self._lock:
            if "tell" in hint:
                await self._tell_all(hint["tell"])
            else:
                self._presence.hear(hint["from"], hint["people"])
                await self._show_presence()

    async def announce(self, message: dict[str, Any]) -> None:
        """Sends a message that is not stored to everyone at the table, in every process."""
        self._hints.send(self.code, tell=message)
        await self._tell_all(message)

    async def _tell_all(self, message: dict[str, Any]) -> None:
        text = encoded(message)
        for viewer in list(self._viewers):
            await viewer.write(text)

    async def _broadcast(self) -> None:
        """Sends the viewers whatever has changed since the last broadcast."""
        shown, stamp = self._shown, self.replica.stamp
        self._shown = stamp
        if shown is None or shown[1] != stamp[1]:
            await self._dismiss_unseated()
        if shown is None or shown[:2] != stamp[:2]:
            await self._show(list(self._viewers))
        if shown is None or shown[2] != stamp[2]:
            await self._show_chat(list(self._viewers))

    async def _dismiss_unseated(self) -> None:
        for viewer in list(self._viewers):
            if viewer.player and not self.replica.seats_of(viewer.player):
                self._viewers.discard(viewer)
                await viewer.send({"type": "unseated"})
                await viewer.close()

    async def _show(self, viewers: list[Viewer]) -> None:
        """Sends each viewer their state. If the game's code fails to make one, the table breaks."""
        marks = [viewer.since for viewer in viewers]
        try:
            texts = await self._run_rules(states, self.replica, viewers)
        except Exception as error:
            if self.replica.position is None:
                raise
            for viewer, since in zip(viewers, marks, strict=True):
                viewer.since = since
            await self._break(error)
            return
        for viewer, text in zip(viewers, texts, strict=True):
            await viewer.write(text)

    async def _show_chat(self, viewers: list[Viewer]) -> None:
        for viewer in viewers:
            if message := viewer.new_chat(self.replica):
                await viewer.send(message)

    async def _show_presence(self) -> bool:
        """Tells everyone who is present, if that has changed. Returns whether it had."""
        if (people := self._presence.news(self._viewers)) is not None:
            self._hints.send(self.code, people=people)
        known, self._present = self._present, self._presence.message(self.replica)
        if known != self._present:
            await self._tell_all(self._present)
        return known != self._present

    def _run_rules(self, work: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return run_rules(self.replica.game if self.replica.position else None, work, *arguments)

    async def _break(self, error: Exception) -> None:
        """Stops the table as broken."""
        faults.report(self.replica.table, error)
        if self.replica.table.status == Status.PLAYING:
            await self._writer.run(faults.stop, self.replica.table, error)
        self._shown = None
        await self._refresh()
        self._moved(self)

    # People's moves

    async def move(self, viewer: Viewer, command: Move) -> None:
        """Commits a person's move, then acknowledges it, then broadcasts the new state."""
        async with self._lock:
            try:
                seq = await self._move(viewer, command)
            except CommandError:
                # This process may be behind another; judge again by what the database has.
                await self._refresh()
                seq = await self._move(viewer, command)
            await viewer.send({"type": "ack", "key": command.key, "seq": seq})
            await self._broadcast()

    async def _move(self, viewer: Viewer, command: Move) -> int:
        """Returns the `seq` of the move with this command's key, playing it first if it is new."""
        replica = self.replica
        while True:
            held = replica.seats_of(viewer.player)
            for seat in held:
                if (seat, command.key) in replica.acked:
                    return replica.acked[seat, command.key]
            wanted = viewer.seat if command.seat is None else command.seat
            await self._check(wanted if wanted in held else None, command.seq, command.move)
            assert wanted is not None
            await self._play(wanted, command.move, Entry.Actor.PERSON, command.key)

    async def probe(self, viewer: Viewer, move: int) -> str:
        """Returns why the viewer may not make this move, or "" if they may."""
        async with self._lock:
            try:
                await self._check(viewer.seat, self.replica.seq, move)
            except CommandError as refusal:
                return str(refusal)
            return ""

    async def _check(self, seat: int | None, seq: int, move: int) -> None:
        try:
            await self._run_rules(self.replica.check, seat, seq, move)
        except CommandError:
            raise
        except Exception as error:
            await self._break(error)
            raise CommandError("stopped", faults.problem_of(error)) from None

    async def _play(self, seat: int, move: int, actor: Entry.Actor, key: str = "") -> bool:
        """Makes and commits a legal move. Returns False if the table was changed first."""
        replica = self.replica
        try:
            position, write = await self._run_rules(replica.played, seat, move, actor, key)
        except Exception as error:
            await self._break(error)
            raise CommandError("stopped", faults.problem_of(error)) from None
        try:
            await self._writer.commit(write)
        except IntegrityError:
            known = replica.stamp
            await self._refresh()
            if replica.stamp == known:
                raise
            return False
        replica.advance(position, write)
        self._moved(self)
        return True

    # Bots' moves

    async def play_bots(self, thinkers: Thinkers) -> None:
        """Plays bots' moves until a person is to move, or another process takes over."""
        last_turn = None
        # After a failed write the table's lease runs out, and the hub comes back to it.
        with suppress(CommandError, Error, Interrupted):
            while turns := await self._next_bot_turns():
                this_turn = turns[0].seat, turns[0].position.state.turns
                same_turn, last_turn = this_turn == last_turn, this_turn
                thoughts = (self._think(thinkers, turn, same_turn) for turn in turns)
                for turn, move in zip(turns, await asyncio.gather(*thoughts), strict=True):
                    async with self._lock:
                        if move is not None and self._still_stands(turn):
                            if not await self._play(turn.seat, move, turn.actor):
                                return
                            await self._broadcast()

    async def _next_bot_turns(self) -> list[BotTurn]:
        async with self._lock:
            turns = self.replica.bot_turns()
            if not turns and self.replica.table.bot_lease_until:
                await self._writer.run(clocks.end_lease, self.replica.table)
            return turns

    async def _think(self, thinkers: Thinkers, turn: BotTurn, same_turn: bool) -> int | None:
        """Returns a bot's move once its pause is over, or None if that broke the table."""
        replica, began = self.replica, time.monotonic()
        if learns(turn.bot) and replica.weights.is_due():
            await self._writer.run_apart(lambda: replica.weights.look(replica.table))
        try:
            brief = await self._run_rules(replica.game.brief_moves, turn.position.state, turn.seat)
            move = await thinkers.choose(replica, turn, hurried=bool(brief))
        except Interrupted:
            raise
        except Exception as error:
            async with self._lock:
                await self._break(error)
            return None
        pause = pause_before(replica, turn, same_turn, move in brief)
        await asyncio.sleep(began + pause - time.monotonic())
        return move

    def _still_stands(self, turn: BotTurn) -> bool:
        """Returns whether the turn is still the bot's, after any undo, pause or change of seats."""
        return any(
            (now.seat, now.actor) == (turn.seat, turn.actor)
            and now.position.asked_at[now.seat] == turn.position.asked_at[turn.seat]
            for now in self.replica.bot_turns()
        )
