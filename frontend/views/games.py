"""A game's page, and the one click that seats a designer or a visitor among bots."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from frontend import visitors
from frontend.gallery import gallery
from frontend.rulebooks import rulebook_context, rulebook_picture
from frontend.shelves import Shelf, shelves
from frontend.views.beginnings import the_workshop
from frontend.views.visits import seated
from rules.bots.table import LEVELS, USUAL_BOT
from rules.problems import Refused
from tables.actions import seating
from tables.forms import PACES
from tables.models.people import HUMAN
from variants.accounts import signed_in

VISITORS_NAME = "Guest"


class PlayForm(forms.Form):
    """Chooses the preset, players and bots. An empty field takes the game's usual value."""

    preset = forms.ChoiceField(required=False)
    players = forms.TypedChoiceField(coerce=int, label="Seats", required=False)
    level = forms.ChoiceField(label="The bots' level", required=False)

    def __init__(self, shelf: Shelf, for_designer: bool, data: Any = None) -> None:
        game = shelf.game
        initial = {"players": game.usual_players, "level": USUAL_BOT}
        super().__init__(data, label_suffix="", initial=initial)
        self.presets = {each.variant.name: each for each in shelf.presets}
        # Visitors do not get the strongest bot: it would take up the designers' pool of processes.
        levels = list(LEVELS.items())[: None if for_designer else -1]
        # Each preset of a written game may be for other numbers of players, or have no bots.
        played = [each.game or game for each in shelf.presets]
        spans = [each.players for each in played]
        counts = sorted({count for low, high in spans for count in range(low, high + 1)})
        offered: dict[str, list[tuple[Any, Any]]] = {
            "preset": [(name, name) for name in self.presets],
            "players": [(count, count) for count in counts],
            "level": levels if any(each.has_bots for each in played) and counts[-1] > 1 else [],
        }
        for name, choices in offered.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
            if len(choices) < 2:
                field.widget = forms.HiddenInput()
                self.initial.pop(name, None)


def _shelf(request: HttpRequest, slug: str) -> Shelf:
    for shelf in shelves(request.user.is_authenticated):
        if shelf.game.slug == slug:
            return shelf
    raise Http404


def show(request: HttpRequest, slug: str) -> HttpResponse:
    if slug == the_workshop().slug and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    shelf, for_designer = _shelf(request, slug), request.user.is_authenticated
    if shelf.has_starters:
        return render(request, "starters.html", {"shelf": shelf, **gallery(shelf)})
    context = {
        "shelf": shelf,
        "form": PlayForm(shelf, for_designer),
        "may_play": for_designer or (shelf.game.has_bots and visitors.may_play()),
        **rulebook_context(shelf.standard.ruleset, request.path),
    }
    return render(request, "game.html", context)


def picture(request: HttpRequest, slug: str, picture: str) -> HttpResponse:
    return rulebook_picture(_shelf(request, slug).standard.ruleset, picture)


@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    shelf, for_designer = _shelf(request, slug), request.user.is_authenticated
    form = PlayForm(shelf, for_designer, request.POST)
    try:
        if not form.is_valid():
            raise Refused(*(f"{form[name].label}: {each[0]}" for name, each in form.errors.items()))
        chosen = form.cleaned_data
        version = form.presets.get(chosen["preset"], shelf.standard)
        game = version.ruleset.game
        if not for_designer:
            game.require_bots()
        other = (chosen["level"] or USUAL_BOT) if game.has_bots else HUMAN
        seats = [HUMAN] + [other] * ((chosen["players"] or version.ruleset.usual_players()) - 1)
        host = signed_in(request) if for_designer else visitors.account()
        visitors.admit(request, host)
        table = seating.open_table(host, version, seats, pace=PACES[0][0])
    except Refused as error:
        messages.warning(request, str(error))
        return redirect("game", slug)
    name = host.username[: seating.MAX_NAME_LENGTH] if for_designer else VISITORS_NAME
    return seated(request, table, seating.join(table, name)[1])
