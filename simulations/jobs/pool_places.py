"""Limits how many of a worker's processes play quick chunks, and how many play slow ones.

A pool of N + 1 processes has N places for quick chunks and N for slow ones.
So games that take minutes never hold every process, and no more than N cores go to either kind.
"""

import fcntl
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

# A worker sets this environment variable to "N:FOLDER". If it is unset, places are unlimited.
VARIABLE = "PLAYBENCH_PLACES"
QUICK, SLOW = "quick", "slow"


class Place:
    """A process's quick or slow place: a file lock, which the system frees if the process dies."""

    def __init__(self) -> None:
        self.kind = ""
        self._file: IO[bytes] | None = None

    def move_to(self, kind: str) -> bool:
        """Swaps the current place for one of `kind`.
        Returns False, and keeps it, if none is free."""
        count, _, folder = os.environ.get(VARIABLE, "").partition(":")
        if kind == self.kind or not folder:
            self.kind = kind
            return True
        for number in range(int(count)):
            file = Path(folder, f"{kind}-{number}").open("ab")  # noqa: SIM115 (held until it leaves)
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                file.close()
            else:
                self.close()
                self.kind, self._file = kind, file
                return True
        return False

    def wait_for(self, kind: str, meanwhile: Callable[[], None] = lambda: None) -> None:
        while not self.move_to(kind):
            meanwhile()
            time.sleep(0.01)

    def close(self) -> None:
        if self._file:
            self._file.close()
        self.kind, self._file = "", None
