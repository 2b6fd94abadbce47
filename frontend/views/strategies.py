"""A variant's strategies: their list, and their editor."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from frontend.downloads import streamed
from frontend.views.lookups import version_or_404
from frontend.views.variants import desk_context
from rules.bots.strategies.lists import MAX_PARTS, NOT_OFFERED, OFFERED, SIGNS, read_list
from rules.bots.strategies.naming import PREFIX
from rules.bots.strategies.rows import Row, Rows
from rules.bots.table import BOT_NAMES
from rules.drafts import strategy_trials
from rules.drafts.lanes import TRIALS
from rules.problems import Refused
from variants import strategies
from variants.accounts import signed_in
from variants.drafting import in_child
from variants.models import Strategy, Version


def _newest(request: HttpRequest, variant_id: int) -> Version:
    version = version_or_404(request, variant_id, None)
    if not (version.game and version.game.has_bots):
        raise Http404
    return version


def _named(request: HttpRequest, version: Version, name: str) -> Strategy:
    if strategy := strategies.by_name(version.variant, signed_in(request)).get(name):
        return strategy
    raise Http404


@login_required
def index(request: HttpRequest, variant_id: int) -> HttpResponse:
    version, designer = _newest(request, variant_id), signed_in(request)
    assert version.game
    context = {
        "strategies": strategies.by_name(version.variant, designer).values(),
        "shipped": [PREFIX + name for name in version.game.strategies],
        "in_team": version.variant.is_edited_by(designer),
    }
    return render(request, "strategies.html", desk_context(request, version) | context)


@login_required
def edit(request: HttpRequest, variant_id: int, name: str = "") -> HttpResponse:
    version = _newest(request, variant_id)
    strategy = _named(request, version, name) if name else None
    rows = (
        Rows.of(read_list(strategy.text)) if strategy else Rows(rows=[Row(kind="prefer", words="")])
    )
    start = rows.model_dump() | {
        "seen": strategy.text if strategy else "",
        "signs": SIGNS,
        "offers": [OFFERED, NOT_OFFERED],
        "mostConditions": MAX_PARTS,
    }
    context = {"name": name, "start": start, "bots": BOT_NAMES, "cookie": settings.CSRF_COOKIE_NAME}
    return render(request, "strategy.html", desk_context(request, version) | context)


def _answer(request: HttpRequest, version: Version) -> dict[str, Any]:
    posted, action = request.POST, request.POST.get("action")
    if action == "names":
        return dict(in_child(request, TRIALS, "", strategy_trials.names, version.data))
    text = Rows.posted(posted["rows"]).text() if "rows" in posted else posted.get("text", "")
    if action == "text":
        return {"text": text}
    if action == "rows":
        return Rows.of(read_list(text)).model_dump()
    if action == "save":
        # A browser sends each line break as two characters.
        name, seen = posted.get("name", ""), posted.get("seen", "").replace("\r\n", "\n")
        saved = strategies.save(version.variant, signed_in(request), name, text, seen)
        return {"name": saved.name, "seen": saved.text, "url": saved.get_absolute_url()}
    strategies.checked(text, version.ruleset)
    return dict(in_child(request, TRIALS, "", strategy_trials.tried, version.data, text))


@login_required
@require_POST
def ask(request: HttpRequest, variant_id: int) -> JsonResponse:
    """Does what the editor asks, without a new page, so that a refusal loses nothing typed."""
    try:
        return JsonResponse({"problems": []} | _answer(request, _newest(request, variant_id)))
    except Refused as error:
        seen = {"seen": error.there.text} if isinstance(error, strategies.Overwrites) else {}
        return JsonResponse({"problems": list(map(asdict, error.problems)), **seen})


@login_required
def download(request: HttpRequest, variant_id: int, name: str) -> HttpResponseBase:
    strategy = _named(request, _newest(request, variant_id), name)
    return streamed(iter([strategy.text]), f"{strategy.name}.strategy", "text/plain")


@login_required
@require_POST
def delete(request: HttpRequest, variant_id: int, name: str) -> HttpResponse:
    _named(request, _newest(request, variant_id), name).delete()
    messages.success(request, f"Deleted {name}. Simulations that used it keep their copy.")
    return redirect(reverse("strategies", args=[variant_id]))
