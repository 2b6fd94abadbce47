"""The one thread through which a process's rooms use the database. It commits moves in groups."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any, TypeVar

from django.db import Error, IntegrityError, connection, transaction

from tables.live.game_threads import in_a_thread
from tables.log import commits, fast_sql
from tables.models import Status, Table

T = TypeVar("T")

_UNCHANGED = f"id = %s AND seq = %s AND epoch = %s AND status = '{Status.PLAYING}'"


@transaction.atomic
def commit(writes: Sequence[commits.Write]) -> None:
    """Saves many tables' moves in one transaction.

    Raises IntegrityError if another process has moved first, or has stopped the table.
    """
    # Lock tables in the order of their ids, so that two processes' groups cannot deadlock.
    ordered = sorted(writes, key=lambda write: write.entry.table_id)
    for _, alike in groupby(ordered, lambda write: tuple(write.fields)):
        changes = [(w.fields, (w.entry.table_id, w.entry.seq - 1, w.epoch)) for w in alike]
        if fast_sql.update(Table, _UNCHANGED, changes) != len(changes):
            raise IntegrityError("The table has moved on.")
    fast_sql.insert_many([write.entry for write in writes])
    if replays := [write.replay for write in writes if write.replay]:
        fast_sql.insert_many(replays)


def _guarded(work: Callable[..., T], *arguments: Any) -> T:
    try:
        return work(*arguments)
    except Error as error:
        if not isinstance(error, IntegrityError):
            # The connection may be dead; the next call makes a new one.
            connection.close()
        raise


def _connected(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        connection.close()


def _commit_group(writes: Sequence[commits.Write]) -> list[Exception | None]:
    """Commits all the moves together, with one disk sync, and returns each one's error or None.

    If that fails they are committed one by one, so that one table's failure harms no other.
    """
    try:
        _guarded(commit, writes)
    except Exception as error:
        if len(writes) == 1:
            return [error]
        return [outcome for write in writes for outcome in _commit_group([write])]
    return [None] * len(writes)


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="tables")
        self._waiting: list[tuple[commits.Write, asyncio.Future[Exception | None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Runs quick database work in the writer's thread."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, _guarded, work, *arguments)

    async def run_apart(self, work: Callable[[], T]) -> T:
        """Runs slow database work in a thread and on a connection of its own."""
        return await in_a_thread(_connected, work)

    async def commit(self, write: commits.Write) -> None:
        """Returns once the move is on disk. Moves that come during one commit share the next."""
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        if error := await done:
            raise error

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            outcomes = await self.run(_commit_group, [write for write, _ in group])
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if not done.cancelled():
                    done.set_result(outcome)
