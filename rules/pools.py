"""Pools of processes, for work that would hold the GIL. They end as `rules/processes.py` says."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import psutil

from rules.processes import follow_parent


def become_child(parent_id: int, then: Callable[[], None] | None = None) -> None:
    """The first step of a `multiprocessing` child: it ignores Ctrl-C, and ends with its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    follow_parent(parent_id)
    if then:
        then()


def _may_fork() -> bool:
    """A fork saves importing everything again, but is safe only on Linux and with one thread."""
    return sys.platform == "linux" and psutil.Process().num_threads() == 1


class Pool(ProcessPoolExecutor):
    """Each of its processes calls `start` before its first task."""

    def __init__(self, processes: int, start: Callable[[], None] | None = None) -> None:
        context = multiprocessing.get_context("fork" if _may_fork() else "spawn")
        super().__init__(processes, context, become_child, (os.getpid(), start))
        # The executor fills this dict, but drops it on shutdown(), while tasks may still run.
        self._children = self._processes

    def kill(self) -> None:
        """Ends the processes now, with any task that they run. Call shutdown() too."""
        for process in list(self._children.values()):
            process.kill()
