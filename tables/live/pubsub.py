"""Sends hints between web processes through Redis. A hint says that a table has changed.

The database holds the change itself, so a lost hint only delays it until the next heartbeat.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)


class Hints:
    """Queues hints and subscriptions, so no move waits for Redis. Without Redis it does nothing."""

    def __init__(self, hinted: Callable[[dict[str, Any]], None]) -> None:
        self._hinted = hinted
        self._layer: Any = get_channel_layer()
        self._channel = f"web.{secrets.token_hex(8)}"
        self._wanted: set[str] = set()
        self._followed: set[str] = set()
        self._changed: set[str] = set()
        self._unsent: deque[dict[str, Any]] = deque(maxlen=10_000)
        self._news = asyncio.Event()

    def follow(self, code: str) -> None:
        self._wanted.add(code)
        self._news.set()

    def unfollow(self, code: str) -> None:
        self._wanted.discard(code)
        self._news.set()

    def send(self, code: str, **news: Any) -> None:
        """Queues a hint. Without `news`, it tells the others to read the table again."""
        if self._layer:
            if news:
                self._unsent.append({"code": code, **news})
            else:
                self._changed.add(code)
            self._news.set()

    async def listen(self) -> None:
        """Passes on other processes' hints, for as long as the process runs."""
        while self._layer:
            try:
                message = await self._layer.receive(self._channel)
            except Exception as error:
                await _pause(error)
            else:
                if message["from"] != self._channel:
                    self._hinted(message)

    async def talk(self) -> None:
        """Sends what is queued, for as long as the process runs."""
        while self._layer:
            await self._news.wait()
            self._news.clear()
            try:
                await self._flush()
            except Exception as error:
                self._news.set()
                await _pause(error)

    async def _flush(self) -> None:
        for code in self._wanted - self._followed:
            await self._layer.group_add(code, self._channel)
            self._followed.add(code)
            # The table may have changed before the subscription began, so read it again.
            self._hinted({"code": code})
        for code in self._followed - self._wanted:
            await self._layer.group_discard(code, self._channel)
            self._followed.remove(code)
        while self._changed or self._unsent:
            hint = {"code": self._changed.pop()} if self._changed else self._unsent.popleft()
            await self._layer.group_send(hint["code"], {**hint, "from": self._channel})


async def _pause(error: Exception) -> None:
    logger.warning("Redis does not answer, so tables follow by heartbeat: %s", error)
    await asyncio.sleep(2)
