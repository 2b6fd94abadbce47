"""Interrupts a call into an outside game's code that lasts too long.

A watchdog thread samples the other threads' stacks, so the calls themselves cost nothing extra.
"""

import ctypes
import gc
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

from rules.loading.registry import outside_packages

LOOKS = 20
# These may run long: importing a module, and counting an arena's millions of fights.
_MAY_LAST = ("<module>", "count_results")
# Nothing else here uses this signal, whereas Celery's processes end on SIGUSR1 and SIGUSR2.
_SIGNAL = signal.SIGURG

_unstoppable = threading.Event()


class Endless(Exception):
    def __str__(self) -> str:
        return "the game's code went on too long for one step. Has it an endless loop?"


def _outside_call(top: FrameType | None) -> FrameType | None:
    """Finds the stack's outermost frame in an outside game, which lasts as long as the call."""
    packages, found = tuple(outside_packages), None
    for frame, _ in walk_stack(top) if top else ():
        module = f"{frame.f_globals.get('__name__')}."
        if module.startswith(packages) and frame.f_code.co_name not in _MAY_LAST:
            found = frame
    return found


def _raise_in_game(number: int, frame: FrameType | None) -> None:
    if _outside_call(frame):
        raise Endless


def _interrupt(thread: int) -> None:
    if thread == threading.main_thread().ident:
        # A signal also ends a sleep or a regular expression, but only the main thread gets one.
        signal.pthread_kill(thread, _SIGNAL)
    else:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread), ctypes.py_object(Endless)
        )


@contextmanager
def _no_collections() -> Iterator[None]:
    """Pauses the garbage collector, which can crash Python 3.11 while it reads other threads.

    Making a frame object may start a collection, whose finalizers may release the GIL. The other
    thread then runs on, and frees the frame that is being read.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_collections()
def _look(before: dict[int, tuple[FrameType, int]]) -> dict[int, tuple[FrameType, int]]:
    """Counts the samples that found each thread in the same call, and interrupts overdue ones."""
    calls = {}
    for thread, top in sys._current_frames().items():
        if call := _outside_call(top):
            last, looks = before.get(thread, (None, 0))
            calls[thread] = call, looks + 1 if call is last else 0
            if calls[thread][1] >= LOOKS:
                _interrupt(thread)
    return calls


def _watch(seconds: float) -> None:
    # It counts samples and not seconds, so that suspending the machine interrupts no call.
    calls: dict[int, tuple[FrameType, int]] = {}
    while True:
        time.sleep(seconds / LOOKS)
        calls = _look(calls) if outside_packages else {}
        if any(looks > LOOKS + LOOKS // 2 for _, looks in calls.values()):
            _unstoppable.set()
        else:
            _unstoppable.clear()


def watch(seconds: float) -> None:
    """Starts raising Endless in calls that last this long. Call it from the main thread."""
    signal.signal(_SIGNAL, _raise_in_game)
    threading.Thread(target=_watch, args=[seconds], daemon=True).start()


def unstoppable() -> bool:
    """Says whether a game's code has caught Endless and is still running."""
    return _unstoppable.is_set()
