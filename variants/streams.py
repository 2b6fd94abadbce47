"""Streams a response while it is being generated."""

from collections.abc import AsyncIterator, Iterator, Mapping

from asgiref.sync import sync_to_async
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

_PART_BYTES = 1_000_000


def _gathered(parts: Iterator[bytes]) -> bytes:
    found = bytearray()
    for part in parts:
        found += part
        if len(found) >= _PART_BYTES:
            break
    return bytes(found)


async def as_made(parts: Iterator[bytes], first: bytes = b"") -> AsyncIterator[bytes]:
    """Makes an iterator asynchronous. Under ASGI, Django would read a plain one into memory."""
    part = first or await sync_to_async(_gathered)(parts)
    while part:
        yield part
        part = await sync_to_async(_gathered)(parts)


def streamed(
    parts: Iterator[bytes], kind: str, headers: Mapping[str, str] | None = None
) -> HttpResponseBase:
    """Returns a streaming response, or a plain one if the content is small."""
    first = _gathered(parts)
    if len(first) < _PART_BYTES:
        return HttpResponse(first, content_type=kind, headers=headers)
    return StreamingHttpResponse(as_made(parts, first), content_type=kind, headers=headers)
