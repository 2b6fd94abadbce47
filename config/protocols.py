"""Daphne's protocols with limits. Its own buffer whatever a client sends or fails to read."""

import struct
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

MAX_BODY_BYTES = 32_000_000
# Daphne closes a socket that sends more; the consumer answers smaller excesses with an error.
MAX_FRAME_BYTES = 65_536
MAX_UNREAD_BYTES = 4_000_000
MAX_UNANSWERED = 2000

_TOO_LARGE = f"A request holds at most {MAX_BODY_BYTES // 10**6} MB.".encode()


class LimitedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > MAX_BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > MAX_BODY_BYTES:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self._refused:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        if not self._refused:
            self._refused = True
            head = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: %d\r\n"
            transport = self.channel.transport
            transport.write(head % len(_TOO_LARGE) + b"Content-Type: text/plain\r\n\r\n")
            transport.write(_TOO_LARGE)
            transport.loseConnection()


def _frame(payload: bytes, binary: bool) -> bytes:
    """A whole, unmasked message (RFC 6455, 5.2)."""
    first, size = 0x82 if binary else 0x81, len(payload)
    if size < 126:
        return struct.pack("!BB", first, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", first, 126, size) + payload
    return struct.pack("!BBQ", first, 127, size) + payload


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """It is its transport's producer, and so is told when the client stops reading."""

    _unread: int | None = None

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        super().onOpen()

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        pass

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self._unread is not None:
            if self._unread > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
            self._unread += len(content)
        if self.state == self.STATE_OPEN:
            self._write(_frame(content if binary else content.encode(), binary))

    def _write(self, frame: bytes) -> None:
        """At once if nothing is waiting. Autobahn's and Twisted's way took a quarter of a move."""
        transport = self.transport
        if not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(frame)
            # Anything but a count is a lost connection, which Twisted's way will find too.
            frame = frame[sent:] if isinstance(sent, int) else frame
        if frame:
            transport.write(frame)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() > MAX_UNANSWERED:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)


def install(server: Any) -> None:
    """Once the server has made its factories."""
    build = server.http_factory.buildProtocol

    def build_limited(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = LimitedRequest
        return channel

    server.http_factory.buildProtocol = build_limited
    server.ws_factory.protocol = LimitedSocket
