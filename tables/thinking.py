"""Runs bots for live tables. Compiled search holds the GIL, so it gets processes of its own."""

import asyncio
import logging
import os
import secrets
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from rules.bots import bot_named
from rules.pools import new_pool
from rules.rng import from_hex
from rules.viewing import bot_move
from tables.positions import Position
from tables.searching import search
from variants.models import Version

logger = logging.getLogger(__name__)

PROCESSES = min(4, os.cpu_count() or 1)
THINKING_SECONDS = 0.7
# Only rules code that hangs takes this long.
PATIENCE_SECONDS = 60


class Interrupted(Exception):
    """A process died or did not start, through no known fault of this table's game."""


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(PROCESSES)
        self._asking = 0
        self._rng = from_hex(secrets.token_hex(16))

    async def choose(self, version: Version, position: Position, seat: int, bot: str) -> int:
        state = position.state
        legal = state.legal_moves(seat)
        if bot == "random" or len(legal) == 1:
            move = bot_move(bot_named("random"), state, seat, self._rng)
        else:
            self._asking += 1
            try:
                async with self._free:
                    move = await self._search(version, position, seat, bot)
            finally:
                self._asking -= 1
        if move not in legal:
            raise RuntimeError(f"The bot {bot} chose the illegal move {move}.")
        return move

    async def _search(self, version: Version, position: Position, seat: int, bot: str) -> int:
        # On a busy site each bot thinks less, rather than all of them being late.
        seconds = THINKING_SECONDS * min(1, PROCESSES / self._asking)
        task = (version.data, position.state.players, position.line, seat, bot, seconds)
        try:
            pool = self._pool = self._pool or new_pool(PROCESSES)
            answer = pool.submit(search, *task)
        except (BrokenProcessPool, OSError) as error:
            logger.warning("The bots' processes cannot be used, and are started again: %s", error)
            self._drop(self._pool)
            raise Interrupted from None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await asyncio.wrap_future(answer)
        except (BrokenProcessPool, TimeoutError) as error:
            self._drop(pool)
            raise (error if isinstance(error, TimeoutError) else Interrupted()) from None

    def _drop(self, pool: ProcessPoolExecutor | None) -> None:
        if pool and pool is self._pool:
            self._pool = None
            for process in list(pool._processes.values()):
                process.kill()
            pool.shutdown(wait=False)
