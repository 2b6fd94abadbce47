"""Runs a check in a process of its own, so that a hang or a crash is reported like any fault.

A loop in compiled code heeds no signal handler and holds the GIL: only another process can end it.
"""

import ctypes
import gc
import math
import multiprocessing
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Protocol

from rules.loading.blame import last_own_line
from rules.pools import become_child
from rules.problems import Problem
from rules.workshop.faults import RulesFault

SHOWN_MOVES = 300
_HEADING_BYTES = 2000
_CONTEXT = multiprocessing.get_context("fork")


class Played(Protocol):
    """A game that a check plays. `str()` describes it."""

    @property
    def first_seat(self) -> int: ...

    def retold(self, steps: list[tuple[int, int]]) -> str: ...

    def example(self, steps: list[tuple[int, int]]) -> "Example": ...


@dataclass(frozen=True)
class Example:
    """The game that shows a failure: that of `seeded(seed, index)`, with these settings changed."""

    players: int
    seed: int
    index: int
    settings: dict[str, str]
    moves: list[tuple[int, int]]


class Fault(Exception):
    """What a check found, in words for the game's author. A Problem also names the line."""

    def __init__(self, found: str | Problem) -> None:
        super().__init__(str(found))
        self.problem = found if isinstance(found, Problem) else Problem(found)


class Fatal(Fault):
    """A fault that would fail the other checks too, in ways that only mislead."""


class _OutOfTime(BaseException):
    """Ends a check early. It is no Exception, which a check might take for a fault of the game."""


@dataclass(frozen=True)
class Verdict:
    failure: str = ""
    note: str = ""
    ends_run: bool = False
    # The game's code raised an error or hung, which says nothing about this check's subject.
    crashed: bool = False
    problem: Problem | None = None
    example: Example | None = None
    fault: RulesFault | None = None


class Trail:
    """The moves of the game being checked, in shared memory, so that they survive a crash."""

    def __init__(self, patience: float, most_seconds: float = math.inf) -> None:
        self.patience = patience
        self._end = time.process_time() + most_seconds
        self._heading = _CONTEXT.RawArray(ctypes.c_char, _HEADING_BYTES)
        self._steps = _CONTEXT.RawArray(ctypes.c_int64, 2 * SHOWN_MOVES)
        self._count = _CONTEXT.RawValue(ctypes.c_int64)
        self._deadline = _CONTEXT.RawValue(ctypes.c_double)
        # Only the process that plays has these.
        self._game: Played | None = None
        self._moves: list[tuple[int, int]] = []
        self.allow()

    def allow(self, extra_seconds: float = 0) -> None:
        """Postpones the moment at which the check counts as hung."""
        self._deadline.value = time.monotonic() + self.patience + extra_seconds

    def overdue(self) -> bool:
        return time.monotonic() > self._deadline.value

    def begin(self, heading: str = "") -> None:
        """Starts the trail of work that is not one game."""
        self._heading.value = heading.encode()[: _HEADING_BYTES - 1]
        self._count.value = 0
        self._game, self._moves = None, []
        self.allow()

    def begin_game(self, game: Played, moves: Iterable[tuple[int, int]] = ()) -> None:
        """Starts the trail of a game, with any moves that are made already."""
        self.begin(str(game))
        self._game = game
        for seat, move in moves:
            self._record(seat, move)

    def example(self) -> Example | None:
        return self._game.example(self._moves) if self._game else None

    def stop_if_late(self) -> None:
        if self._end != math.inf and time.process_time() > self._end:
            raise _OutOfTime

    def add(self, seat: int, move: int) -> None:
        self.stop_if_late()
        self._record(seat, move)

    def _record(self, seat: int, move: int) -> None:
        self._moves.append((seat, move))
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
        told = self._game.retold(steps) if self._game else ""
        words = f"\nIn words: {told}{more}" if told else ""
        form = "seat from 0:move" if self._game and self._game.first_seat else "seat:move"
        return f"{complaint}\n{heading}{words}\nMoves ({form}): {shown or 'none yet'}{more}"


def judge(check: Callable[[], str | None], trail: Trail) -> Verdict:
    """Runs a check in this process. Only written rules cannot hang it."""
    try:
        return Verdict(note=check() or "")
    except _OutOfTime:
        return Verdict(note="Nothing was found in the time that it had.")
    except Fault as found:
        failure, fatal = trail.after(str(found)), isinstance(found, Fatal)
        return Verdict(failure, ends_run=fatal, problem=found.problem, example=trail.example())
    except RulesFault as fault:
        # The other checks would only run into it too.
        return Verdict(
            trail.after(str(fault)), "", True, True, fault.problem, trail.example(), fault
        )


def _work(check: Callable[[], str | None], trail: Trail, sender: Connection, parent: int) -> None:
    become_child(parent)
    # A collection would touch, and so copy, all of the parent's memory.
    gc.freeze()
    try:
        sender.send(judge(check, trail))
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
