"""Lets a web process have new rules read by a child process before it reads them itself.

Reading rules may take long, or exhaust memory. `Ruleset.game_after`, `Ruleset.changed` and
`from_new_data` are the only ways in for new rules, and each calls `vet` first. That does nothing
outside `vetted_by`: a command or a worker has no tables to protect.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from rules.problems import Refused

# Calls a function with its arguments in another process, and raises its Refused.
Vetter = Callable[[Callable[..., object], tuple[Any, ...]], None]

_vetter: ContextVar[Vetter | None] = ContextVar("vetter", default=None)


class Busy(Refused):
    """No child could take the rules in time, which says nothing against them."""

    def __init__(
        self, message: str = "The site is too busy to read rules. Try again soon."
    ) -> None:
        super().__init__(message)


@contextmanager
def vetted_by(vetter: Vetter) -> Iterator[None]:
    token = _vetter.set(vetter)
    try:
        yield
    finally:
        _vetter.reset(token)


def vet(reading: Callable[..., object], *arguments: Any) -> None:
    """Raises Refused unless this call succeeds in a child, within its time and memory."""
    if vetter := _vetter.get():
        vetter(reading, arguments)
