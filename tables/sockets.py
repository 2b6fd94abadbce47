"""A table's websocket."""

import logging
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from rules.state import SPECTATOR
from tables.hub import hub
from tables.messages import Move, Refusal, command_in, parse
from tables.models import Table
from tables.rooms import Room, Viewer

logger = logging.getLogger(__name__)

SEAT_COOKIE = "playbench_seat"


def origin_allowed(headers: dict[str, str]) -> bool:
    """Scripts send no Origin. A browser's must be this site's own, port included."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    try:
        return origin is None or origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host
    except ValueError:
        return False


def _token(headers: dict[str, str]) -> str | None:
    if "authorization" in headers:
        scheme, _, token = headers["authorization"].partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""
    return parse_cookie(headers.get("cookie", "")).get(SEAT_COOKIE)


def _since(query: bytes) -> int:
    text = parse_qs(query.decode("latin-1")).get("since", [""])[0]
    return int(text) if text.isdecimal() and len(text) < 10 else 0


class TableSocket(AsyncWebsocketConsumer):
    # No such layer: a room writes to its own sockets, so they need no channel each.
    channel_layer_alias = "none"
    room: Room
    viewer: Viewer | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as self._cleanup:
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own goes through a thread for each message, to close connections."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        seat = await self._admit()
        if seat is None:
            await self.close()
            return
        await self.accept()
        self.viewer = Viewer(seat, _since(self.scope["query_string"]), self.send)
        self._cleanup.callback(self.room.viewers.discard, self.viewer)
        await self.room.enter(self.viewer)

    async def _admit(self) -> int | None:
        headers = {
            name.decode("latin-1"): text.decode("latin-1") for name, text in self.scope["headers"]
        }
        code = self.scope["url_route"]["kwargs"].get("code", "").upper()
        if not origin_allowed(headers) or not (code.isascii() and 0 < len(code) <= 16):
            return None
        try:
            self.room = await self._cleanup.enter_async_context(hub.room(code))
        except Table.DoesNotExist:
            return None
        token = _token(headers)
        return SPECTATOR if token is None else self.room.record.seat_of(token)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None:
            return
        key = None
        try:
            data = parse(text_data)
            key = data["key"] if isinstance(data.get("key"), str) else None
            command = command_in(data)
            if isinstance(command, Move):
                await self.room.move(self.viewer, command)
            else:
                reason = await self.room.probe(self.viewer, command.move)
                answer = {"move": command.move, "legal": not reason, "message": reason}
                await self.viewer.send({"type": "probe", "key": key, **answer})
            return
        except Refusal as refusal:
            code, message = refusal.code, str(refusal)
        except Error:
            logger.exception("A move could not be saved.")
            code, message = "not_saved", "The move could not be saved. Send it again."
        await self.viewer.send({"type": "error", "key": key, "code": code, "message": message})
