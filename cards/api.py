"""The API routes for print exports."""

from typing import Literal

from django.http import HttpRequest, HttpResponseBase
from ninja import Field, Router, Schema, Status

from cards.downloads import export_download
from cards.export.choices import Choices
from cards.jobs import exports
from cards.models import Export
from variants.accounts import signed_in
from variants.api.common import Reference, found, version_named
from variants.links import site_url

router = Router(tags=["print"])


class NewExport(Choices):
    variant: Reference
    changed_from: Reference | None = None


class ExportOut(Schema):
    id: int
    status: Literal["queued", "running", "done", "failed"]
    progress: float
    pieces: int
    pages: int
    size: int = Field(description="In bytes")
    take_out: list[str]
    warnings: list[str]
    error: str


def _export(request: HttpRequest, export_id: int) -> Export:
    return found(Export.objects.visible_to(signed_in(request)), pk=export_id)


@router.post("/exports", response=ExportOut)
def queue_export(request: HttpRequest, body: NewExport) -> Export:
    owner = signed_in(request)
    since = version_named(owner, body.changed_from) if body.changed_from else None
    choices = Choices(**body.model_dump(include=set(Choices.model_fields)))
    version = version_named(owner, body.variant)
    return exports.queue(owner, version, choices, since, site_url(request))


@router.get("/exports/{int:export_id}", response=ExportOut)
def show_export(request: HttpRequest, export_id: int) -> Export:
    return _export(request, export_id)


@router.get("/exports/{int:export_id}/file")
def export_file(request: HttpRequest, export_id: int) -> HttpResponseBase:
    return export_download(_export(request, export_id))


@router.delete("/exports/{int:export_id}", response={204: None})
def delete_export(request: HttpRequest, export_id: int) -> Status[None]:
    """Deletes an export and its file. An export that is under way is stopped."""
    _export(request, export_id).delete()
    return Status(204, None)
