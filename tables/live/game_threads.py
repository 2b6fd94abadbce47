"""Runs outside games and written rules in threads, so that a slow move stops no other table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from rules.game import Game
from rules.loading.registry import may_be_slow

T = TypeVar("T")

# The time limit for one call of a game's code, at a table or for a page.
STEP_SECONDS = 5
# How long to wait for a call that cannot be interrupted, as when it sleeps. Its thread is then
# abandoned.
PATIENCE_SECONDS = 60

_threads = ThreadPoolExecutor(32, thread_name_prefix="games")


async def answer_of(future: Future[T], patience: float | None = PATIENCE_SECONDS) -> T:
    """Awaits a thread's result. If the game's code calls sys.exit(), that becomes an error."""
    try:
        async with asyncio.timeout(patience):
            return await asyncio.wrap_future(future)
    except SystemExit as error:
        raise RuntimeError("The game's code tried to end the program.") from error


async def in_a_thread(work: Callable[..., T], *arguments: Any) -> T:
    return await answer_of(_threads.submit(work, *arguments), None)


async def run_rules(game: Game | None, work: Callable[..., T], *arguments: Any) -> T:
    """Calls `work`, in a thread if the game may be slow.

    Our own games run on the event loop: they are quick, and a thread costs more than their move.
    """
    if game is None or not may_be_slow(game):
        return work(*arguments)
    return await answer_of(_threads.submit(work, *arguments))
