"""Keeps a web process's collections short, and gives memory back when tables end."""

import ctypes
import gc
import os
import platform
import sys

# Fewer sockets and rooms than this leave nothing worth a pause.
WORTH_RETURNING = 200

_RESTARTED = "PLAYBENCH_RESTARTED"
_GLIBC = platform.libc_ver()[0] == "glibc"

_peak = _last = 0


def restart_on_malloc() -> None:
    """Start this command again, on the C library's allocator.

    Python's own gives back only whole megabytes, and after a busy hour a few live objects are left
    in each. It is faster, so the processes that this one starts get it again.
    """
    if os.environ.pop(_RESTARTED, None):
        del os.environ["PYTHONMALLOC"]
    elif "PYTHONMALLOC" not in os.environ and _GLIBC:
        changes = {"PYTHONMALLOC": "malloc", _RESTARTED: "1"}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | changes)


def settle() -> None:
    """What is loaded by now lives for ever, and no collection need look at it again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)


def follow(in_use: int) -> None:
    """It acts one recovery round late, since Daphne holds on to a closed socket for a second."""
    global _peak, _last
    _peak, recent, _last = max(_peak, in_use), max(_last, in_use), in_use
    if _peak >= WORTH_RETURNING and recent <= _peak // 4:
        _peak = in_use
        gc.collect()
        if _GLIBC:
            ctypes.CDLL(None).malloc_trim(0)
