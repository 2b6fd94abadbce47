from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from cards.jobs.layouts import has_layouts
from cards.jobs.renderings import draw_again
from frontend.faces import faces_of
from frontend.first_steps import first_steps
from frontend.reports.version_diff import what_differs
from frontend.reports.written_rules import written_rules
from frontend.rulebooks import rulebook_context
from frontend.views.beginnings import converts
from frontend.views.lookups import version_or_404
from rules.drawing.templates.text import TEMPLATES
from rules.loading.registry import games
from rules.problems import Refused
from rules.workshop.editing.form_shape import is_workshop
from simulations.models import Job, Purpose
from tables.forms import TableForm
from tables.models import Feedback, Table
from tables.review.playtests import listed, summary
from variants.accounts import signed_in
from variants.models import Version
from variants.versions import freezable

PAGE = 20
VERSIONS_SHOWN = 8


def _cards(request: HttpRequest, version: Version) -> dict[str, Any]:
    visible = Version.objects.visible_to(signed_in(request))
    parent = visible.filter(pk=version.parent_id or 0).first()
    return {
        "version": version,
        "faces": faces_of(version),
        "differs": parent and what_differs(parent, version),
    }


def desk_context(request: HttpRequest, version: Version) -> dict[str, Any]:
    """Returns the context of the header that all of a variant's pages share."""
    variant, designer = version.variant, signed_in(request)
    edits = variant.is_edited_by(designer)
    return {
        "version": version,
        "newest": variant.versions.aggregate(last=Max("number"))["last"],
        "game_is_here": variant.game in games(),
        "has_bots": variant.game in games() and games()[variant.game].has_bots,
        "may_edit": edits and not variant.archived,
        "may_manage": variant.is_managed_by(designer),
    }


def version_page(
    request: HttpRequest, version: Version, table_form: TableForm | None = None
) -> HttpResponse:
    designer = signed_in(request)
    tables = Table.objects.of(version, seen_by=designer).order_by("-pk")
    feedback = Feedback.objects.of(version, seen_by=designer).order_by("-pk")
    jobs = Job.objects.visible_to(designer).filter(parts__version=version).distinct()
    jobs = jobs.exclude(purpose=Purpose.TABLES)
    versions = version.variant.versions.defer("data")
    context = (
        _cards(request, version)
        | desk_context(request, version)
        | {
            "versions": versions.order_by("-number")[:VERSIONS_SHOWN],
            "tables": Paginator(listed(tables), PAGE).get_page(request.GET.get("tables")),
            "feedback": Paginator(feedback.select_related("player__table"), PAGE).get_page(
                request.GET.get("feedback")
            ),
            "steps": first_steps(request),
            "summary": summary(tables, feedback),
            "jobs": jobs.for_a_list().order_by("-pk")[:PAGE],
        }
    )
    try:
        ruleset = version.ruleset
    except Refused as error:
        context["unplayable"] = error
    else:
        context["freezable"] = freezable(ruleset)
        context |= rulebook_context(ruleset, version.get_absolute_url(), with_notices=True)
        context["written"] = is_workshop(ruleset.game) and written_rules(ruleset)
        context["has_cards"] = TEMPLATES in ruleset.game.texts and any(ruleset.sheets.values())
        context["converts"] = converts(version)
        context["has_layouts"] = has_layouts(ruleset)
        context["why_no_bots"] = ruleset.game.why_no_bots
        context["table_form"] = table_form or TableForm(version, designer)
    return render(request, "version.html", context)


@login_required
def show(request: HttpRequest, variant_id: int, number: int | None = None) -> HttpResponse:
    return version_page(request, version_or_404(request, variant_id, number))


@login_required
def cards(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version = version_or_404(request, variant_id, number)
    if request.method == "POST":
        draw_again(version)
        return redirect(version)
    return render(request, "parts/cards.html", _cards(request, version))
