"""The routes that take or give files: sheets, variant files, pictures and fonts."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from ninja import Field, File, Query, Router, Schema, UploadedFile

from rules.drawing.art import reference
from rules.drawing.printed import undrawable
from rules.drawing.sizes import card_size_of
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset, sheet_named
from rules.sheets.columns import COLUMNS
from rules.sheets.lists.reading import ListReading, check_choices, read_list
from rules.versions.changes import difference
from variants.accounts import signed_in
from variants.api.common import Note
from variants.api.variants import Difference, VersionOut, visible_version, with_notices
from variants.bundles import Bundle, named
from variants.deliveries import lists_for
from variants.downloads import sheet_download, variant_download
from variants.finishing import finishing_notices
from variants.importing import import_variant, supplied
from variants.models import Version
from variants.pictures import MAX_PICTURE_BYTES, store_picture
from variants.supplies import MAX_SECONDS, Supply, needs_large_pictures
from variants.uploads import charge_to
from variants.versions import save_changes

router = Router(tags=["files"])


class ColumnOut(Schema):
    key: str = Field(description="Its name in the rows; empty if the sheet does not use it")
    heading: str
    role: str
    chosen: bool = Field(description="False if the role is a guess")
    samples: list[str]


class TabOut(Schema):
    name: str
    rows: int
    read: bool
    reason: str = Field(description="Why it is left out")


class Added(Difference):
    notices: list[str]
    version_id: int | None = Field(description="The new version; null for a preview")


class Imported(Added):
    columns: list[ColumnOut] = Field(description="Those of a card list, in its order")
    tabs: list[TabOut]


class Art(Schema):
    art: str = Field(description="What to put in a row's art column")


@router.get("/versions/{int:version_id}/file")
def variant_file(request: HttpRequest, version_id: int) -> HttpResponseBase:
    """The variant file, in TOML, with any uploaded art."""
    return variant_download(visible_version(request, version_id))


@router.post("/variants/import", response=VersionOut)
def import_file(request: HttpRequest, file: File[UploadedFile]) -> Version:
    return with_notices(import_variant(signed_in(request), file, file.name or "Imported"), [])


@router.get("/versions/{int:version_id}/sheets/{slug:sheet}")
def export_sheet(
    request: HttpRequest, version_id: int, sheet: str, format: str = "csv"
) -> HttpResponse:
    """As csv, tsv, json, xlsx or ods. The sheet `all` is a workbook of them all."""
    return sheet_download(visible_version(request, version_id), sheet, format)


@router.post("/versions/{int:version_id}/sheets/{slug:sheet}", response=Imported)
def import_sheet(
    request: HttpRequest,
    version_id: int,
    sheet: str,
    file: File[list[UploadedFile]],
    note: Note = "",
    preview: bool = False,
    column: Query[list[str] | None] = None,
    tab: Query[list[str] | None] = None,
    no_tab: Query[list[str] | None] = None,
) -> dict[str, Any]:
    """Saves a new version with these files as the sheet, or only says what would change.

    The files are lists, pictures and fonts, or zips of them. Pictures alone are finished cards.
    Each `column`, as ROLE=HEADING, overrules a guess. `tab` reads a tab, and `no_tab` does not.
    """
    base = visible_version(request, version_id)
    game, kept = base.ruleset.game, base.ruleset.text(COLUMNS)
    if odd := [each for each in column or () if "=" not in each]:
        raise Refused(f"The column {quoted(odd[0])} must be like name=Title.")
    roles = {head: role for role, _, head in (each.partition("=") for each in column or ())}
    tabs = dict.fromkeys(tab or (), True) | dict.fromkeys(no_tab or (), False)
    kind, bundle = sheet_named(game, sheet), _bundle(file)
    files, notices = lists_for(bundle, kind, base.ruleset.all_rows(sheet))
    reading = ListReading(base.ruleset.all_rows(sheet), [])
    if files:
        reading = read_list(game, kind, files, kept, roles, tabs)
    check_choices([reading], roles, tabs)
    supply = _supply(request, base, bundle, bool(kind.fit))
    ruleset = supplied(base.ruleset, {sheet: reading.all_rows}, reading.texts, supply, not files)
    notices += reading.notices + supply.notices
    found = {"columns": reading.columns, "tabs": reading.tabs}
    return _saved(request, base, ruleset, notices, note, preview) | found


@router.post("/versions/{int:version_id}/files", response=Added)
def add_files(
    request: HttpRequest,
    version_id: int,
    file: File[list[UploadedFile]],
    note: Note = "",
    preview: bool = False,
) -> dict[str, Any]:
    """Saves a new version with these pictures and fonts, or zips of them.

    A picture goes to the rows that name it or are called like it. Any other is kept by its name.
    """
    base, bundle = visible_version(request, version_id), _bundle(file)
    others = [*(name for name, _ in bundle.given), *bundle.lists, *bundle.others]
    notices = [f"Left out, as neither a picture nor a font: {named(others)}."] * bool(others)
    supply = _supply(request, base, bundle, False)
    if not supply.everything():
        raise Refused(*(supply.notices or notices or ["There is no picture or font in it."]))
    cards = (each for each in base.ruleset.game.sheets if not each.fit)
    sheets = {each.name: base.ruleset.all_rows(each.name) for each in cards}
    ruleset = supplied(base.ruleset, sheets, {}, supply, renew=True)
    return _saved(request, base, ruleset, notices + supply.notices, note, preview)


def _bundle(files: list[UploadedFile]) -> Bundle:
    bundle = Bundle()
    for each in files:
        bundle.add_upload(each, each.name or "")
    return bundle


def _supply(request: HttpRequest, base: Version, bundle: Bundle, boards: bool) -> Supply:
    supply = Supply(bundle, charge_to(signed_in(request)), MAX_SECONDS)
    supply.large = boards or needs_large_pictures(card_size_of(base.ruleset.settings))
    return supply


def _saved(
    request: HttpRequest, base: Version, new: Ruleset, notices: list[str], note: str, preview: bool
) -> dict[str, Any]:
    answer = difference(base.data, new.to_data())
    notices = notices + finishing_notices(base.ruleset, new) + undrawable(new)
    if preview:
        return answer | {"notices": notices, "version_id": None}
    saved = save_changes(base, new, signed_in(request), note, base.number)
    return answer | {"notices": notices + saved.notices, "version_id": saved.version.pk}


@router.post("/art", response=Art)
def upload_art(request: HttpRequest, file: File[UploadedFile], board: bool = False) -> Art:
    """With `board`, the picture keeps up to 3,000 pixels a side, in place of 1,500."""
    name, content = file.name or "picture", file.read(MAX_PICTURE_BYTES + 1)
    picture = store_picture(content, name, charge_to(signed_in(request)), board)
    return Art(art=reference(name, picture))
