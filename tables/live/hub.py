"""Holds a web process's rooms, and runs their background work: hints, heartbeats and bots."""

import asyncio
import contextvars
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from django.db import Error

from tables.live import clocks
from tables.live.bot_pool import Thinkers
from tables.live.pubsub import Hints
from tables.live.rooms import Room
from tables.live.writer import Writer
from tables.log import commits
from tables.models import Table

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 3
# Rooms get their heartbeats in this many groups, since a thousand at once would delay moves.
SLICES = 30
BOT_CHECK_SECONDS = 0.5


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._writer = Writer()
        self._hints = Hints(self._hinted)
        self._thinkers = Thinkers()
        self._rooms: dict[str, Room] = {}
        self._users: Counter[Room] = Counter()
        self._bots_playing: set[str] = set()
        self._beats = 0
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._loop = asyncio.get_event_loop()
        self._spawn(self._hints.listen())
        self._spawn(self._hints.talk())
        self._spawn(_every(HEARTBEAT_SECONDS / SLICES, self._beat))
        self._spawn(_every(BOT_CHECK_SECONDS, self._restart_bots))

    def changed(self, code: str, bots_too: bool = True) -> None:
        """Tells every process that a table changed outside its room. Any thread may call it."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._changed, code, bots_too)

    @asynccontextmanager
    async def room(self, code: str) -> AsyncIterator[Room]:
        """Yields a table's room, up to date. It stays in memory for as long as anyone uses it."""
        room = self._rooms.get(code)
        if room is None or room.void:
            room = self._rooms[code] = Room(code, self._writer, self._hints, self._moved)
            self._hints.follow(code)
        self._users[room] += 1
        try:
            await room.refresh()
            yield room
        finally:
            self._users[room] -= 1
            if not self._users[room]:
                del self._users[room]
                if self._rooms.get(code) is room:
                    del self._rooms[code]
                    self._hints.unfollow(code)

    @property
    def in_use(self) -> int:
        """The number of open sockets, plus that of tables at which bots are playing."""
        return self._users.total()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        assert self._loop
        # A task would otherwise keep alive the context of the request that started it.
        task = self._loop.create_task(_logged(work), context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _changed(self, code: str, bots_too: bool) -> None:
        self._hints.send(code)
        if bots_too:
            self._spawn(self._play_bots(code))
        else:
            self._hinted({"code": code})

    def _moved(self, room: Room) -> None:
        """Tells other processes of a move made here, and plays the bots that follow it."""
        self._hints.send(room.code)
        if room.replica.bot_turns() and room.code not in self._bots_playing:
            self._spawn(self._play_bots(room.code))

    def _hinted(self, hint: dict[str, Any]) -> None:
        if room := self._rooms.get(hint["code"]):
            self._spawn(room.hear(hint))

    async def _play_bots(self, code: str) -> None:
        async with self.room(code) as room:
            if code not in self._bots_playing:
                self._bots_playing.add(code)
                try:
                    await room.play_bots(self._thinkers)
                finally:
                    self._bots_playing.remove(code)

    async def _restart_bots(self) -> None:
        """Counts the timers down, and plays the bots that no process is playing."""
        await self._writer.run(clocks.count_down)
        for code in await self._writer.run(clocks.take_stalled_tables):
            self._spawn(self._play_bots(code))

    async def _beat(self) -> None:
        """Checks the next group of rooms against the database, and sends their heartbeats.

        While the database does not answer, none is sent, so clients know that their board may be
        old.
        """
        self._beats += 1
        codes = [code for code in self._rooms if hash(code) % SLICES == self._beats % SLICES]
        if codes:
            stamps = await self._writer.run(commits.stamps, codes)
            for code in codes:
                if (room := self._rooms.get(code)) and room.sockets:
                    self._spawn(room.beat(stamps.get(code)))


async def _logged(work: Awaitable[None]) -> None:
    try:
        await work
    except Table.DoesNotExist:
        pass
    except Error as error:
        logger.warning("The database does not answer: %s", error)
    except Exception:
        logger.exception("A table's background work failed.")


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.gather(_logged(work()), asyncio.sleep(seconds))


hub = Hub()
