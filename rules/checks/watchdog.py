"""Runs a check in a process of its own, so that a hang or a crash is reported like any fault.

A loop in compiled code heeds no signal handler and holds the GIL: only another process can end it.
"""

import ctypes
import gc
import multiprocessing
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

from rules.loading.blame import last_own_line
from rules.pools import become_child

SHOWN_MOVES = 300
_HEADING_BYTES = 2000
_CONTEXT = multiprocessing.get_context("fork")

Retell = Callable[[list[tuple[int, int]]], str]


class Fault(Exception):
    """What a check found, in words for the game's author."""


class Fatal(Fault):
    """A fault that would fail the other checks too, in ways that only mislead."""


@dataclass(frozen=True)
class Verdict:
    failure: str = ""
    note: str = ""
    ends_run: bool = False
    # The game's code raised an error or hung, which says nothing about this check's subject.
    crashed: bool = False


class Trail:
    """The moves of the game being checked, in shared memory, so that they survive a crash."""

    def __init__(self, patience: float) -> None:
        self.patience = patience
        self._heading = _CONTEXT.RawArray(ctypes.c_char, _HEADING_BYTES)
        self._steps = _CONTEXT.RawArray(ctypes.c_int64, 2 * SHOWN_MOVES)
        self._count = _CONTEXT.RawValue(ctypes.c_int64)
        self._deadline = _CONTEXT.RawValue(ctypes.c_double)
        # Puts the moves into words. Only the process that plays has it.
        self._retell: Retell | None = None
        self.allow()

    def allow(self, extra_seconds: float = 0) -> None:
        """Postpones the moment at which the check counts as hung."""
        self._deadline.value = time.monotonic() + self.patience + extra_seconds

    def overdue(self) -> bool:
        return time.monotonic() > self._deadline.value

    def begin(self, heading: str = "", retell: Retell | None = None) -> None:
        """Starts the trail of a new game. Work that is not one game passes no heading."""
        self._heading.value = heading.encode()[: _HEADING_BYTES - 1]
        self._count.value = 0
        self._retell = retell
        self.allow()

    def add(self, seat: int, move: int) -> None:
        count = self._count.value
        if count < SHOWN_MOVES:
            self._steps[2 * count] = seat
            self._steps[2 * count + 1] = move
        self._count.value = count + 1
        self.allow()

    def after(self, complaint: str) -> str:
        """Returns the complaint, followed by the game and the moves that led to it."""
        heading, count = self._heading.value.decode(errors="ignore"), self._count.value
        if not heading:
            return complaint
        numbers = self._steps[: 2 * min(count, SHOWN_MOVES)]
        steps = list(zip(numbers[::2], numbers[1::2], strict=True))
        shown = " ".join(f"{seat}:{move}" for seat, move in steps)
        more = f" and {count - SHOWN_MOVES:,} more" if count > SHOWN_MOVES else ""
        told = self._retell(steps) if self._retell else ""
        words = f"\nIn words: {told}{more}" if told else ""
        return f"{complaint}\n{heading}{words}\nMoves (seat:move): {shown or 'none yet'}{more}"


def _work(check: Callable[[], str | None], trail: Trail, sender: Connection, parent: int) -> None:
    become_child(parent)
    # A collection would touch, and so copy, all of the parent's memory.
    gc.freeze()
    try:
        sender.send(Verdict(note=check() or ""))
    except Fatal as fault:
        sender.send(Verdict(trail.after(str(fault)), ends_run=True))
    except Fault as fault:
        sender.send(Verdict(trail.after(str(fault))))
    except Exception as caught:
        # Inside a generator, Python wraps the StopIteration of a game's next() in a RuntimeError.
        error = caught.__cause__ if isinstance(caught.__cause__, StopIteration) else caught
        place = "in {} ({})".format(*last_own_line(error))
        failure = trail.after(f"{type(error).__name__} was raised {place}: {error}")
        sender.send(Verdict(failure, crashed=True))


def watch(check: Callable[[], str | None], trail: Trail) -> Verdict:
    receiver, sender = _CONTEXT.Pipe(duplex=False)
    process = _CONTEXT.Process(target=_work, args=(check, trail, sender, os.getpid()), daemon=True)
    process.start()
    sender.close()
    try:
        while not receiver.poll(0.1):
            if trail.overdue():
                complaint = f"Nothing happened for {trail.patience:g} seconds: the code hangs."
                return Verdict(trail.after(complaint), ends_run=True, crashed=True)
        verdict: Verdict = receiver.recv()
        return verdict
    except EOFError:
        process.join(trail.patience)
        return Verdict(trail.after(f"The process died, with exit code {process.exitcode}."))
    finally:
        process.kill()
        process.join()
        receiver.close()
