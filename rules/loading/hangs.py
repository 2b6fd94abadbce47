"""Ends a call of an outside game's code that does not end by itself.

A thread looks at the other threads now and then, so a game that works pays nothing for it.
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
# Loading a library, and an arena's millions of fights, may rightly take long.
_MAY_LAST = ("<module>", "count_results")
# One that nothing else here uses: Celery's processes end on SIGUSR1 and SIGUSR2.
_SIGNAL = signal.SIGURG

_unstoppable = threading.Event()


class Endless(Exception):
    def __str__(self) -> str:
        return "the game's code went on too long for one step. Has it an endless loop?"


def _outside_call(top: FrameType | None) -> FrameType | None:
    """The outermost, which stays the same while whatever it calls comes and goes."""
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
        # A signal also ends a sleep or a regular expression, but only this thread takes one.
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
    """For each thread in a game's code: the call, and how often it was seen before."""
    calls = {}
    for thread, top in sys._current_frames().items():
        if call := _outside_call(top):
            last, looks = before.get(thread, (None, 0))
            calls[thread] = call, looks + 1 if call is last else 0
            if calls[thread][1] >= LOOKS:
                _interrupt(thread)
    return calls


def _watch(seconds: float) -> None:
    # Looks are counted, not seconds: a machine that slept has lost no time.
    calls: dict[int, tuple[FrameType, int]] = {}
    while True:
        time.sleep(seconds / LOOKS)
        calls = _look(calls) if outside_packages else {}
        if any(looks > LOOKS + LOOKS // 2 for _, looks in calls.values()):
            _unstoppable.set()
        else:
            _unstoppable.clear()


def watch(seconds: float) -> None:
    """From now on, a call that lasts so long gets the error Endless. For the main thread."""
    signal.signal(_SIGNAL, _raise_in_game)
    threading.Thread(target=_watch, args=[seconds], daemon=True).start()


def unstoppable() -> bool:
    """Whether a call has caught that error, and goes on."""
    return _unstoppable.is_set()
