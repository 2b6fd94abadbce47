"""The form for a version, and the requests that its script makes while it is filled in."""

from dataclasses import asdict, replace

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from cards.jobs import previews
from frontend.first_steps import first_steps
from frontend.shelves import shelves
from frontend.views import workshop
from frontend.views.beginnings import Beginning
from frontend.views.draft_tables import image_url
from frontend.views.images import stored_image
from frontend.views.lookups import editable_or_404, posted_id, starting_ruleset, version_or_404
from frontend.views.saves import announce, save_form
from rules.drawing.face_data import write_face
from rules.drawing.templates.dressing import dressed_row
from rules.problems import Refused
from rules.workshop.editing.form_shape import is_workshop
from variants.accounts import signed_in
from variants.forms import VersionForm
from variants.importing import import_variant


@login_required
def edit(request: HttpRequest, variant_id: int, number: int, as_new: bool) -> HttpResponse:
    """Shows and saves the form. Its script gets JSON, so that a failed save keeps the page."""
    scripted = request.headers.get("Accept") == "application/json"
    base = (version_or_404 if as_new else editable_or_404)(request, variant_id, number)
    newest = base.variant.newest().number
    try:
        if is_workshop(base.ruleset.game):
            return workshop.edit(request, Beginning(base, base.ruleset), as_new)
        form = VersionForm(
            base.ruleset, request.POST or None, request.FILES or None, as_new, newest
        )
    except Refused as error:
        return _refusal(error) if scripted else redirect(base)
    if form.is_valid():
        try:
            saved = save_form(request, base, form, form.ruleset, as_new)
        except Refused as error:
            form.refuse(error)
        else:
            announce(request, saved)
            for notice in form.all_notices():
                messages.info(request, notice)
            if scripted:
                return JsonResponse({"problems": [], "saved": saved.version.get_absolute_url()})
            return redirect(saved.version)
    if scripted:
        return _refusal(Refused(*form.all_problems()))
    context = {"form": form, "base": base, "as_new": as_new, "newest": newest}
    context["csrf_cookie"] = settings.CSRF_COOKIE_NAME
    context["blank"] = form.base.game.is_blank
    if as_new and base.variant.is_preset and form.base.game.is_blank:
        own = (shelf for shelf in shelves(True) if shelf.game.slug == base.variant.game)
        context["starts"] = [version for shelf in own for version in shelf.presets]
    if as_new and (steps := first_steps(request)) and steps.version is None:
        context["steps"] = replace(steps, current="vary")
    return render(request, "edit_version.html", context)


def _refusal(error: Refused) -> JsonResponse:
    return JsonResponse({"problems": [asdict(problem) for problem in error.problems]})


@login_required
@require_POST
def check(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    """Validates the form. Returns its problems, or else the URL of the chosen row's preview."""
    base, sheet = version_or_404(request, variant_id, number), request.POST.get("sheet", "")
    try:
        form = VersionForm(starting_ruleset(base), request.POST, named=False)
    except Refused as error:
        return _refusal(error)
    if not form.is_valid():
        return _refusal(Refused(*form.all_problems()))
    place, address = posted_id(request, "place"), None
    if face := dressed_row(form.ruleset, sheet, place):
        drawing = previews.queue_face(signed_in(request), write_face(face), sheet)
        address = reverse("preview", args=[drawing.pk])
    elif place < len(form.ruleset.sheets.get(sheet, ())):
        drawing = previews.queue(signed_in(request), form.ruleset.to_data(), sheet, place)
        address = reverse("preview", args=[drawing.pk])
    return JsonResponse({"problems": [], "preview": address})


@login_required
def preview(request: HttpRequest, preview_id: int) -> JsonResponse:
    """Reports on a preview. A missing one is no error: another tab's may have replaced it."""
    drawing = signed_in(request).previews.defer("data").filter(pk=preview_id).first()
    faces = drawing.faces if drawing else {}
    return JsonResponse(
        {
            "pending": bool(drawing and drawing.lease_until),
            "image": drawing
            and drawing.fingerprint
            and reverse("preview-image", args=[preview_id]),
            "faces": {key: image_url(request, name) for key, name in faces.items()},
            "warnings": drawing.warnings if drawing else ["No worker drew it in time."],
        }
    )


@login_required
def preview_image(request: HttpRequest, preview_id: int) -> HttpResponse:
    name = get_object_or_404(signed_in(request).previews, pk=preview_id).fingerprint
    return stored_image([{"fingerprint": name}], name, "webp")


@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    problems = []
    if file := request.FILES.get("file"):
        try:
            name = file.name or "Imported"
            return redirect(import_variant(signed_in(request), file, name, once=True))
        except Refused as error:
            problems = error.problems
    return render(request, "import_variant.html", {"problems": problems})
