import io
from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend import visitors
from frontend.faces import sample_faces
from frontend.reports.version_diff import changes_in_short
from frontend.rulebooks import rulebook_context
from frontend.shelves import cover_of
from frontend.views.lookups import table_or_404, version_or_404
from frontend.views.variants import version_page
from frontend.views.visits import forget, hosts, player_at, seated, socket_path, token_of
from rules.bots.table import LEVELS, STAND_IN
from rules.game import Game
from rules.problems import Refused
from tables.actions import chat_and_notes, rematches, seating
from tables.forms import TIMERS, FeedbackForm, TableForm
from tables.links import invitation_link, only_local
from tables.models import Feedback, Player, Status, Table
from tables.sockets import SEAT_COOKIE
from variants.accounts import signed_in
from variants.models import Version
from variants.tokens import new_token

CHANGES_SHOWN = 30
THANKS = "Thank you. The designer has your feedback."
SEAT_UNKNOWN = "This table no longer knows your seat. A backup may have been restored."


def rules_of(version: Version, page: str = "") -> dict[str, Any]:
    """Returns a page's context about a version's game, which may no longer be installed.

    The rulebook's pictures are under `page`, or else under the version's own.
    """
    try:
        ruleset = version.ruleset
    except Refused:
        return {"board": static(Game.board), "summary": ""}
    game = ruleset.game
    return {
        "board": static(game.board),
        "summary": game.summary_of(ruleset),
        "why_no_bots": game.why_no_bots,
        **rulebook_context(ruleset, page or version.get_absolute_url(), game.table_help),
    }


def _changes(table: Table) -> list[str]:
    before, version = table.version.parent, table.version
    if table.blind_test_id or before is None:
        return []
    if not Version.objects.visible_to(table.host).contains(before):
        return []
    # Settings are shown by their labels, since a playtester has never seen their names.
    found = changes_in_short(before, version)
    lines = found[:CHANGES_SHOWN]
    return lines + [f"and {len(found) - CHANGES_SHOWN} more"] * (len(found) > CHANGES_SHOWN)


def _was_in_the_game(player: Player) -> bool:
    """Says whether the player may rate the game: not if they left before it began."""
    lost = player.lost_seat()
    return lost is None or lost.until > 0


def _players_start(table: Table) -> bool:
    return table.host.username == visitors.ACCOUNT or rematches.players_may_start(table)


def _page(request: HttpRequest, table: Table, **extra: Any) -> HttpResponse:
    player, link = player_at(request, table), invitation_link(request, table)
    has_seat = player is not None and player.seats.exists()
    waiting = table.status == Status.WAITING
    rules = rules_of(table.version, table.get_absolute_url())
    is_host = hosts(request, table)
    newest = rematches.newest_for(table) if is_host and not table.blind_test_id else None
    context = rules | {
        "table": table,
        "has_seat": has_seat,
        "lost_seat": player.lost_seat() if player and not has_seat else None,
        "hosts": is_host,
        "may_start": is_host or (waiting and has_seat and _players_start(table)),
        "no_rematch": table.blind_test and table.blind_test.closed and not table.rematch_id,
        "link": link,
        "link_is_local": only_local(link),
        "personal_link": f"{link}seat/{token_of(request)}/" if has_seat else "",
        "art": sample_faces(table.version, table.get_absolute_url()) if waiting else [],
        "cover": cover_of(table.version.variant.game),
        "changes": _changes(table),
        "newest": newest if newest != table.version else None,
        "timers": TIMERS,
        # The join form sends this key back, so that a double click takes only one seat.
        "join_key": new_token(),
        "max_name_length": seating.MAX_NAME_LENGTH,
        "feedback_form": FeedbackForm(table),
        "gave_feedback": player is not None and Feedback.objects.filter(player=player).exists(),
        "client": {
            "socket": socket_path(table),
            "board": rules["board"],
            "faces": reverse("table-faces", args=[table.code]),
            "feedback": reverse("table-feedback", args=[table.code]),
            "host": reverse("api-1:host", args=[table.code]) if is_host else None,
            "levels": {} if rules.get("why_no_bots") else LEVELS,
            # The stand-in was the hard bot at tables that are still open.
            "badges": {STAND_IN: "Hard", **LEVELS},
            "pace": table.pace,
            "rates": player is not None and _was_in_the_game(player),
        },
    }
    response = render(request, "table.html", context | extra)
    if not has_seat:
        forget(request, table)
    if token_of(request) and not has_seat:
        # The socket refuses a token that no seat has; without it, this browser can watch.
        response.delete_cookie(SEAT_COOKIE, socket_path(table), samesite="Lax")
    return response


@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    return _page(request, table) if code == table.code else redirect(table)


def qr_code(link: str) -> HttpResponse:
    picture: Any = io.BytesIO()
    segno.make(link, micro=False).save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_code(invitation_link(request, table_or_404(code)))


@login_required
@require_POST
def open_table(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version, host = version_or_404(request, variant_id, number), signed_in(request)
    try:
        form = TableForm(version, host, request.POST)
    except Refused:
        return redirect(version)
    if not form.is_valid():
        return version_page(request, version, form)
    data, seats = form.cleaned_data, form.seats()
    try:
        if other := data["other"]:
            return redirect(
                rematches.open_blind_test(host, version, other, seats, **form.arrangement())
            )
        table = seating.open_table(host, version, seats, **form.arrangement())
    except Refused as error:
        form.add_error(None, str(error))
        return version_page(request, version, form)
    if not (data["sit"] or data["solo"]):
        return redirect(table)
    name, wanted = host.username[: seating.MAX_NAME_LENGTH], range(table.size)
    _, token = seating.join(table, name, wanted=wanted if data["solo"] else None)
    return seated(request, table, token)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    table, name = table_or_404(code), request.POST.get("name", "")
    if (player := player_at(request, table)) and player.seats.exists():
        return redirect(table)
    try:
        return seated(request, table, seating.join(table, name, request.POST.get("key"))[1])
    except Refused as error:
        return _page(request, table, join_error=str(error), typed_name=name)


@never_cache
def take_seat_here(request: HttpRequest, code: str, token: str) -> HttpResponse:
    """Asks before it gives the seat, so that a chat program's link preview cannot take it."""
    table = table_or_404(code)
    player = seating.player_with(table, token)
    if player is None or not player.seats.exists():
        raise Http404
    if request.method == "POST":
        if token != token_of(request):
            seating.change_device(player)
        return seated(request, table, token)
    return render(request, "take_seat.html", {"table": table, "player": player})


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    if (player := player_at(request, table)) is None:
        raise Http404
    seating.leave(player)
    if not player.seats.exists():
        forget(request, table)
    return redirect("table-feedback", table.code) if table.seq else redirect(table)


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    player = player_at(request, table)
    if not (hosts(request, table) or (player and player.seats.exists() and _players_start(table))):
        raise Http404
    seating.start(table)
    return redirect(table)


def _feedback_form(request: HttpRequest, table: Table, player: Player) -> FeedbackForm:
    given = Feedback.objects.filter(player=player).first()
    return FeedbackForm(table, request.POST if request.method == "POST" else None, given)


def _feedback_page(
    request: HttpRequest, table: Table, player: Player, form: FeedbackForm
) -> HttpResponse:
    context = {"table": table, "feedback_form": form, "lost_seat": player.lost_seat()}
    return render(request, "feedback.html", context)


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    player, is_host = player_at(request, table), hosts(request, table)
    if not (is_host or (player and player.seats.exists())):
        raise Http404
    # The request also carries whatever was typed into the closing form.
    if player and (form := _feedback_form(request, table, player)).is_filled():
        if not form.is_valid():
            return _feedback_page(request, table, player, form)
        chat_and_notes.give_feedback(player, form.answers())
        messages.success(request, THANKS)
    try:
        if table.rematch_id is None:
            visitors.admit(request, table.host)
        table = rematches.rematch(table, newest=is_host and "newest" in request.POST)
        if player and player.seats.exists():
            return seated(request, table, rematches.follow(player, token_of(request), table))
    except Refused as error:
        messages.warning(request, str(error))
    return redirect(table)


@never_cache
def feedback(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    if (player := player_at(request, table)) is None:
        if not token_of(request):
            raise Http404
        messages.warning(request, SEAT_UNKNOWN)
        return redirect(table)
    if not (table.seq and _was_in_the_game(player)):
        return redirect(table)
    if not player.seats.exists():
        forget(request, table)
    form = _feedback_form(request, table, player)
    if not form.is_valid():
        return _feedback_page(request, table, player, form)
    chat_and_notes.give_feedback(player, form.answers())
    if table.status == Status.PLAYING:
        messages.success(request, THANKS)
        return redirect(table)
    return redirect(f"{table.get_absolute_url()}#ending")
