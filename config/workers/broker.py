"""Celery's broker where there is no Redis: a folder for each queue, a file for each message.

Kombu's own filesystem transport lets a reader take a file that is still being written, which
loses the message. Here a message appears, and is taken, by one rename.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

BUSY_WAIT_SECONDS = 0.01


class Channel(virtual.Channel):
    def _folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        folder = Path(client.transport_options["folder"], queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _waiting(self, queue: str) -> list[Path]:
        return sorted(self._folder(queue).glob("*.message"))

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".message"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._waiting(queue):
            try:
                taken = path.rename(path.with_suffix(".taken"))
            except FileNotFoundError:
                continue
            content = taken.read_bytes()
            taken.unlink()
            # A power cut can leave an empty file; the recovery round queues that work again.
            if content:
                return loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        waiting = self._waiting(queue)
        for path in waiting:
            path.unlink(missing_ok=True)
        return len(waiting)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # A worker acknowledges finished tasks only between two waits, and takes no new task until
        # it has. With Celery's wait of two seconds, its processes would idle half the time.
        channels: Any = self.channels
        if any(channel.qos.can_consume() for channel in channels if channel._consumers):
            super().drain_events(connection, timeout=self.polling_interval)
        else:
            # All are busy, so no folder is read, and the wait can be shorter still.
            time.sleep(BUSY_WAIT_SECONDS)
            raise TimeoutError
