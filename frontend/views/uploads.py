"""What the editors' scripts ask while a designer uploads pictures, fonts and zips."""

import base64
import io
import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.signing import Signer
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from frontend.views.lookups import version_or_404
from rules.drawing.art import glyph, picture_id
from rules.drawing.called_files import Called, Cells
from rules.drawing.card_images import LIST_NAME, is_decks_back, list_of_images
from rules.drawing.file_names import ending_of
from rules.drawing.files import FILES, File, files_in, read_files, shelf_of, write_files
from rules.drawing.icons import icon_named
from rules.drawing.templates.text import TEMPLATES
from rules.problems import Refused
from rules.sheets.columns import COLUMNS, read_columns
from rules.sheets.grids import MAX_BYTES, MAX_COLUMNS
from rules.texts import TextSlot
from variants.accounts import signed_in
from variants.bundles import MAX_ENTRIES, Bundle
from variants.deliveries import are_for, chosen_lists, read_lists
from variants.forms import MAX_UPLOADS
from variants.pictures import open_picture
from variants.placing import art_cells, called_files, shelved
from variants.supplies import MAX_SECONDS, Supply, needs_large_pictures
from variants.uploads import charge_to

THUMBNAIL = 128
MAX_ROWS = 2000
MAX_MISSING = 50

Answer = dict[str, Any]


def _script_view(view: Callable[[HttpRequest], Answer]) -> Callable[[HttpRequest], HttpResponse]:
    @login_required
    @require_POST
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse(view(request))
        except Refused as error:
            return JsonResponse({"detail": str(error)}, status=422)

    return answer


def _key(request: HttpRequest, upload: str) -> str:
    """Lets the designer who sent a picture see it before any version holds it."""
    return Signer(salt="thumbnail").signature(f"{signed_in(request).pk} {upload}")


@_script_view
def upload(request: HttpRequest) -> Answer:
    """Stores a picture, a font, or those in a zip or a workbook. A zip's lists are sent back."""
    bundle = Bundle()
    if file := request.FILES.get("file"):
        # Django drops the folders from a file's own name.
        bundle.add_upload(file, request.POST.get("path") or file.name or "")
    read_lists(bundle, bundle.given)
    lists = read_lists(bundle, bundle.lists.items())
    supply = Supply(bundle, charge_to(signed_in(request)), MAX_SECONDS)
    supply.large = "board" in request.POST or needs_large_pictures(request.POST.get("size", ""))
    return {
        "files": [
            {"line": each.line, "key": _key(request, each.id)} for each in supply.everything()
        ],
        "lists": [
            {"name": name, "base64": base64.b64encode(each).decode()} for name, each in lists
        ],
        "notices": supply.notices,
        "failed": None in supply.taken.values(),
    }


def _lines(request: HttpRequest, name: str, most: int = MAX_UPLOADS) -> list[str]:
    return [line[:400] for line in request.POST.get(name, "").splitlines()[-most:]]


def _rows(request: HttpRequest) -> list[Cells]:
    """Reads the grid as it is, since its rows need not be valid yet."""
    text = request.POST.get("rows", "[[]]")
    try:
        if len(text) > 2 * MAX_BYTES:
            raise ValueError
        header, *rows = json.loads(text)
        pairs = (zip(header[:MAX_COLUMNS], row, strict=False) for row in rows[:MAX_ROWS])
        return [{str(key): cell.strip() for key, cell in row if cell.strip()} for row in pairs]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise Refused("The rows are too long, or cannot be read.") from None


def _text(request: HttpRequest, slot: TextSlot) -> str:
    return slot.checked(request.POST.get(f"text-{slot.name}", ""))


@_script_view
def choose_list(request: HttpRequest) -> Answer:
    """Says which of the lists to read. With none, it makes one if the pictures are whole cards."""
    chosen, notices = chosen_lists(
        _lines(request, "lists", MAX_ENTRIES), request.POST.get("sheet", "")
    )
    pictures = [file.name for file in files_in(_lines(request, "sent")) if not file.style]
    if chosen or not pictures or are_for(_rows(request), pictures):
        return {"chosen": chosen, "made": None, "notices": notices}
    content, notices = list_of_images(pictures)
    return {"chosen": [], "made": {"name": LIST_NAME, "text": content.decode()}, "notices": notices}


@_script_view
def place(request: HttpRequest) -> Answer:
    """Says where the files that were `sent` belong. With `keep`, all others join `files` too."""
    rows, sent = _rows(request), files_in(_lines(request, "sent"))
    # A list that names no pictures keeps those that were called like its cards.
    former = [] if any("art" in row for row in rows) else files_in(_lines(request, "former"))
    supply, called = Supply.of_stored([*former, *sent]), Called()
    columns = read_columns(_text(request, COLUMNS)).get(request.POST.get("sheet", ""), [])
    called.add_templates(_text(request, TEMPLATES), rows, columns)
    called.add_cells(rows, columns)
    wanted = called_files(called, supply, {file.id for file in sent})
    arts = art_cells(rows, supply, "renew" in request.POST, wanted, "several" in request.POST)
    on_rows, text = {*map(picture_id, arts)}, _text(request, FILES)

    def is_kept(file: File) -> bool:
        spare = "keep" in request.POST or file.style or is_decks_back(file.name)
        return file in wanted or (bool(spare) and file.id not in on_rows)

    kept = [*filter(is_kept, sent)] if f"text-{FILES.name}" in request.POST else []
    if placed := {file for file in sent if file.id in on_rows} - {*wanted}:
        # One that waited under its name has now found its row.
        text = write_files(file for file in read_files(text) if file not in placed)
    text, left_out = shelved(text, kept)
    supply.no_room_for(left_out)
    names = [art for art in arts if art and not (glyph(art) or icon_named(art.strip(":")))]
    names += filter(ending_of, called.pictures)
    shelf = shelf_of(text)
    missing = [name for name in dict.fromkeys(names) if not shelf.picture(name)]
    return {
        "arts": arts,
        "files": text,
        "kept": {
            file.line: file in wanted or is_decks_back(file.name)
            for file in kept
            if file not in left_out
        },
        "missing": missing[:MAX_MISSING],
        "more_missing": len(missing[MAX_MISSING:]),
        "notices": supply.notices,
    }


@login_required
def thumbnail(request: HttpRequest, variant_id: int, number: int, picture: str) -> HttpResponse:
    version = version_or_404(request, variant_id, number)
    held = f"#{picture}" in version.data.get("texts", {}).get(FILES.name, "")
    sent = constant_time_compare(request.GET.get("key", ""), _key(request, picture))
    if not (picture_id(f"#{picture}") and (held or sent) and (image := open_picture(picture))):
        raise Http404
    image.thumbnail((THUMBNAIL, THUMBNAIL))
    image.save(content := io.BytesIO(), "WEBP")
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(content.getvalue(), content_type="image/webp", headers=headers)
