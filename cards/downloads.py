"""An export's file, sent in parts."""

from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.core.files.storage import default_storage
from django.http import StreamingHttpResponse

from cards.models import Export
from rules.problems import Refused
from variants.downloads import attachment_header

_PART = 2**18


def export_download(export: Export) -> StreamingHttpResponse:
    """Under ASGI, Django would gather a FileResponse in memory first."""
    if not export.file or not default_storage.exists(export.file):
        raise Refused("This file is not ready, or is no longer kept.")

    async def parts() -> AsyncIterator[bytes]:
        with await sync_to_async(default_storage.open)(export.file) as file:
            while part := await sync_to_async(file.read)(_PART):
                yield part

    kind = export.choices.format
    ending = "-changes" * bool(export.since_id) + (".pdf" if kind == "pdf" else f"-{kind}.zip")
    return StreamingHttpResponse(
        parts(),
        content_type="application/pdf" if kind == "pdf" else "application/zip",
        headers={
            "Content-Disposition": attachment_header(export.version, ending),
            "Content-Length": str(export.size),
        },
    )
