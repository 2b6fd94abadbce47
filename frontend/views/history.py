"""A variant's versions: their list, their differences, and the steps that start from one."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from frontend.reports.text_changes import shown_texts
from frontend.reports.version_diff import comparable, what_differs, worded_changes
from frontend.views.lookups import editable_or_404, posted_id, version_or_404
from frontend.views.saves import announce
from frontend.views.variants import desk_context
from rules.problems import Refused
from rules.versions.changes import sheet_changes
from simulations.jobs import queue
from simulations.models import Job
from variants import versions
from variants.accounts import signed_in
from variants.models import Version
from variants.versions import Saved

PAGE = 20
CHANGES_SHOWN = 4
LINES_SHOWN = 12


@login_required
def show(request: HttpRequest, variant_id: int) -> HttpResponse:
    newest = version_or_404(request, variant_id, None)
    listed = newest.variant.versions.select_related("author").order_by("-number")
    page = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    visible = Version.objects.visible_to(signed_in(request))
    parents = visible.in_bulk([each.parent_id for each in page if each.parent_id])
    entries = []
    for version in page:
        changes: list[object] = []
        texts = []
        if parent := parents.get(version.parent_id):
            settings, changed_texts = worded_changes(parent, version)
            whole, rows = sheet_changes(parent.data, version.data)
            changes += [*settings, *whole, *rows]
            texts = shown_texts(changed_texts, version.game, LINES_SHOWN)
        shown, more = changes[:CHANGES_SHOWN], max(0, len(changes) - CHANGES_SHOWN)
        entries.append(
            {"version": version, "parent": parent, "changes": shown, "more": more, "texts": texts}
        )
    context = desk_context(request, newest) | {"page": page, "entries": entries}
    return render(request, "history.html", context)


@login_required
def diff(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    new, designer = version_or_404(request, variant_id, number), signed_in(request)
    alike = Version.objects.visible_to(designer).filter(variant__game=new.variant.game)
    if "since" in request.GET:
        old = get_object_or_404(alike, pk=posted_id(request, "since"))
    else:
        old = alike.filter(pk=new.parent_id or 0).first() or new
    if number != (other := posted_id(request, "to") or number):
        target = version_or_404(request, variant_id, other)
        return redirect(f"{target.get_absolute_url()}diff/?since={old.pk}")
    context = desk_context(request, new) | {
        "differs": what_differs(old, new, shown=None),
        "choices": comparable(designer, new),
        "numbers": new.variant.versions.order_by("-number").values_list("number", flat=True),
        "drawing": old.rendering.pending or new.rendering.pending,
    }
    return render(request, "diff.html", context)


def _step(request: HttpRequest, base: Version, step: Callable[[], Saved | Job]) -> HttpResponse:
    try:
        made = step()
    except Refused as error:
        messages.error(request, str(error))
        return redirect(base)
    if isinstance(made, Job):
        return redirect(made)
    announce(request, made)
    return redirect(made.version)


@login_required
@require_POST
def go_back(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    base = editable_or_404(request, variant_id, number)
    return _step(request, base, lambda: versions.go_back_once(base, signed_in(request)))


@login_required
@require_POST
def freeze(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    """Saves the generated rows in a new version, or a new variant if this one is not theirs."""
    base, designer = version_or_404(request, variant_id, number), signed_in(request)

    def step() -> Saved:
        ruleset = versions.frozen(base.ruleset)
        note = f"The {' and '.join(versions.freezable(base.ruleset))} as rows, to edit by hand."
        saved = versions.save_step(base, ruleset, designer, note, "frozen")
        if saved.notices:
            saved.notices.append(f"The frozen rows are those that version {base.number} generates.")
        return saved

    return _step(request, base, step)


@login_required
@require_POST
def quick_simulation(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version, designer = version_or_404(request, variant_id, number), signed_in(request)
    if not (
        parent := Version.objects.visible_to(designer).filter(pk=version.parent_id or 0).first()
    ):
        raise Http404

    def step() -> Job:
        counts = {*parent.ruleset.player_counts()} & {*version.ruleset.player_counts()}
        usual = version.ruleset.game.usual_players
        players = min(sorted(counts), key=lambda count: abs(count - usual), default=None)
        return queue.submit_quick(designer, [parent, version], players)

    return _step(request, version, step)
