"""Responses that are made as they are sent."""

from collections.abc import AsyncIterator, Iterator, Mapping

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse


def streamed(
    parts: Iterator[bytes], kind: str, headers: Mapping[str, str] | None = None
) -> StreamingHttpResponse:
    """Under ASGI, Django would gather a plain iterator or a FileResponse in memory first."""

    async def each() -> AsyncIterator[bytes]:
        while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
            yield part

    return StreamingHttpResponse(each(), content_type=kind, headers=headers)
