"""The page New game: the starters, and the designer's variants that can be given rules."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.gallery import gallery
from frontend.shelves import shelves
from frontend.views.beginnings import the_workshop
from variants.accounts import signed_in
from variants.models import Variant

SHOWN = 6


@login_required
def show(request: HttpRequest) -> HttpResponse:
    workshop, every = the_workshop(), shelves(for_designer=True)
    own = (
        Variant.objects.worked_on_by(signed_in(request))
        .filter(game__in=workshop.converts, archived=False)
        .select_related("owner")
        .annotate(last=Max("versions__number"), saved=Max("versions__created"))
        .order_by("-saved", "-pk")
    )
    starters = next((shelf for shelf in every if shelf.game.slug == workshop.slug), None)
    context = {
        **(gallery(starters) if starters else {}),
        "own": Paginator(own, SHOWN).get_page(request.GET.get("own")),
        "without_rules": next((s for s in every if s.game.slug in workshop.converts), None),
    }
    return render(request, "new_game.html", context)
