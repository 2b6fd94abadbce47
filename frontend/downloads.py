"""Streams a text file as a download while it is being generated."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from variants.streams import as_made


def streamed(lines: Iterator[str], name: str, kind: str = "text/csv") -> StreamingHttpResponse:
    parts = as_made(map(str.encode, lines))
    response = StreamingHttpResponse(parts, content_type=f"{kind}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
