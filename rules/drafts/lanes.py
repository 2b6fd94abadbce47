"""Shares a few child processes fairly between designers.

Each kind of work has a lane of its own, so that a check never waits for a bot or a batch of games.
Each web process has its own lanes, and nothing that they hold is needed again.
"""

import itertools
import os
import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from rules.drafts.children import Child, Work
from rules.processes import BACKGROUND_NICENESS
from rules.vetting import Busy

# For one designer in one lane.
MAX_WAITING = 8
WAIT_SECONDS = 45
IDLE_SECONDS = 600
_REMEMBERED_DESIGNERS = 1000


class Superseded(Exception):
    """The same page has sent a newer task while this one waited."""


@dataclass(eq=False)
class _Ticket:
    designer: Hashable
    page: str
    superseded: bool = False


class Lane:
    """A designer has at most one task running. Whoever was served longest ago goes next."""

    def __init__(self, size: int, seconds: float, niceness: int) -> None:
        self.size, self.seconds, self.niceness = size, seconds, niceness
        self._changed = threading.Condition()
        self._waiting: list[_Ticket] = []
        self._running: set[Hashable] = set()
        self._served: OrderedDict[Hashable, int] = OrderedDict()
        self._turns = itertools.count(1)
        # Each with the designer whom it served last, whose draft it has cached.
        self._idle: list[tuple[Hashable, Child]] = []
        self._closing: threading.Timer | None = None

    def run(self, designer: Hashable, page: str, work: Work, *arguments: Any) -> Any:
        """Waits for the designer's turn, and returns `work(*arguments)` from a child.

        Raises Refused, or Superseded if `page` is not "" and sends another task meanwhile.
        """
        child = self._wait(_Ticket(designer, page))
        try:
            if child and not child.usable:
                child.end()
                child = None
            child = child or Child(self.niceness)
            return child.run(self.seconds, work, *arguments)
        finally:
            self._release(designer, child)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def close(self) -> None:
        """Ends the children that have no task, which gives their memory back."""
        with self._changed:
            idle, self._idle = self._idle, []
        for _, child in idle:
            child.end()

    def _next(self) -> _Ticket | None:
        if len(self._running) >= self.size:
            return None
        free = (each for each in self._waiting if each.designer not in self._running)
        return min(free, key=lambda each: self._served.get(each.designer, 0), default=None)

    def _wait(self, ticket: _Ticket) -> Child | None:
        with self._changed:
            own = [each for each in self._waiting if each.designer == ticket.designer]
            if older := next((each for each in own if each.page == ticket.page != ""), None):
                older.superseded = True
                self._waiting[self._waiting.index(older)] = ticket
                self._changed.notify_all()
            elif len(own) >= MAX_WAITING:
                raise Busy(f"Send at most {MAX_WAITING} drafts of rules at a time.")
            else:
                self._waiting.append(ticket)
            in_time = self._changed.wait_for(
                lambda: ticket.superseded or self._next() is ticket, WAIT_SECONDS
            )
            if ticket.superseded:
                raise Superseded
            self._waiting.remove(ticket)
            self._changed.notify_all()
            if not in_time:
                raise Busy
            return self._admit(ticket.designer)

    def _admit(self, designer: Hashable) -> Child | None:
        self._running.add(designer)
        self._served[designer] = next(self._turns)
        self._served.move_to_end(designer)
        if len(self._served) > _REMEMBERED_DESIGNERS:
            self._served.popitem(last=False)
        if not self._idle:
            return None
        served = [last for last, _ in self._idle]
        return self._idle.pop(served.index(designer) if designer in served else 0)[1]

    def _release(self, designer: Hashable, child: Child | None) -> None:
        with self._changed:
            self._running.remove(designer)
            if child:
                self._idle.append((designer, child))
            if self._closing:
                self._closing.cancel()
            self._closing = threading.Timer(IDLE_SECONDS, self.close)
            self._closing.daemon = True
            self._closing.start()
            self._changed.notify_all()


_CORES = os.cpu_count() or 1
_FEW = max(2, min(4, _CORES // 2))

# Compiling a draft as it is typed, and vetting new rules at every other door.
CHECKS = Lane(_FEW, seconds=10, niceness=BACKGROUND_NICENESS // 2)
# The card of the row that is being typed, which must not wait for the check of a large deck.
CARDS = Lane(_FEW, seconds=10, niceness=BACKGROUND_NICENESS // 2)
# Moves at the try-out table.
TABLES = Lane(_FEW, seconds=10, niceness=BACKGROUND_NICENESS // 2)
# Quick games and checkgame's checks.
TRIALS = Lane(max(1, min(4, _CORES // 4)), seconds=15, niceness=BACKGROUND_NICENESS + 2)
