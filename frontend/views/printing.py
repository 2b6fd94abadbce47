"""Print files, and a version's sheets and variant file."""

import zipfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from pydantic import ValidationError

from cards.downloads import export_download
from cards.export.choices import MAX_OFFSET, Choices
from cards.jobs import exports
from cards.models import Export
from frontend.reports.version_diff import comparable
from frontend.views.lookups import posted_id, version_or_404
from frontend.views.variants import desk_context
from rules.problems import Refused
from rules.sheets.writing import FORMATS
from variants.accounts import signed_in
from variants.downloads import sheet_download, variant_download
from variants.links import site_url
from variants.models import Version

SHOWN = 10
_OFFSETS = ("back_offset_x", "back_offset_y")


def _queue(request: HttpRequest, version: Version) -> Export:
    designer, post, since = signed_in(request), request.POST, None
    if post.get("since"):
        visible = Version.objects.visible_to(designer)
        since = get_object_or_404(visible, pk=posted_id(request, "since"))
    ticks = {name: name in post for name in ("bleed", "low_ink", "backs", "rulebook")}
    ticks["small_print"] = "no_small_print" not in post
    # The page hides the tick for backs in this layout, which is made for them.
    ticks["backs"] |= post.get("layout") == "fold-over"
    offsets = {name: post.get(name) or 0 for name in _OFFSETS}
    try:
        choices = Choices.model_validate({**post.dict(), **ticks, **offsets})
    except ValidationError as error:
        if any(each["loc"][0] in _OFFSETS for each in error.errors()):
            limits = f"from -{MAX_OFFSET} to {MAX_OFFSET}"
            raise Refused(f"The offset for backs is in millimetres, {limits}.") from None
        raise Refused("Choose one of the formats and papers on this page.") from None
    return exports.queue(designer, version, choices, since, site_url(request))


@login_required
def choose(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version, designer = version_or_404(request, variant_id, number), signed_in(request)
    if request.method == "POST":
        try:
            return redirect(_queue(request, version))
        except Refused as error:
            messages.error(request, str(error))
    own = Export.objects.visible_to(designer).order_by("-pk")
    last = own.first()
    context = desk_context(request, version) | {
        "choices": comparable(designer, version),
        "since": posted_id(request, "since"),
        # The form starts with the paper and the offset that this designer chose last.
        "last": last.choices if last else Choices(),
        "max_offset": MAX_OFFSET,
        "exports": own.filter(version__variant=variant_id)[:SHOWN],
        "sheets": sorted(version.data["sheets"]),
        "formats": list(FORMATS),
    }
    return render(request, "print.html", context)


def _export(request: HttpRequest, export_id: int) -> Export:
    return get_object_or_404(Export.objects.visible_to(signed_in(request)), pk=export_id)


@login_required
def show(request: HttpRequest, export_id: int) -> HttpResponse:
    export = _export(request, export_id)
    if request.method == "POST":
        export.delete()
        return redirect("print", export.version.variant_id, export.version.number)
    context = desk_context(request, export.version) | {"export": export}
    return render(request, "export.html", context | {"days": exports.KEPT_DAYS})


@login_required
def download(request: HttpRequest, export_id: int) -> HttpResponseBase:
    try:
        return export_download(_export(request, export_id))
    except Refused:
        raise Http404 from None


def tabletop_image(request: HttpRequest, key: str, name: str) -> HttpResponse:
    """Serves an image to Tabletop Simulator, which cannot sign in and so sends a secret key."""
    export = get_object_or_404(Export.objects.exclude(file=""), key=key, chosen__format="tts")
    try:
        with default_storage.open(export.file) as file, zipfile.ZipFile(file) as archive:
            return HttpResponse(archive.read(f"{name}.jpg"), content_type="image/jpeg")
    except (KeyError, FileNotFoundError):
        raise Http404 from None


@login_required
def variant_file(request: HttpRequest, variant_id: int, number: int) -> HttpResponseBase:
    version = version_or_404(request, variant_id, number)
    try:
        return variant_download(version)
    except Refused as error:
        messages.error(request, str(error))
        return redirect(version)


@login_required
def sheet_file(
    request: HttpRequest, variant_id: int, number: int, sheet: str, kind: str
) -> HttpResponse:
    try:
        return sheet_download(version_or_404(request, variant_id, number), sheet, kind)
    except Refused:
        raise Http404 from None
