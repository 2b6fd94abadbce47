"""Queues a process's threads for SQLite's write lock, so that they wake as soon as it is free.

SQLite itself waits by sleeping, up to 100 ms at a time, and unlucky threads wait for seconds.
"""

import os
import threading

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_writing = threading.Lock()


def _start_afresh() -> None:
    """Replaces the lock after a fork, since the thread that held it does not exist in the child."""
    global _writing
    _writing = threading.Lock()


os.register_at_fork(after_in_child=_start_afresh)


class DatabaseWrapper(base.DatabaseWrapper):
    _held: "threading.Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        if not _writing.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._held = _writing
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            held.release()

    # No `finally`: Django rolls back after a failed commit, and closes after a failed rollback.

    def commit(self) -> None:
        super().commit()
        self._release()

    def rollback(self) -> None:
        super().rollback()
        self._release()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()
