"""The replay viewer. It shows tables' games, example turns, and any other list of frames."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from frontend import visitors
from frontend.views.lookups import posted_id, table_or_404, version_or_404
from frontend.views.tables import rules_of
from frontend.views.visits import hosts, player_at, seated
from rules.engine.state import REFEREE, SPECTATOR
from rules.problems import Refused
from tables.actions import rematches, seating
from tables.models import OVER, Table
from tables.models.people import HUMAN
from tables.review import replays
from tables.review.example_turn import example_turn
from variants.accounts import signed_in
from variants.models import Version
from variants.streams import streamed

_WORDS = {REFEREE: "all", SPECTATOR: "spectator"}


def chosen_viewer(request: HttpRequest, allowed: Sequence[int]) -> int:
    """Returns the viewer that the `seat` parameter names, or the first allowed one."""
    wanted = request.GET.get("seat") or request.POST.get("seat")
    return next((each for each in allowed if _WORDS.get(each, str(each)) == wanted), allowed[0])


def first_entry(request: HttpRequest) -> int:
    return posted_id(request, "from") or 1


def viewer_choices(viewers: Sequence[int], names: Sequence[str]) -> list[tuple[str, str]]:
    labels = {REFEREE: "Everything", SPECTATOR: "A spectator"} | dict(enumerate(names))
    return [(_WORDS.get(each, str(each)), labels[each]) for each in viewers]


def replay_page(
    request: HttpRequest, version: Version, faces: str, data: str, page: str = "", **context: Any
) -> HttpResponse:
    """Renders the replay viewer, which fetches its frames from the URL `data`.

    `data?seat=&from=` must answer {"viewer", "seats", "frames", "events", "last", "result"}: some
    frames from that entry on, and in `last` the number of the game's last entry. The context needs
    `title` and `back`, and may have `viewers` from `viewer_choices`. `page` is as in `rules_of`.
    """
    rules = rules_of(version, page)
    client = {"board": rules["board"], "faces": faces, "data": data}
    named = {"game": version.variant.title}
    return render(request, "replay.html", rules | named | context | {"client": client})


def _viewers(request: HttpRequest, table: Table) -> list[int]:
    return replays.viewers_for(table, player_at(request, table))


def _may_play_on(request: HttpRequest, table: Table) -> bool:
    return table.status in OVER and (hosts(request, table) or bool(player_at(request, table)))


def show(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    return replay_page(
        request,
        table.version,
        reverse("table-faces", args=[table.code]),
        reverse("replay-data", args=[table.code]),
        table.get_absolute_url(),
        title=f"Replay of table {table}",
        game=table.title,
        back=table.get_absolute_url(),
        viewers=viewer_choices(_viewers(request, table), table.players_by_seat()),
        table=table,
        may_play_on=_may_play_on(request, table),
        notes=table.notes.order_by("seq", "pk") if hosts(request, table) else [],
    )


@gzip_page
def data(request: HttpRequest, code: str) -> JsonResponse:
    table = table_or_404(code)
    viewer = chosen_viewer(request, _viewers(request, table))
    return JsonResponse(
        {
            "viewer": viewer,
            "seats": [{"name": str(seat), "bot": seat.bot or None} for seat in table.seats.all()],
            "earlier_names": table.earlier_names(),
            **replays.part_for(table, viewer, first_entry(request)),
            "result": table.result,
        }
    )


def log(request: HttpRequest, code: str) -> HttpResponseBase:
    table = table_or_404(code)
    viewer = REFEREE if table.status in OVER else _viewers(request, table)[0]
    headers = {"Content-Disposition": f'attachment; filename="{table}.json"'}
    return streamed(replays.log_file(table, viewer), "application/json", headers)


@require_POST
def play_on(request: HttpRequest, code: str) -> HttpResponse:
    table, at, others = table_or_404(code), request.POST.get("at", ""), request.POST.get("others")
    if not _may_play_on(request, table):
        raise Http404
    player = player_at(request, table)
    name = player.name if player else signed_in(request).username[: seating.MAX_NAME_LENGTH]
    own = chosen_viewer(request, range(table.size))
    kind = seating.stand_in(table) if others == "bots" else HUMAN
    seats = [HUMAN if number == own else kind for number in range(table.size)]
    try:
        visitors.admit(request, table.host)
        seq = int(at) if at.isdecimal() and len(at) < 10 else 0
        fork = rematches.play_on(table, seq, seats, by_host=hosts(request, table))
    except Refused as error:
        messages.warning(request, str(error))
        return redirect("replay", table.code)
    wanted = range(table.size) if others == "me" else [own]
    return seated(request, fork, seating.join(fork, name, wanted=wanted)[1])


def _example(
    request: HttpRequest, version: Version, players: int | None, page: str
) -> HttpResponse:
    if "data" not in request.GET:
        data = f"{request.path}?data"
        return replay_page(
            request, version, f"{page}faces/", data, page, title="An example turn", back=page
        )
    try:
        return JsonResponse(
            example_turn(version.ruleset, players or version.ruleset.usual_players())
        )
    except Refused:
        raise Http404 from None


def table_example(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    return _example(request, table.version, table.size, table.get_absolute_url())


@login_required
def version_example(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version = version_or_404(request, variant_id, number)
    return _example(request, version, None, version.get_absolute_url())
