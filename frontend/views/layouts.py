"""Browse, pin and print the layouts of any game that has a `layout_seed`."""

import secrets
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST

from cards.jobs import layouts
from frontend.views.images import stored_image
from frontend.views.lookups import version_or_404
from frontend.views.saves import announce
from rules.fields import half_width, split_list
from rules.layout_seeds import MAX_LAYOUT_SEED
from rules.problems import Refused, quoted
from variants.accounts import signed_in
from variants.models import Version
from variants.versions import save_step

PAGE = 6
MAX_PRINTED = 24


def _version(request: HttpRequest, variant_id: int, number: int) -> Version:
    version = version_or_404(request, variant_id, number)
    try:
        if layouts.has_layouts(version.ruleset):
            return version
    except Refused:
        pass
    raise Http404


def _seed(typed: str) -> int:
    text = half_width(typed).strip()
    if not (text.isascii() and text.isdecimal() and len(text) <= len(str(MAX_LAYOUT_SEED))):
        raise Refused(f"{quoted(typed)} is not a whole number from 0 to {MAX_LAYOUT_SEED:,}.")
    return int(text)


def _printed_seeds(request: HttpRequest) -> list[int]:
    seeds = list(dict.fromkeys(map(_seed, split_list(" ".join(request.GET.getlist("seeds"))))))
    if not 0 < len(seeds) <= MAX_PRINTED:
        raise Refused(f"Pick from 1 to {MAX_PRINTED} layouts to print, not {len(seeds):,}.")
    return seeds


def _shown_seeds(request: HttpRequest, version: Version) -> list[int]:
    own = getattr(version.ruleset.settings, layouts.SETTING)
    first = _seed(request.GET.get("seed", "").strip() or str(own if isinstance(own, int) else 1))
    return list(range(first, min(first + PAGE, MAX_LAYOUT_SEED + 1)))


def _page(
    request: HttpRequest, version: Version, context: dict[str, Any], error: Refused | None = None
) -> HttpResponse:
    drawings = context.get("drawings", [])
    common = {
        "version": version,
        "error": error,
        "own_seed": getattr(version.ruleset.settings, layouts.SETTING),
        "any_seed": secrets.randbelow(1_000_000),
        "waiting": [drawing for drawing in drawings if drawing.pending],
        "failed": any(drawing.error for drawing in drawings),
        "max_printed": MAX_PRINTED,
    }
    return render(request, "layouts.html", common | context, status=400 if error else 200)


@login_required
def browse(request: HttpRequest, variant_id: int, number: int, printing: bool) -> HttpResponse:
    version = _version(request, variant_id, number)
    if request.method == "POST":
        layouts.forget_failures(version)
        return redirect(request.get_full_path())
    try:
        seeds = _printed_seeds(request) if printing else _shown_seeds(request, version)
        drawings = layouts.drawings(version, seeds, whole=printing)
    except Refused as error:
        return _page(request, version, {"printing": printing}, error)
    context = {
        "printing": printing,
        "drawings": drawings,
        "seeds": " ".join(map(str, seeds)),
        "earlier": max(seeds[0] - PAGE, 0) if seeds[0] else None,
        "later": seeds[-1] + 1 if seeds[-1] < MAX_LAYOUT_SEED else None,
    }
    return _page(request, version, context)


@login_required
@require_POST
def pin(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    base, designer = _version(request, variant_id, number), signed_in(request)
    try:
        seed = _seed(request.POST.get("seed", ""))
        ruleset = layouts.pinned(base.ruleset, seed)
        note = f"Every game uses layout {seed}."
        saved = save_step(base, ruleset, designer, note, f"layout {seed}")
    except Refused as error:
        return _page(request, base, {}, error)
    announce(request, saved)
    return redirect(saved.version)


@login_required
@require_GET
def download(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version = _version(request, variant_id, number)
    try:
        seeds = _printed_seeds(request)
        drawings = layouts.drawings(version, seeds, whole=True)
        if any(drawing.pending or drawing.error for drawing in drawings):
            page = reverse("print-layouts", args=[variant_id, number])
            return redirect(f"{page}?{urlencode({'seeds': seeds}, doseq=True)}")
        response = HttpResponse(layouts.zipped(drawings), content_type="application/zip")
    except Refused as error:
        return _page(request, version, {"printing": True}, error)
    name = f"{version.variant.game}-v{version.number}-layouts.zip"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@login_required
def image(
    request: HttpRequest, variant_id: int, number: int, seed: int, fingerprint: str, extension: str
) -> HttpResponse:
    drawings = version_or_404(request, variant_id, number).layout_drawings.filter(seed=seed)
    faces = [face for drawing in drawings for face in drawing.faces]
    return stored_image(faces, fingerprint, extension)
