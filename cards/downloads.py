"""Streams an export's file as a download."""

from collections.abc import Iterator

from django.core.files.storage import default_storage
from django.http import HttpResponseBase

from cards.models import Export
from rules.problems import Refused
from variants.downloads import attachment_header
from variants.streams import streamed

_PART = 2**18


def export_download(export: Export) -> HttpResponseBase:
    if not export.file or not default_storage.exists(export.file):
        raise Refused("This file is not ready, or is no longer kept.")

    def parts() -> Iterator[bytes]:
        with default_storage.open(export.file) as file:
            yield from file.chunks(_PART)

    kind = export.choices.format
    ending = "-changes" * bool(export.since_id) + (".pdf" if kind == "pdf" else f"-{kind}.zip")
    return streamed(
        parts(),
        "application/pdf" if kind == "pdf" else "application/zip",
        {
            "Content-Disposition": attachment_header(export.version, ending),
            "Content-Length": str(export.size),
        },
    )
