"""Runs bots for live tables. Compiled search holds the GIL, so it gets processes of its own."""

import asyncio
import logging
import os
import secrets
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any

from rules.bots import bot_named
from rules.bots.table import learns
from rules.compiled import build_ready
from rules.engine.rng import from_hex
from rules.loading import hangs
from rules.pools import Pool
from rules.timed_bots import THINKING_SECONDS
from rules.viewing import bot_move
from tables.live.bot_process import search
from tables.live.game_threads import STEP_SECONDS, answer_of, run_rules
from tables.live.replica import BotTurn, Replica

logger = logging.getLogger(__name__)

PROCESSES = min(4, os.cpu_count() or 1)
HURRIED_SECONDS = 0.15


class Interrupted(Exception):
    """A process did not start, through no fault of this table's game."""


def _new_pool(processes: int) -> Pool:
    return Pool(processes, partial(hangs.watch, STEP_SECONDS))


def _end(pool: Pool) -> None:
    pool.kill()
    pool.shutdown(wait=False)


async def _answer(pool: Pool, work: Any, *task: Any) -> int:
    try:
        answer = pool.submit(work, *task)
    except OSError as error:
        raise BrokenProcessPool(error) from None
    found: int = await answer_of(answer)
    return found


async def _alone(task: tuple[Any, ...]) -> int:
    """Repeats a search in a process of its own, after the shared pool broke.

    Any table's game may have broken the pool. If this process dies too, this game is at fault.
    """
    pool = None
    try:
        try:
            await _answer(pool := _new_pool(1), os.getpid)
        except (BrokenProcessPool, OSError) as error:
            logger.warning("A process for the bots does not start: %r", error)
            raise Interrupted from None
        return await _answer(pool, search, *task)
    finally:
        if pool:
            _end(pool)


class Thinkers:
    """Chooses the bots' moves for all tables of one web process, in a pool that they share."""

    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._pool_is_compiled = False
        self._free = asyncio.Semaphore(PROCESSES)
        self._asking = 0
        self._rng = from_hex(secrets.token_hex(16))

    async def choose(self, replica: Replica, turn: BotTurn, hurried: bool = False) -> int:
        """A `hurried` bot may be passing. It then does the same work with one move as with more."""
        state, seat = turn.position.state, turn.seat
        legal = await run_rules(replica.game, state.legal_moves, seat)
        if turn.bot == "random" or (len(legal) == 1 and not hurried):
            bot, rng = bot_named("random"), self._rng.spawn()
            move = await run_rules(replica.game, bot_move, bot, state, seat, rng)
        else:
            self._asking += 1
            try:
                async with self._free:
                    seconds = HURRIED_SECONDS if hurried else THINKING_SECONDS
                    move = await self._search(replica, turn, seconds)
            finally:
                self._asking -= 1
        if move not in legal:
            raise RuntimeError(f"The bot {turn.bot} chose the illegal move {move}.")
        return move

    def _shared_pool(self) -> Pool:
        """Starts a new pool once the engine is compiled. The old one finishes its searches."""
        if not self._pool_is_compiled and build_ready():
            self._pool_is_compiled = True
            if self._pool:
                self._pool.shutdown(wait=False)
                self._pool = None
        self._pool = self._pool or _new_pool(PROCESSES)
        return self._pool

    async def _search(self, replica: Replica, turn: BotTurn, seconds: float) -> int:
        # On a busy site each bot thinks less, rather than all of them being late.
        seconds *= min(1, PROCESSES / self._asking)
        players, line = turn.position.state.players, turn.position.line
        trained = replica.weights.found if learns(turn.bot) else None
        task = (replica.version.data, players, line, turn.seat, turn.bot, seconds, trained)
        try:
            pool = self._shared_pool()
        except OSError:
            return await _alone(task)
        try:
            return await _answer(pool, search, *task)
        except (BrokenProcessPool, TimeoutError) as error:
            if pool is self._pool:
                self._pool = None
            _end(pool)
            if isinstance(error, TimeoutError):
                raise
        return await _alone(task)
