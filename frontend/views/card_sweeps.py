"""Helps a designer to sweep one cell of a card: from the balance study, and in the form."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from frontend.reports import balance_links
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset
from simulations.cell_names import card_names, hint, meant
from simulations.jobs import queue
from simulations.models import Job, Status
from simulations.play.named_cards import cards_of
from simulations.studies import Options
from simulations.studies.balance import Balance
from simulations.studies.cell_ranges import suggestions
from simulations.studies.cells import records
from simulations.studies.sweeps import Sweep
from variants.accounts import signed_in
from variants.models import Version

# The names that the browser offers while one is typed. Any other is found too.
MOST_OFFERED = 500
MAX_VARY = 2000
# Neighbouring values differ less than cards do, so a sweep plays more games than its study.
MORE_GAMES = 2


def card_finder(ruleset: Ruleset, typed: str) -> dict[str, Any]:
    """Builds the context of parts/card_finder.html. It lists the cells of the typed card."""
    sheets = {sheet: card_names(records(ruleset, sheet)) for sheet in ruleset.sheets}
    names = list(dict.fromkeys(name for each in sheets.values() for name in each))
    context: dict[str, Any] = {"names": names[:MOST_OFFERED], "typed": (typed := typed[:200])}
    if not typed.strip():
        return context
    try:
        if not (card := meant(typed, names)):
            raise Refused(f"No row is named {quoted(typed)}. {hint(typed, names)}")
    except Refused as error:
        return context | {"error": str(error)}
    own = (sheet for sheet, each in sheets.items() if card in each)
    cells = [each for sheet in own for each in suggestions(ruleset, sheet, card)]
    found = cards_of(ruleset).get(card)
    return context | {"card": card, "cells": cells, "strength": found and found.metric().name}


@login_required
@require_POST
def sweep(request: HttpRequest, job_id: int) -> HttpResponse:
    """Sweeps a cell with the bots, players and seed of the balance study that offered it."""
    designer = signed_in(request)
    studies = Job.objects.visible_to(designer).filter(study=Balance.kind, status=Status.DONE)
    job = get_object_or_404(studies, pk=job_id)
    version = job.parts.all()[0].version
    if not Version.objects.visible_to(designer).contains(version):
        raise Http404
    vary = request.POST.get("vary", "")[:MAX_VARY]
    for card in job.result["components"]:
        if card["name"] == request.POST.get("card"):
            vary = next((each.vary for each in balance_links.sweeps(job, card)), "")
    try:
        play = job.players, MORE_GAMES * job.games, job.bots, job.seed
        options = Options(vary=[vary] * bool(vary))
        return redirect(queue.submit(designer, [version], *play, Sweep.kind, options, once=True))
    except Refused as error:
        messages.warning(request, str(error))
        return redirect(job)
