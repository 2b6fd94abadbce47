"""One table in one process: takes its moves in order, plays its bots, and tells its sockets."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import Error, IntegrityError

from rules.bots import bot_named
from rules.rng import from_hex
from rules.viewing import bot_move
from tables import log
from tables.messages import Move, Refusal
from tables.models import Status
from tables.positions import Position, after
from tables.records import Record
from tables.store import Store

logger = logging.getLogger(__name__)

BROKEN = "The game hit an error, so this table cannot go on. Its log is kept."


@dataclass(eq=False)
class Viewer:
    seat: int
    # The last entry whose events this viewer has.
    since: int
    write: Callable[[str], Awaitable[None]]

    async def send(self, message: dict[str, Any]) -> None:
        await self.send_text(json.dumps(message, separators=(",", ":")))

    async def send_text(self, text: str) -> None:
        # A socket that has just closed must not keep the message from the others.
        with suppress(Exception):
            await self.write(text)


class Room:
    def __init__(self, code: str, store: Store, moved: Callable[["Room"], None]) -> None:
        self.code = code
        self.record = Record(code)
        self.viewers: set[Viewer] = set()
        self._store = store
        self._moved = moved
        self._lock = asyncio.Lock()
        self._shown: tuple[int, int] | None = None
        self._bot_rng = from_hex(secrets.token_hex(16))

    async def refresh(self) -> None:
        async with self._lock:
            await self._refresh()

    async def _refresh(self) -> None:
        await self._store.run(self.record.refresh)
        await self._broadcast()

    async def enter(self, viewer: Viewer) -> None:
        async with self._lock:
            self.viewers.add(viewer)
            await self._show([viewer])

    async def beat(self, stamp: tuple[int, int]) -> None:
        """Repair a lost notification, given the stamp that the database has, and say so."""
        async with self._lock:
            if stamp != self._shown:
                await self._refresh()
            for viewer in list(self.viewers):
                await viewer.send({"type": "heartbeat", "seq": self.record.seq})

    async def _broadcast(self) -> None:
        if self._shown != self.record.stamp:
            self._shown = self.record.stamp
            await self._show(list(self.viewers))

    async def _show(self, viewers: list[Viewer]) -> None:
        try:
            states = [self.record.state_for(viewer.seat, viewer.since) for viewer in viewers]
            texts = [json.dumps(state, separators=(",", ":"), allow_nan=False) for state in states]
        except Exception:
            if self.record.position is None:
                raise
            await self._break()
            return
        for viewer, text in zip(viewers, texts, strict=True):
            viewer.since = self.record.seq
            await viewer.send_text(text)

    async def _break(self) -> None:
        logger.exception("The game at table %s raised an error.", self.record.table.pk)
        if self.record.table.status == Status.PLAYING:
            await self._store.run(log.set_status, self.record.table, Status.BROKEN, BROKEN)
        self._shown = None
        await self._refresh()
        self._moved(self)

    async def move(self, viewer: Viewer, command: Move) -> None:
        """Commit, then acknowledge, then broadcast."""
        async with self._lock:
            try:
                seq = await self._move(viewer.seat, command)
            except Refusal:
                # This process may be behind another; judge again by what the database has.
                await self._refresh()
                seq = await self._move(viewer.seat, command)
            await viewer.send({"type": "ack", "key": command.key, "seq": seq})
            await self._broadcast()

    async def _move(self, seat: int, command: Move) -> int:
        record = self.record
        while (seat, command.key) not in record.acked:
            await self._play(
                lambda: (record.check(seat, command.seq, command.move), command.move),
                seat,
                command.key,
            )
        return record.acked[seat, command.key]

    async def probe(self, viewer: Viewer, move: int) -> str:
        async with self._lock:
            try:
                self.record.check(viewer.seat, self.record.seq, move)
            except Refusal as refusal:
                return str(refusal)
            except Exception:
                await self._break()
                return BROKEN
            return ""

    async def _play(self, decide: Callable[[], tuple[Position, int]], seat: int, key: str) -> bool:
        """Make and commit a move. False if another process moved first."""
        record = self.record
        try:
            before, move = decide()
            position, entry = after(before, seat, move, key)
            entry.table_id = record.table.pk
            fields = log.progress(record.table, record.seats, position)
            if position.state.outcome():
                entries = [*record.entries, entry]
                fields |= await asyncio.to_thread(
                    log.ending, record.game, record.setup, entries, record.seats
                )
        except Refusal:
            raise
        except Exception:
            await self._break()
            raise Refusal("stopped", BROKEN) from None
        write = log.Write(entry, fields)
        try:
            await self._store.commit(write)
        except IntegrityError:
            known = record.stamp
            await self._refresh()
            if record.stamp == known:
                raise
            return False
        record.advance(position, write)
        self._moved(self)
        return True

    async def play_bots(self) -> None:
        """Until a person is to move, or another process takes over."""
        # After a failed write the table's lease runs out, and the sweep comes back to it.
        with suppress(Refusal, Error):
            while True:
                async with self._lock:
                    if not self.record.bot_to_move():
                        return
                await asyncio.sleep(self.record.table.pace)
                async with self._lock:
                    if not await self._play_bot():
                        return
                    await self._broadcast()

    async def _play_bot(self) -> bool:
        seat, position = self.record.bot_to_move(), self.record.position
        if seat is None or position is None:
            return False

        def decide() -> tuple[Position, int]:
            bot = bot_named(seat.bot)
            assert bot is not None
            move = bot_move(bot, position.state, seat.number, self._bot_rng)
            if move not in position.state.legal_moves(seat.number):
                raise RuntimeError(f"The bot {seat.bot} chose the illegal move {move}.")
            return position, move

        return await self._play(decide, seat.number, "")
