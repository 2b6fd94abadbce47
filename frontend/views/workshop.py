"""The Workshop: the form for a version of written rules. views/drafts.py checks its drafts."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from frontend.reports.text_changes import shown_cells, shown_texts
from frontend.views.beginnings import Beginning, beginning_or_404, converts
from frontend.views.drafts import checked
from frontend.views.lookups import version_or_404
from frontend.views.saves import announce, save_form
from rules.carrying import carrying_notices, with_looks_carried
from rules.drafts.draft import Draft
from rules.engine.words import capitalized
from rules.fields import as_text
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, from_data, text_named
from rules.sheets.columns import COLUMNS, order_in
from rules.sheets.grids import MAX_BYTES, decode
from rules.texts import RULES, clean_text
from rules.versions.changes import settings_and_texts, sheet_changes
from rules.versions.setting_labels import in_words
from rules.workshop.editing.form_shape import form_shape
from rules.workshop.editing.names import names_in
from rules.workshop.editing.vocabulary import vocabulary
from variants.accounts import signed_in
from variants.finishing import finished, finishing_notices
from variants.forms import SavingForm, card_texts
from variants.importing import illustrated
from variants.models import Version
from variants.versions import MAX_NAME, fork_once

MAX_ROWS_SHOWN = 100


def _fields(ruleset: Ruleset) -> dict[str, str]:
    """Returns a version as the editor would post it. A setting at its default is left out."""
    chosen = ruleset.settings.model_dump(exclude_defaults=True)
    return {
        **{f"text-{slot.name}": ruleset.text(slot) for slot in ruleset.game.texts},
        **{f"set-{name}": as_text(value) for name, value in chosen.items()},
        **{
            f"rows-{s.name}": s.write(
                ruleset.all_rows(s.name), order=order_in(ruleset.text(COLUMNS), s)
            )
            for s in ruleset.game.sheets
        },
    }


def _posted(request: HttpRequest, ruleset: Ruleset) -> dict[str, str]:
    """A field that was not sent at all stays as it is in the version."""
    sent = (name for name in request.POST if name.startswith(("text-", "set-", "rows-")))
    return _fields(ruleset) | {name: request.POST.get(name, "") for name in sent}


def _checked(request: HttpRequest, ruleset: Ruleset) -> dict[str, Any]:
    answer = checked(request, Draft.posted(ruleset.game.slug, _posted(request, ruleset)))
    if answer["problems"]:
        raise Refused(*(Problem(**each) for each in answer["problems"]))
    return answer


def as_saved(request: HttpRequest, base: Ruleset) -> tuple[Ruleset, list[dict[str, Any]]]:
    """Returns the ruleset that saving the posted draft would store, and the remarks on it."""
    answer, uploads = _checked(request, base), SavingForm(request.POST).uploaded()
    ruleset = with_looks_carried(base, from_data(answer["data"]))
    return finished(base, illustrated(ruleset, base, uploads)), answer["remarks"]


def _save(request: HttpRequest, base: Beginning, form: SavingForm, as_new: bool) -> Version:
    if not form.is_valid():
        raise Refused(*(f"{field.label}: {error}" for field in form for error in field.errors))
    ruleset, remarks = as_saved(request, base.ruleset)
    if base.is_converted or base.version.variant.is_preset:
        # A new game has no parent, so no page offers to compare it with what it began from.
        typed = form.cleaned_data
        saved = fork_once(None, ruleset, signed_in(request), typed["note"], typed["name"])
    else:
        saved = save_form(request, base.version, form, ruleset, as_new)
    announce(request, saved)
    # A new game owes nothing to its starter's cards.
    carried = [] if as_new else carrying_notices(base.ruleset, ruleset)
    carried += finishing_notices(base.ruleset, ruleset)
    for notice in (*carried, *(capitalized(str(Problem(**each))) for each in remarks)):
        messages.info(request, notice)
    return saved.version


def _refusal(error: Refused) -> JsonResponse:
    return JsonResponse({"problems": [asdict(problem) for problem in error.problems]})


def _empty_form(base: Beginning, as_new: bool, newest: int) -> SavingForm:
    form = SavingForm(named=as_new, seen=newest)
    if base.is_converted:
        form.initial["name"] = str(base.version.variant)[:MAX_NAME]
        form.initial["note"] = f"Give rules to {base.version}."
    return form


def page(
    request: HttpRequest,
    base: Beginning,
    as_new: bool,
    form: SavingForm | None = None,
    typed: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Shows the Workshop. `typed` are fields, as the editor posts them, that are not saved yet."""
    ruleset, newest = base.ruleset, base.version.variant.newest().number
    before = _fields(ruleset)
    texts = {slot.name: (typed or before).get(f"text-{slot.name}") for slot in ruleset.game.texts}
    context = {
        "base": base.version,
        "beginning": base,
        "host": base.host(),
        "as_new": as_new,
        "newest": newest,
        "form": form or _empty_form(base, as_new, newest),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "texts": texts,
        "card_texts": card_texts(ruleset, typed or {}),
        "slots": {slot.name: slot for slot in ruleset.game.texts},
        "start": {
            "before": before,
            "typed": typed,
            "form": form_shape(ruleset.game),
            "names": names_in(ruleset.texts[RULES]),
            "vocabulary": vocabulary(),
        },
    }
    return render(request, "workshop.html", context)


def edit(request: HttpRequest, base: Beginning, as_new: bool) -> HttpResponse:
    """Shows and saves the form, for views/editing.py, which has checked who asks."""
    if request.method != "POST":
        return page(request, base, as_new)
    scripted = request.headers.get("Accept") == "application/json"
    form = SavingForm(request.POST, named=as_new)
    try:
        version = _save(request, base, form, as_new)
    except Refused as error:
        if scripted:
            return _refusal(error)
        messages.error(request, f"Not saved yet. {error}")
        return page(request, base, as_new, form, _posted(request, base.ruleset))
    if scripted:
        return JsonResponse({"problems": [], "saved": version.get_absolute_url()})
    return redirect(version)


@login_required
def convert(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    """Opens a Free Table version as a draft with rules. Only a save stores anything."""
    version = version_or_404(request, variant_id, number)
    if not converts(version):
        raise Http404
    try:
        base = beginning_or_404(version, signed_in(request))
    except Refused as error:
        if request.headers.get("Accept") == "application/json":
            return _refusal(error)
        messages.error(request, f"The Workshop cannot open this version. {error}")
        return redirect(version)
    return edit(request, base, as_new=True)


def _beginning(request: HttpRequest, variant_id: int, number: int) -> Beginning:
    try:
        return beginning_or_404(version_or_404(request, variant_id, number), signed_in(request))
    except Refused:
        raise Http404 from None


@login_required
@require_POST
def changes(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    """Says how the draft differs from its version. With mistakes, only its texts are compared."""
    base = _beginning(request, variant_id, number)
    ruleset = base.ruleset
    old, fields, broken = ruleset.to_data(), _posted(request, ruleset), False
    try:
        new = _checked(request, ruleset)["data"]
    except Refused:
        slots = ruleset.game.texts
        texts = {s.name: clean_text(fields[f"text-{s.name}"][: 2 * s.limit]) for s in slots}
        new, broken = old | {"texts": texts}, True
    changed_settings, changed_texts = settings_and_texts(old, new)
    whole, rows = sheet_changes(old, new)
    context = {
        "before": "the first draft" if base.is_converted else f"version {number}",
        "broken": broken,
        "texts": shown_texts(changed_texts, ruleset.game)[::-1],
        "cells": shown_cells(rows[:MAX_ROWS_SHOWN]),
        "settings": [(in_words(change.name), change) for change in changed_settings],
        "rows": [*whole, *rows[:MAX_ROWS_SHOWN]],
        "more": len(rows[MAX_ROWS_SHOWN:]),
    }
    return JsonResponse({"html": render_to_string("parts/draft_changes.html", context)})


@login_required
@require_POST
def read_rules(request: HttpRequest, variant_id: int, number: int) -> JsonResponse:
    """Turns an uploaded file into text, as the command line does. The rules are not read."""
    slot = text_named(_beginning(request, variant_id, number).ruleset.game, RULES)
    if not (file := request.FILES.get("file")):
        return _refusal(Refused("Choose a file."))
    try:
        return JsonResponse(
            {"problems": [], "text": slot.checked(decode(file.read(MAX_BYTES + 1)))}
        )
    except Refused as error:
        return _refusal(error)
