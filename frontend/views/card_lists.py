"""What a sheet's part of the form asks: how a list would be read, and its columns' headings."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST
from pydantic import TypeAdapter, ValidationError

from cards.jobs import previews
from frontend.views.lookups import version_or_404
from rules.drawing.templates.slots import CARD_TEXTS
from rules.fields import as_text
from rules.problems import Refused
from rules.rulesets import Ruleset, check_settings, sheet_named
from rules.sheets.columns import COLUMNS, ROLES, order_in, read_columns
from rules.sheets.grids import MAX_COLUMNS
from rules.sheets.lists.reading import ListReading, ListRefused, is_card_list, read_list
from rules.sheets.lists.roles import SINGLE
from rules.sheets.sheet import Sheet, delimited
from rules.sheets.workbooks import MAX_WORKBOOK_BYTES
from rules.texts import RULES
from rules.versions.changes import row_changes
from variants.accounts import signed_in
from variants.forms import MAX_UPLOADS, grid_lines
from variants.importing import illustrated

T = TypeVar("T")


@login_required
@require_POST
def read_sheet(request: HttpRequest, variant_id: int, number: int, sheet: str) -> JsonResponse:
    """Reads an uploaded list, or with `again` the form's own rows, under the designer's choices.

    Returns the rows, what was guessed, and how they differ from the form's.
    """
    base = version_or_404(request, variant_id, number).ruleset
    try:
        ruleset = _under_typed_rules(request, base)
        reader = sheet_named(ruleset.game, sheet)
        kept = COLUMNS.checked(request.POST.get(f"text-{COLUMNS.name}", base.text(COLUMNS)))
        roles, tabs = _choices(request, "roles", str), _choices(request, "tabs", bool)
        reading = read_list(ruleset.game, reader, _files(request, reader, kept), kept, roles, tabs)
    except Refused as error:
        found = _found(error) if isinstance(error, ListRefused) else {}
        return JsonResponse({"problems": [asdict(each) for each in error.problems], **found})
    try:
        rows = reader.read(request.POST.get("rows", "").encode()).all_rows
    except Refused:
        rows = ruleset.all_rows(sheet)
    old = _as_typed(request, ruleset).with_sheets({sheet: rows})
    uploads = request.POST.get("uploads", "").splitlines()[-MAX_UPLOADS:]
    new = illustrated(old.with_sheets({sheet: reading.all_rows}), old, uploads)
    data = new.to_data()
    changes = row_changes(old.to_data(), data)
    settings, address = ruleset.game.settings_to_suit(old, new), None
    if is_card_list(ruleset.game, reader):
        posted = {name: f"text-{name}" for name in (RULES, *(slot.name for slot in CARD_TEXTS))}
        texts = {name: request.POST[key] for name, key in posted.items() if key in request.POST}
        edit = previews.ListEdit(
            sheet,
            [row.model_dump(mode="json") for row in new.all_rows(sheet)],
            _changed_settings(ruleset, old) | settings,
            texts | dict(reading.texts),
            uploads,
        )
        drawing = previews.queue_list(signed_in(request), base.to_data(), edit)
        address = reverse("preview", args=[drawing.pk])
    return JsonResponse(
        {
            "problems": [],
            "lines": grid_lines(reader, new.all_rows(sheet)),
            "notices": reading.notices,
            "changes": [{"kind": change.kind, "text": str(change)} for change in changes],
            "settings": settings,
            "texts": dict(reading.texts),
            "preview": address,
            **_found(reading),
        }
    )


@login_required
@require_POST
def headings(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    """Reads the form's text `columns` for its grids. Its mistakes are for the check to name."""
    version_or_404(request, variant_id, number)
    try:
        sheets = read_columns(COLUMNS.checked(request.POST.get("text", "")))
    except Refused:
        sheets = {}
    return JsonResponse({"sheets": {name: [*map(asdict, sheets[name])] for name in sheets}})


def _choices(request: HttpRequest, field: str, kind: type[T]) -> dict[str, T]:
    try:
        adapter = TypeAdapter(dict[str, kind])  # type: ignore[valid-type]
        choices = adapter.validate_json(request.POST.get(field, "{}"))
    except ValidationError:
        raise Refused(f"The choice of {field} is not readable. Choose the file again.") from None
    if len(choices) > MAX_COLUMNS:
        raise Refused(f"Over the limit of {MAX_COLUMNS} {field}.")
    return choices


def _files(request: HttpRequest, sheet: Sheet, kept: str) -> list[tuple[str, bytes]]:
    if "again" in request.POST:
        rows = sheet.read(request.POST.get("rows", "").encode()).all_rows
        keys, *lines = sheet.lines(rows, order := order_in(kept, sheet))
        # The choice to leave a column out must last too.
        unused = [key for key in order if key not in keys]
        return [("", delimited([[*keys, *unused], *lines], ",").encode())]
    if not (files := request.FILES.getlist("file")):
        raise Refused("Choose a file.")
    return [(file.name or "", file.read(MAX_WORKBOOK_BYTES + 1)) for file in files]


def _found(reading: ListReading | ListRefused) -> dict[str, Any]:
    return {
        "columns": [asdict(column) for column in reading.columns],
        "tabs": [asdict(tab) for tab in reading.tabs],
        "roles": {role: {"words": ROLES[role], "single": role in SINGLE} for role in ROLES},
    }


def _changed_settings(before: Ruleset, after: Ruleset) -> dict[str, str]:
    was = dict(before.settings)
    return {name: as_text(value) for name, value in after.settings if value != was[name]}


def _under_typed_rules(request: HttpRequest, ruleset: Ruleset) -> Ruleset:
    """Returns a ruleset with the sheets that the form's rules declare. New rules get empty ones."""
    if (rules := request.POST.get(f"text-{RULES}")) is None:
        return ruleset
    if (game := ruleset.game_after({RULES: rules})) is ruleset.game:
        return ruleset
    return Ruleset(game, check_settings(game, {}), {sheet.name: () for sheet in game.sheets})


def _as_typed(request: HttpRequest, ruleset: Ruleset) -> Ruleset:
    """Returns the ruleset with each setting of the form that is a valid text."""
    for name, value in ruleset.settings:
        if isinstance(value, str) and (typed := request.POST.get(f"set-{name}", value)) != value:
            with suppress(Refused):
                values = ruleset.settings.model_dump() | {name: typed}
                ruleset = replace(ruleset, settings=check_settings(ruleset.game, values))
    return ruleset
