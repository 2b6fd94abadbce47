"""Long work takes turns: it keeps what it has made, and goes to the back of the queue."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from variants.leases import LeasedWorkQuerySet, lease_end

TURN_SECONDS = 1


class _TurnOver(BaseException):
    """It must not pass for an error of the work."""


@contextmanager
def turn(row: LeasedWorkQuerySet[Any], task: Any, seconds: float) -> Iterator[Callable[[], None]]:
    """Gives a function to call whenever something new is stored. The turn may end there."""
    started, end = time.monotonic(), 0.0

    def kept() -> None:
        nonlocal end
        # Starting again costs what it took to get here, so large work gets longer turns.
        now = time.monotonic()
        end = end or started + max(seconds, 3 * (now - started))
        if now > end:
            raise _TurnOver

    try:
        yield kept
    except _TurnOver:
        unfinished = row.filter(lease_until__isnull=False)
        if unfinished.update(running=False, attempts=0, lease_until=lease_end()):
            for work in row.only("pk"):
                work.send(task)
