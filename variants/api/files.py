"""The routes that take or give files: sheets, variant files and art."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from ninja import Field, File, Query, Router, Schema, UploadedFile

from rules.drawing.art import reference, undrawable
from rules.problems import Refused, quoted
from rules.rulesets import sheet_named
from rules.sheets.columns import COLUMNS
from rules.sheets.lists.reading import check_choices, read_list
from rules.sheets.workbooks import MAX_WORKBOOK_BYTES
from rules.versions.changes import difference
from variants.accounts import signed_in
from variants.api.common import Note
from variants.api.variants import Difference, VersionOut, visible_version, with_notices
from variants.downloads import sheet_download, variant_download
from variants.importing import edited, import_variant
from variants.models import Version
from variants.pictures import MAX_PICTURE_BYTES, store_picture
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


class Imported(Difference):
    columns: list[ColumnOut] = Field(description="Those of a card list, in its order")
    tabs: list[TabOut]
    notices: list[str]
    version_id: int | None = Field(description="The new version; null for a preview")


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

    Each `column`, as ROLE=HEADING, overrules a guess. `tab` reads a tab, and `no_tab` does not.
    """
    base = visible_version(request, version_id)
    game, kept = base.ruleset.game, base.ruleset.text(COLUMNS)
    files = [(each.name or "", each.read(MAX_WORKBOOK_BYTES + 1)) for each in file]
    if odd := [each for each in column or () if "=" not in each]:
        raise Refused(f"The column {quoted(odd[0])} must be like name=Title.")
    roles = {head: role for role, _, head in (each.partition("=") for each in column or ())}
    tabs = dict.fromkeys(tab or (), True) | dict.fromkeys(no_tab or (), False)
    reading = read_list(game, sheet_named(game, sheet), files, kept, roles, tabs)
    check_choices([reading], roles, tabs)
    ruleset = edited(base.ruleset, {}, {sheet: reading.all_rows}, reading.texts)
    answer = difference(base.data, ruleset.to_data())
    answer |= {"columns": reading.columns, "tabs": reading.tabs}
    notices = reading.notices + undrawable(ruleset)
    if preview:
        return answer | {"notices": notices, "version_id": None}
    saved = save_changes(base, ruleset, signed_in(request), note, base.number)
    return answer | {"notices": notices + saved.notices, "version_id": saved.version.pk}


@router.post("/art", response=Art)
def upload_art(request: HttpRequest, file: File[UploadedFile], board: bool = False) -> Art:
    """With `board`, the picture keeps up to 3,000 pixels a side, in place of 1,200."""
    name, content = file.name or "picture", file.read(MAX_PICTURE_BYTES + 1)
    picture = store_picture(content, name, charge_to(signed_in(request)), board)
    return Art(art=reference(name, picture))
