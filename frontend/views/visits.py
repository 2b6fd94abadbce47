"""How a browser is known at a table: a cookie for its seat, and a list of its tables."""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.actions import seating
from tables.models import OPEN, Player, Table
from tables.sockets import SEAT_COOKIE
from variants.accounts import signed_in

COOKIE_SECONDS = 365 * 24 * 3600
TABLES_REMEMBERED = 50


def socket_path(table: Table) -> str:
    return f"/ws/tables/{table.code}/"


def codes_sat_at(request: HttpRequest) -> list[str]:
    return list(request.session.get("tables", []))


def forget(request: HttpRequest, table: Table) -> None:
    """Removes the table from the list of those at which this browser has a seat."""
    if table.code in (codes := codes_sat_at(request)):
        request.session["tables"] = [code for code in codes if code != table.code]


def seated(request: HttpRequest, table: Table, token: str) -> HttpResponse:
    """Sets the seat's cookie under its table's path, so that a request carries only that one."""
    known = [code for code in codes_sat_at(request) if code != table.code]
    request.session["tables"] = [table.code, *known][:TABLES_REMEMBERED]
    request.session.set_expiry(None if request.user.is_authenticated else COOKIE_SECONDS)
    response = redirect(table)
    for path in (table.get_absolute_url(), socket_path(table)):
        # A response holds one cookie for each name, so each is set under its path and then renamed.
        response.set_cookie(
            f"{SEAT_COOKIE}{len(path)}",
            token,
            max_age=COOKIE_SECONDS,
            path=path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        response.cookies[f"{SEAT_COOKIE}{len(path)}"].set(SEAT_COOKIE, token, token)
    return response


def token_of(request: HttpRequest) -> str:
    return request.COOKIES.get(SEAT_COOKIE, "")


def player_at(request: HttpRequest, table: Table) -> Player | None:
    return seating.player_with(table, token_of(request))


def hosts(request: HttpRequest, table: Table) -> bool:
    signed = request.user.is_authenticated
    return signed and Table.objects.visible_to(signed_in(request)).contains(table)


def open_tables(request: HttpRequest) -> QuerySet[Table]:
    own = Q(code__in=codes_sat_at(request))
    if request.user.is_authenticated:
        own |= Q(host=signed_in(request))
    tables = Table.objects.filter(own, status__in=OPEN).select_related("version__variant")
    return tables.defer("version__data").prefetch_related("seats").order_by("-pk")
