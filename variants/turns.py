"""Lets a long task share a worker: it stores its progress, stops, and is queued again."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from variants.leases import LeasedWorkQuerySet, lease_end

TURN_SECONDS = 1


class _TurnOver(BaseException):
    """Ends a turn. The task's own `except Exception` must not catch it."""


@contextmanager
def turn(row: LeasedWorkQuerySet[Any], task: Any, seconds: float) -> Iterator[Callable[[], None]]:
    """Yields a function for the task to call after it stores progress. That may end the turn."""
    started, end = time.monotonic(), 0.0

    def kept() -> None:
        nonlocal end
        # Every turn repeats the task's set-up, so a task with a slow set-up gets longer turns.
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
