"""Keeps a web process's garbage collections short, and gives memory back when tables end."""

import ctypes
import gc
import os
import platform
import sys

# After a peak of fewer sockets and rooms than this, a collection frees too little for its pause.
WORTH_RETURNING = 200

_RESTARTED = "PLAYBENCH_RESTARTED"
_GLIBC = platform.libc_ver()[0] == "glibc"

_peak = _last = 0


def restart_on_malloc() -> None:
    """Starts this command again with glibc's malloc, which can give memory back to the system.

    Python's own allocator frees only whole megabytes, and after a busy hour a few live objects are
    left in each. It is faster, though, so the children of this process still use it.
    """
    if os.environ.pop(_RESTARTED, None):
        del os.environ["PYTHONMALLOC"]
    elif "PYTHONMALLOC" not in os.environ and _GLIBC:
        changes = {"PYTHONMALLOC": "malloc", _RESTARTED: "1"}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | changes)


def settle() -> None:
    """Hides all that is loaded by now from later collections, since it never becomes garbage."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 100)


def follow(in_use: int) -> None:
    """Gives memory back once the sockets and rooms `in_use` fall to a quarter of their peak.

    Each recovery round calls this. It acts one round late, since Daphne keeps a closed socket for
    a second.
    """
    global _peak, _last
    _peak, recent, _last = max(_peak, in_use), max(_last, in_use), in_use
    if _peak >= WORTH_RETURNING and recent <= _peak // 4:
        _peak = in_use
        gc.collect()
        if _GLIBC:
            ctypes.CDLL(None).malloc_trim(0)
