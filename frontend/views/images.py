from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse

from cards.paint.image_files import FORMATS, file_name
from frontend.faces import faces_of, still_true
from frontend.rulebooks import rulebook_picture
from frontend.views.lookups import table_or_404, version_or_404
from rules.problems import Refused
from rules.rulesets import Ruleset
from variants.models import Version


def stored_image(faces: list[dict[str, Any]], fingerprint: str, extension: str) -> HttpResponse:
    """Serves a painted image, provided that it is among `faces`, which the user may see."""
    known = any(face["fingerprint"] == fingerprint for face in faces)
    name = file_name(fingerprint, extension)
    if not known or extension not in FORMATS or not default_storage.exists(name):
        raise Http404
    with default_storage.open(name) as file:
        response = HttpResponse(file.read(), content_type=FORMATS[extension])
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


@login_required
def of_version(
    request: HttpRequest, variant_id: int, number: int, fingerprint: str, extension: str
) -> HttpResponse:
    version = version_or_404(request, variant_id, number)
    return stored_image(version.rendering.faces, fingerprint, extension)


def of_table(request: HttpRequest, code: str, fingerprint: str, extension: str) -> HttpResponse:
    return stored_image(table_or_404(code).version.rendering.faces, fingerprint, extension)


def picture_in_rulebook(version: Version, picture: str) -> HttpResponse:
    try:
        return rulebook_picture(version.ruleset, picture)
    except Refused:
        raise Http404 from None


@login_required
def picture_of_version(
    request: HttpRequest, variant_id: int, number: int, picture: str
) -> HttpResponse:
    return picture_in_rulebook(version_or_404(request, variant_id, number), picture)


def picture_of_table(request: HttpRequest, code: str, picture: str) -> HttpResponse:
    return picture_in_rulebook(table_or_404(code).version, picture)


def listed_faces(version: Version, page: str, played: Ruleset | None = None) -> JsonResponse:
    """Lists the faces' URLs, except those that would look different under `played`."""
    drawn = faces_of(version, page)
    if drawn and played is not None and played != version.ruleset:
        drawn = still_true(drawn, played)
    faces = {face["key"]: face["preview"] for face in drawn}
    return JsonResponse({"pending": version.rendering.pending, "faces": faces})


def faces_of_table(request: HttpRequest, code: str) -> JsonResponse:
    table = table_or_404(code)
    return listed_faces(table.version, table.get_absolute_url())


@login_required
def faces_of_version(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    version = version_or_404(request, variant_id, number)
    return listed_faces(version, version.get_absolute_url())
