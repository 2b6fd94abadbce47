"""Keeps a web process's collections short, and gives memory back when tables end."""

import ctypes
import gc
from contextlib import suppress

# Fewer sockets and rooms than this leave nothing worth a pause.
WORTH_RETURNING = 200

_peak = 0


def settle() -> None:
    """What is loaded by now lives for ever, and no collection need look at it again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)


def follow(in_use: int) -> None:
    global _peak
    _peak = max(_peak, in_use)
    if _peak >= WORTH_RETURNING and in_use <= _peak // 4:
        _peak = in_use
        gc.collect()
        # Only glibc has it, and holds on to freed memory without it.
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
