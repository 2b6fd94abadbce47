"""What the rules editor asks about a draft. Child processes answer, and nothing is stored."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from cards.jobs import previews
from frontend.views.lookups import posted_id
from rules.bots.table import learns
from rules.drafts import checking, tryout
from rules.drafts.draft import Draft
from rules.drafts.lanes import CARDS, CHECKS, TABLES, TRIALS, Superseded
from rules.loading.registry import games
from rules.problems import Refused
from rules.texts import RULES
from rules.timed_bots import Trained
from rules.written_game import WrittenGame
from variants.accounts import signed_in
from variants.drafting import in_child
from variants.models import Version
from variants.trained_bots import ask_for_training, kept_for

Answer = dict[str, Any]
# By their names, since they import much that a web process does not need, such as SciPy.
_QUICK_GAMES = "simulations.quick_games:play"
_CHECKS = "rules.drafts.probing:checks"


def _about_a_draft(view: Callable[[HttpRequest, Draft], Answer]) -> Callable[..., HttpResponseBase]:
    """Serves whoever may see the version, since they may all make a variant of their own of it."""

    @login_required
    @require_POST
    @wraps(view)
    def serve(request: HttpRequest, variant_id: int, number: int) -> HttpResponseBase:
        visible = Version.objects.visible_to(signed_in(request))
        slugs = visible.filter(variant__pk=variant_id, number=number).values_list("variant__game")
        (slug,) = slugs.first() or ("",)
        if not isinstance(games().get(slug), WrittenGame):
            raise Http404
        try:
            return JsonResponse({"problems": []} | view(request, Draft.posted(slug, request.POST)))
        except Refused as refusal:
            problems = [asdict(problem) for problem in refusal.problems]
            return JsonResponse({"problems": problems, "remarks": [], "form": None, "names": None})
        except Superseded:
            return JsonResponse({"superseded": True})

    return serve


def _page(request: HttpRequest) -> str:
    """Names the browser's tab, whose newer draft takes the place of one that still waits."""
    return f"page {request.POST.get('page', '')[:40]}"


def checked(request: HttpRequest, draft: Draft, page: str = "") -> Answer:
    """Returns a child's check of the draft. Its `data`, if it has any, is safe to read here."""
    answer: Answer = in_child(request, CHECKS, page, checking.check, draft)
    return answer


@_about_a_draft
def check(request: HttpRequest, draft: Draft) -> Answer:
    """Compiles the draft. If it passes, a worker draws the row at `place` of `sheet`."""
    answer = checked(request, draft, _page(request)) | {"preview": None}
    sheet, place = request.POST.get("sheet", ""), posted_id(request, "place")
    if data := answer.pop("data", None):
        playing = [row for row in data["sheets"].get(sheet, ()) if row.get("copies") != 0]
        if place < len(playing):
            drawing = previews.queue(signed_in(request), data, sheet, place)
            answer["preview"] = reverse("preview", args=[drawing.pk])
    return answer


@_about_a_draft
def card(request: HttpRequest, draft: Draft) -> Answer:
    """Has a worker draw a row that takes a template. Any other has to wait for the check."""
    sheet, place = request.POST.get("sheet", ""), posted_id(request, "place")
    if not (
        face := in_child(request, CARDS, _page(request), checking.row_face, draft, sheet, place)
    ):
        return {"preview": None}
    drawing = previews.queue_face(signed_in(request), face, sheet)
    return {"preview": reverse("preview", args=[drawing.pk])}


def _trained(request: HttpRequest, draft: Draft, wanted: tryout.Wanted) -> Trained | None:
    """Returns the saved version's weights, if the bot needs some and the rules are still those.

    They go by names, so they also fit other cards and settings.
    """
    if not learns(wanted.bot):
        return None
    assert request.resolver_match
    address = request.resolver_match.kwargs
    version = Version.objects.get(variant=address["variant_id"], number=address["number"])
    try:
        saved = version.ruleset
    except Refused:
        # The draft may be the mend of that.
        return None
    players = wanted.players or saved.usual_players()
    same = dict(draft.texts).get(RULES, "").split() == saved.texts[RULES].split()
    if not same or players not in saved.player_counts():
        return None
    if kept := kept_for(version, players):
        return Trained(kept.key, kept.weights)
    ask_for_training(version, players, signed_in(request))
    return None


@_about_a_draft
def table(request: HttpRequest, draft: Draft) -> Answer:
    wanted = request.POST.get("table", "{}")
    trained = _trained(request, draft, tryout.wanted_in(wanted))
    answer: Answer = in_child(request, TABLES, _page(request), tryout.table, draft, wanted, trained)
    return answer


@_about_a_draft
def faces(request: HttpRequest, draft: Draft) -> Answer:
    """Has a worker paint the faces that the try-out table shows."""
    answer = checked(request, draft)
    if "data" not in answer:
        return {"problems": answer["problems"]}
    drawing = previews.queue_table(signed_in(request), answer["data"], request.POST.getlist("key"))
    return {"preview": reverse("preview", args=[drawing.pk])}


@_about_a_draft
def games_played(request: HttpRequest, draft: Draft) -> Answer:
    players = posted_id(request, "players")
    answer: Answer = in_child(request, TRIALS, _page(request), _QUICK_GAMES, draft, players)
    return answer


@_about_a_draft
def checks(request: HttpRequest, draft: Draft) -> Answer:
    done = posted_id(request, "done")
    answer: Answer = in_child(request, TRIALS, _page(request), _CHECKS, draft, done)
    return answer
