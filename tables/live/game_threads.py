"""An outside game's code runs in threads of its own, so that a loop in it stops no other table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from rules.game import Game
from rules.loading.registry import is_outside

T = TypeVar("T")

# For one call of a game's code, at a table or for a page.
STEP_SECONDS = 5
# For a call that cannot be ended, as when it sleeps. Its thread is then left behind.
PATIENCE_SECONDS = 60

_threads = ThreadPoolExecutor(32, thread_name_prefix="games")


async def answer_of(future: Future[T], patience: float | None = PATIENCE_SECONDS) -> T:
    try:
        async with asyncio.timeout(patience):
            return await asyncio.wrap_future(future)
    except SystemExit as error:
        raise RuntimeError("The game's code tried to end the program.") from error


async def in_a_thread(work: Callable[..., T], *arguments: Any) -> T:
    return await answer_of(_threads.submit(work, *arguments), None)


async def run_rules(game: Game | None, work: Callable[..., T], *arguments: Any) -> T:
    """Our own games are quick and tested, and a thread would cost more than their move."""
    if game is None or not is_outside(game):
        return work(*arguments)
    return await answer_of(_threads.submit(work, *arguments))
