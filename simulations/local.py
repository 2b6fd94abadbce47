"""Plays a plan on this machine's cores, with no server and no database."""

import multiprocessing
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from rules.pools import new_pool
from simulations.chunks import GameFailed, Totals, next_chunk_size, play_chunk
from simulations.plans import Plan

# Less work than this is done before other processes would have started.
WORTH_A_POOL_SECONDS = 1.5
# The first games are slow, and would misjudge the pace.
WARM_UP_SECONDS = 0.02


def _whole_chunk(plan: Plan, first: int, count: int) -> Totals:
    return deque(play_chunk(plan, first, count), maxlen=1)[0]


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started in here is deaf to Ctrl-C from birth, and is never left half started."""
    held: list[int] = []
    on_main = threading.current_thread() is threading.main_thread()
    # The mask is what a child inherits. The handler is for a signal that another thread takes.
    handler = signal.signal(signal.SIGINT, lambda code, _: held.append(code)) if on_main else None
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if on_main:
            signal.signal(signal.SIGINT, handler)
        if held:
            signal.raise_signal(signal.SIGINT)


def play(
    plan: Plan, workers: int = 1, progress: Callable[[int], None] = lambda seeds: None
) -> Totals:
    totals = Totals()
    for totals in play_chunk(plan, 0, plan.seeds):
        progress(totals.seeds)
        warmed_up = sum(tally.seconds for tally in totals.variants) > WARM_UP_SECONDS
        left = plan.seeds - totals.seeds
        if workers > 1 and warmed_up and left > totals.seeds_in(WORTH_A_POOL_SECONDS):
            _finish_in_pool(plan, totals, workers, progress)
            break
    return totals


def _finish_in_pool(
    plan: Plan, totals: Totals, workers: int, progress: Callable[[int], None]
) -> None:
    others = set(multiprocessing.active_children())
    pool = new_pool(workers)
    handed_out = totals.seeds
    running: set[Future[Totals]] = set()
    try:
        while totals.seeds < plan.seeds:
            while len(running) < 2 * workers and (left := plan.seeds - handed_out):
                # Smaller chunks towards the end, so that all processes finish together.
                count = min(next_chunk_size(totals, 4 * left), left)
                with _ctrl_c_held():
                    running.add(pool.submit(_whole_chunk, plan, handed_out, count))
                handed_out += count
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for chunk in done:
                totals.merge(chunk.result())
            progress(totals.seeds)
    except BaseException as error:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        if isinstance(error, BrokenProcessPool):
            raise GameFailed("A process that was playing has died. Is memory short?") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)
