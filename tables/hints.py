"""Tells other web processes that a table changed. A lost hint costs one heartbeat's delay."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)


class Hints:
    """Does nothing where there is no channel layer, and never makes a move wait for one."""

    def __init__(self, hinted: Callable[[str], None]) -> None:
        self._hinted = hinted
        self._layer: Any = get_channel_layer()
        self._channel = f"web.{secrets.token_hex(8)}"
        self._wanted: set[str] = set()
        self._followed: set[str] = set()
        self._unsent: set[str] = set()
        self._news = asyncio.Event()

    def follow(self, code: str) -> None:
        self._wanted.add(code)
        self._news.set()

    def unfollow(self, code: str) -> None:
        self._wanted.discard(code)
        self._news.set()

    def send(self, code: str) -> None:
        if self._layer:
            self._unsent.add(code)
            self._news.set()

    async def listen(self) -> None:
        while self._layer:
            try:
                message = await self._layer.receive(self._channel)
            except Exception as error:
                await _pause(error)
            else:
                if message["from"] != self._channel:
                    self._hinted(message["code"])

    async def talk(self) -> None:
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
            # The table may have changed before the subscription stood.
            self._hinted(code)
        for code in self._followed - self._wanted:
            await self._layer.group_discard(code, self._channel)
            self._followed.remove(code)
        while self._unsent:
            code = self._unsent.pop()
            await self._layer.group_send(code, {"code": code, "from": self._channel})


async def _pause(error: Exception) -> None:
    logger.warning("Redis does not answer, so tables follow by heartbeat: %s", error)
    await asyncio.sleep(2)
