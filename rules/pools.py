"""Processes for work that would hold the GIL."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import psutil


def _follow_parent(then: Callable[[], None] | None) -> None:
    """Ctrl-C is the parent's to handle, and a pool's process must not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    if then:
        then()


def _may_fork() -> bool:
    """A fork saves importing everything again, but is safe only on Linux and with one thread."""
    return sys.platform == "linux" and psutil.Process().num_threads() == 1


def new_pool(processes: int, start: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    context = multiprocessing.get_context("fork" if _may_fork() else "spawn")
    return ProcessPoolExecutor(processes, context, _follow_parent, (start,))
