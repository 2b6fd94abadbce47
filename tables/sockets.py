"""A table's WebSocket: admits a viewer, and passes each command to the room or to an action."""

import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlsplit

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.db import Error
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from rules.problems import Refused
from tables import rates
from tables.actions import chat_and_notes, seating, undo
from tables.live.hub import hub
from tables.live.messages import (
    AskUndo,
    Chat,
    Command,
    CommandError,
    Move,
    Point,
    Probe,
    Remark,
    command_in,
    parse,
)
from tables.live.rooms import Room
from tables.live.viewers import Viewer
from tables.models import Table
from variants.models import Designer

T = TypeVar("T")

logger = logging.getLogger(__name__)

SEAT_COOKIE = "playbench_seat"
MAX_SOCKETS = 10_000
MAX_SPECTATORS = 200
MAX_TABS = 20


def origin_allowed(headers: dict[str, str]) -> bool:
    """Checks Host and Origin. Scripts send no Origin; a browser's must be this site and port."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    try:
        return origin is None or origin == settings.PUBLIC_URL or urlsplit(origin).netloc == host
    except ValueError:
        return False


def _token(headers: dict[str, str], cookies: dict[str, str]) -> str | None:
    """Returns the seat token in the Authorization header or the cookie, or None for a spectator."""
    if "authorization" in headers:
        scheme, _, token = headers["authorization"].partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""
    return cookies.get(SEAT_COOKIE)


def _host_name(table: Table, session_key: str) -> str:
    """Returns the name of the signed-in designer if they may host this table, or else ""."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    hosts = isinstance(user, Designer) and Table.objects.visible_to(user).contains(table)
    return user.get_username() if hosts else ""


def _unseated(table: Table, token: str) -> bool:
    """Returns whether this token's seat was given up, given away, or lost in a restore."""
    player = seating.player_with(table, token)
    return player is None or not player.seats.exists()


async def _in_thread(work: Callable[..., T], *arguments: Any) -> T:
    """Runs database work in a thread other than the writer's, where it would delay every move."""
    done: T = await database_sync_to_async(work, thread_sensitive=False)(*arguments)
    return done


def _since(query: bytes) -> int:
    """Reads `?since=`, the last entry that a reconnecting client already has."""
    text = parse_qs(query.decode("latin-1")).get("since", [""])[0]
    return int(text) if text.isdecimal() and len(text) < 10 else 0


class TableSocket(AsyncWebsocketConsumer):
    """One person's connection to a table.

    It needs no channel of the channel layer, because its room writes to it directly.
    """

    count = 0
    room: Room
    viewer: Viewer | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        TableSocket.count += 1
        try:
            async with AsyncExitStack() as self._cleanup:
                # This replaces Channels' own loop, which starts a task and switches to a thread for
                # each message.
                while (message := await receive())["type"] != "websocket.disconnect":
                    await getattr(self, get_handler_name(message))(message)
        finally:
            TableSocket.count -= 1

    async def connect(self) -> None:
        viewer = await self._admit()
        if viewer is None:
            await self.close()
            return
        await self.accept()
        if full := self._why_full(viewer):
            await viewer.send({"type": "error", "key": None, "code": "full", "message": full})
            await self.close()
            return
        self.viewer = viewer
        self._cleanup.push_async_callback(self.room.leave, viewer)
        await self.room.enter(viewer)

    def _why_full(self, viewer: Viewer) -> str:
        """Returns the limit that this socket would exceed, in words, or "".

        Spectators are counted apart, so they cannot use up a player's places.
        """
        if TableSocket.count > MAX_SOCKETS:
            return f"This server is at its limit of {MAX_SOCKETS:,} connections."
        most = MAX_TABS if viewer.player or viewer.designer else MAX_SPECTATORS
        if self.room.sockets_like(viewer) >= most:
            return f"This table is open {most} times already, which is the limit."
        return ""

    async def _admit(self) -> Viewer | None:
        """Opens the table's room and identifies the visitor. Returns None to refuse the socket."""
        headers = {
            name.decode("latin-1"): text.decode("latin-1") for name, text in self.scope["headers"]
        }
        code = self.scope["url_route"]["kwargs"].get("code", "").upper()
        if not origin_allowed(headers) or not (code.isascii() and 0 < len(code) <= 16):
            return None
        peer = (self.scope.get("client") or [""])[0]
        self.address = rates.address_of(peer, headers.get("x-forwarded-for", ""))
        if rates.WRONG_CODES.spent(self.address):
            return None
        try:
            self.room = await self._cleanup.enter_async_context(hub.room(code))
        except Table.DoesNotExist:
            rates.WRONG_CODES.allows(self.address)
            return None
        except Error:
            return None
        replica, cookies = self.room.replica, parse_cookie(headers.get("cookie", ""))
        viewer = Viewer(self._write, self.close, since=_since(self.scope["query_string"]))
        if (token := _token(headers, cookies)) is not None:
            viewer.player = replica.player_with(token)
            if viewer.player is None:
                # A browser cannot tell a refused handshake from an outage, so the socket is
                # accepted just long enough to say why.
                browser = "authorization" not in headers
                if browser and await _in_thread(_unseated, replica.table, token):
                    await self.accept()
                    await viewer.send({"type": "unseated"})
                return None
        if session := cookies.get(settings.SESSION_COOKIE_NAME):
            viewer.designer = await _in_thread(_host_name, replica.table, session)
        return viewer

    async def _write(self, text: bytes) -> None:
        # An error from a socket that has just closed must not stop a broadcast to the others.
        with suppress(Exception):
            await self.send(text.decode())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None:
            return
        key = None
        try:
            data = parse(text_data)
            if isinstance(data.get("key"), str):
                key = data["key"].encode(errors="replace").decode()
            command = command_in(data)
            rate = rates.COMMANDS if isinstance(command, Move | Probe) else rates.TALK
            if not rate.allows((self.room.code, self.viewer.player or self.address)):
                raise CommandError("too_fast", rate.message)
            await self._obey(self.viewer, command)
            return
        except Table.DoesNotExist:
            return
        except CommandError as refusal:
            code, message = refusal.code, str(refusal)
        except Refused as refused:
            code, message = "refused", str(refused)
        except Error:
            logger.exception("A command could not be saved.")
            code, message = "not_saved", "That could not be saved. Send it again."
        except Exception:
            logger.exception("A command failed.")
            code, message = "failed", "That failed on the server, and changed nothing."
        await self.viewer.send({"type": "error", "key": key, "code": code, "message": message})

    async def _obey(self, viewer: Viewer, command: Command) -> None:
        room, replica, key = self.room, self.room.replica, command.key
        if isinstance(command, Move):
            await room.move(viewer, command)
            return
        if isinstance(command, Probe):
            reason = await room.probe(viewer, command.move)
            answer = {"move": command.move, "legal": not reason, "message": reason}
            await viewer.send({"type": "probe", "key": key, **answer})
            return
        table, name, seat = replica.table, viewer.name_at(replica), viewer.seat
        if isinstance(command, Chat):
            await _in_thread(chat_and_notes.say, table, name, seat, command.text, key)
        elif isinstance(command, Remark):
            words = command.seq, command.kind, command.text
            await _in_thread(chat_and_notes.note, table, name, seat, *words, key)
        elif isinstance(command, Point):
            await room.announce(
                {"type": "point", "piece": command.piece, "name": name, "seat": seat}
            )
        elif viewer.player is None:
            raise Refused("Only the people with a seat decide on an undo.")
        elif isinstance(command, AskUndo):
            await _in_thread(undo.ask, table, viewer.player, command.seq)
        else:
            await _in_thread(undo.answer, table, viewer.player, command.undoes, command.agree)
        await viewer.send({"type": "ack", "key": key, "seq": replica.seq})
