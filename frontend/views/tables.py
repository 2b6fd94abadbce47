from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from frontend.faces import sample_faces
from frontend.views.lookups import table_or_404, version_or_404
from frontend.views.variants import version_page
from rules.game import Game
from rules.problems import Refused
from tables import seating
from tables.forms import FeedbackForm, TableForm
from tables.links import invitation_link, only_local
from tables.models import Feedback, Seat, Status, Table
from tables.sockets import SEAT_COOKIE
from variants.accounts import signed_in
from variants.tokens import new_token

COOKIE_SECONDS = 365 * 24 * 3600


def _socket_path(table: Table) -> str:
    return f"/ws/tables/{table.code}/"


def _cookie_paths(table: Table) -> tuple[str, str]:
    """A seat's cookie goes to its own table only, however many tables a browser has sat at."""
    return table.get_absolute_url(), _socket_path(table)


def _set_seat_cookie(response: HttpResponse, table: Table, token: str, seconds: int) -> None:
    for path in _cookie_paths(table):
        # Django keeps one cookie a name, so each is filed under its path and then renamed.
        response.set_cookie(
            f"{SEAT_COOKIE}{len(path)}",
            token,
            max_age=seconds,
            path=path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        response.cookies[f"{SEAT_COOKIE}{len(path)}"].set(SEAT_COOKIE, token, token)


def _seated(table: Table, token: str) -> HttpResponse:
    response = redirect(table)
    _set_seat_cookie(response, table, token, COOKIE_SECONDS)
    return response


def _own_seat(request: HttpRequest, table: Table) -> Seat | None:
    return seating.seat_with(table, request.COOKIES.get(SEAT_COOKIE))


def _hosts(request: HttpRequest, table: Table) -> bool:
    if not request.user.is_authenticated:
        return False
    return Table.objects.visible_to(signed_in(request)).filter(pk=table.pk).exists()


def _page(request: HttpRequest, table: Table, **extra: Any) -> HttpResponse:
    seat, link = _own_seat(request, table), invitation_link(request, table)
    try:
        ruleset = table.version.ruleset
        game = ruleset.game
        board, summary, rulebook = game.board, game.summary, game.rulebook(ruleset)
    except Refused:
        board, summary, rulebook = Game.board, "", []
    waiting = table.status == Status.WAITING
    context = {
        "table": table,
        "seat": seat,
        "hosts": _hosts(request, table),
        "link": link,
        "link_is_local": only_local(link),
        "summary": summary,
        "art": sample_faces(table.version, table.get_absolute_url()) if waiting else [],
        "rulebook": rulebook,
        # Sent back with the name, so that a double click takes one seat.
        "join_key": new_token(),
        "max_name_length": seating.MAX_NAME_LENGTH,
        "feedback_form": FeedbackForm(label_suffix=""),
        "gave_feedback": seat is not None and Feedback.objects.filter(seat=seat).exists(),
        "client": {
            "socket": _socket_path(table),
            "board": static(board),
            "faces": reverse("table-faces", args=[table.code]),
            "pace": table.pace,
        },
    }
    response = render(request, "table.html", context | extra)
    if seat is None and SEAT_COOKIE in request.COOKIES:
        # The socket refuses a token that no seat has; without it, this browser can watch.
        _set_seat_cookie(response, table, "", 0)
    return response


@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    return _page(request, table) if code == table.code else redirect(table)


@login_required
@require_POST
def open_table(request: HttpRequest, variant_id: int, number: int) -> HttpResponse:
    version, host = version_or_404(request, variant_id, number), signed_in(request)
    try:
        form = TableForm(version.ruleset, request.POST)
    except Refused:
        return redirect(version)
    if not form.is_valid():
        return version_page(request, version, form)
    table = seating.open_table(host, version, form.seats(), pace=form.cleaned_data["pace"])
    if not form.cleaned_data["sit"]:
        return redirect(table)
    return _seated(table, seating.join(table, host.username[: seating.MAX_NAME_LENGTH])[1])


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    table, name = table_or_404(code), request.POST.get("name", "")
    if _own_seat(request, table):
        return redirect(table)
    try:
        return _seated(table, seating.join(table, name, request.POST.get("key"))[1])
    except Refused as error:
        return _page(request, table, join_error=str(error), typed_name=name)


@require_POST
def start(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    if not _hosts(request, table):
        raise Http404
    seating.start(table)
    return redirect(table)


@require_POST
def feedback(request: HttpRequest, code: str) -> HttpResponse:
    table = table_or_404(code)
    seat = _own_seat(request, table)
    if seat is None or table.status == Status.WAITING:
        raise Http404
    form = FeedbackForm(request.POST, label_suffix="")
    if not form.is_valid():
        return _page(request, table, feedback_form=form)
    Feedback.objects.update_or_create(seat=seat, version=table.version, defaults=form.cleaned_data)
    return redirect(table)
