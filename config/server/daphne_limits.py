"""Limits how much Daphne buffers for one client.

By itself it keeps whatever a client sends or fails to read, in any amount.
"""

import asyncio
import io
import json
import time
from contextlib import suppress
from functools import partial
from typing import IO, Any, ClassVar
from weakref import WeakValueDictionary

from channels.db import database_sync_to_async
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.db import DatabaseError

from config.server import large_requests
from config.server.http_handler import BODY_FILE

MAX_BODY_BYTES = 32_000_000
# Daphne closes a socket that sends more; the consumer answers smaller excesses with an error.
MAX_FRAME_BYTES = 65_536
MAX_UNREAD_BYTES = 4_000_000
MAX_UNANSWERED = 2000
MAX_STALL_SECONDS = 120

_TOO_LARGE = f"A request holds at most {MAX_BODY_BYTES // 10**6} MB."
_IMPORT_TOO_LARGE = f"A variant file holds at most {large_requests.MAX_IMPORT_BYTES // 10**9} GB."
_NOT_SIGNED_IN = f"Sign in to import a file of over {MAX_BODY_BYTES // 10**6} MB."
_ONE_AT_A_TIME = "Another large file of yours is being imported. Wait for its end."


def _unsent(transport: Any) -> int:
    """Returns how many bytes Twisted still holds for this client. It has no public count."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body that is too large while it arrives, and paces downloads."""

    _received = 0
    _refused = False
    _asking: asyncio.Task[None] | None = None
    # Each designer's large upload. Only one is allowed at a time, which bounds the use of the disk.
    _large: ClassVar[WeakValueDictionary[str, "LimitedRequest"]] = WeakValueDictionary()
    content: IO[bytes]

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            try:
                super().handleContentChunk(data)
            except OSError:
                self._refuse("The site's disk is full.", "507 Insufficient Storage")

    def _check(self, size: int) -> None:
        if size <= MAX_BODY_BYTES or self._refused:
            return
        if not self._asking:
            if not large_requests.is_import(self.channel._path.decode("latin-1")):
                self._refuse(_TOO_LARGE)
                return
            self._asking = asyncio.get_event_loop().create_task(self._ask_who_sends())
        if size > large_requests.MAX_IMPORT_BYTES:
            self._refuse(_IMPORT_TOO_LARGE)

    async def _ask_who_sends(self) -> None:
        """Checks the sender of a large upload as it arrives, so a stranger cannot fill the disk."""
        designer, headers = "", (self.getHeader(name) or "" for name in ("Authorization", "Cookie"))
        with suppress(DatabaseError):
            designer = await database_sync_to_async(large_requests.sender, thread_sensitive=False)(
                *headers
            )
        if self.path or not self.channel:
            return
        other = self._large.get(designer)
        if not designer:
            self._refuse(_NOT_SIGNED_IN)
        elif other and getattr(other, "channel", None) and not other._refused:
            self._refuse(_ONE_AT_A_TIME, "429 Too Many Requests")
        else:
            self._large[designer] = self

    def take_body(self) -> IO[bytes]:
        """Takes the body's file away from Daphne, which would copy it all into memory."""
        body, self.content = self.content, io.BytesIO()
        return body

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self._refused:
            super().requestReceived(command, path, version)
        else:
            self.channel.transport.loseConnection()

    async def wait_for_reader(self) -> None:
        """Waits until the client has read most of what was sent, and drops one that stalls."""
        deadline = time.monotonic() + MAX_STALL_SECONDS
        while self.channel and _unsent(transport := self.channel.transport) > MAX_UNREAD_BYTES:
            if time.monotonic() > deadline:
                transport.abortConnection()
                return
            await asyncio.sleep(0.02)

    def _refuse(self, reason: str, status: str = "413 Content Too Large") -> None:
        """Answers with an error at once.

        Most clients send their whole body before they read, so the rest is accepted and discarded.
        """
        if self._refused:
            return
        self._refused = True
        self.requestHeaders.removeHeader(b"Expect")
        kind, text = "application/json", json.dumps({"detail": reason})
        if "text/html" in (self.getHeader("Accept") or ""):
            kind, text = "text/plain", reason
        transport = self.channel.transport
        transport.write(
            f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        transport.loseWriteConnection()
        asyncio.get_event_loop().call_later(MAX_STALL_SECONDS, transport.abortConnection)


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a WebSocket whose client stops reading, or sends faster than it is answered."""

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        if (waiting := _unsent(self.transport)) > MAX_UNREAD_BYTES:
            self.dropConnection(abort=True)
            return
        # Daphne calls `sendMessage`, which applies MAX_FRAME_BYTES to our own messages too. The
        # state of a large table is longer than that, and a prepared message has no such limit.
        payload = content.encode() if isinstance(content, str) else content
        data = self.factory.prepareMessage(payload, binary).payloadHybi
        if not waiting:
            # `write` alone would register with the event loop, and unregister, for each message.
            sent = self.transport.writeSomeData(data)
            # Anything but a count is a lost connection, which `write` will find too.
            data = data[sent:] if isinstance(sent, int) else data
        self.transport.write(data)

    def onOpen(self) -> None:
        # The old HTTP channel would stop reading from a client that is behind, and so never notice
        # that it has gone.
        self.transport.unregisterProducer()
        super().onOpen()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() > MAX_UNANSWERED:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)


class LimitedServer(Server):  # type: ignore[misc]
    def limit_protocols(self) -> None:
        """Installs the limits. Call it from `ready_callable`, once the factories exist."""
        build = self.http_factory.buildProtocol

        def build_limited(address: Any) -> Any:
            channel = build(address)
            # Twisted would parse each form on the event loop, for nothing: Django does it again.
            channel.requestFactory = partial(LimitedRequest, parsePOSTFormSubmission=False)
            return channel

        self.http_factory.buildProtocol = build_limited
        self.ws_factory.protocol = LimitedSocket

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "http" and scope["method"] == "POST":
            scope["extensions"] = {BODY_FILE: {"file": protocol.take_body()}}
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()
