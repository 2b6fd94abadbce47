"""Files that are sent as they are made."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


def streamed(lines: Iterator[str], name: str, kind: str = "text/csv") -> StreamingHttpResponse:
    """Under ASGI, Django would gather a plain iterator in memory first."""

    async def parts() -> AsyncIterator[str]:
        while part := await sync_to_async(lambda: "".join(islice(lines, 1000)))():
            yield part

    response = StreamingHttpResponse(parts(), content_type=f"{kind}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
