"""Lets compiled code yield to other threads. This module must stay uncompiled for that."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline = ContextVar("deadline", default=math.inf)


class OutOfTime(Exception):
    """A bot's time is up, and it must go by what it has found so far."""


def breathe() -> None:
    """Lets other threads and signal handlers run, which they can only in interpreted code."""
    if time.monotonic() > _deadline.get():
        raise OutOfTime


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Makes `breathe` raise after this long. Simulations set no time: they must repeat."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)
