from typing import Literal

from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from tables import seating
from tables.links import invitation_link
from tables.models import Table, TableQuerySet
from variants.accounts import signed_in
from variants.api import Reference, version_named

router = Router(tags=["tables"])


class NewTable(Schema):
    variant: Reference
    seats: list[str] = Field(max_length=100, description='"human" or a bot, for each seat')
    start: Literal["full", "host"] = "full"
    pace: float = Field(0, ge=0, le=seating.MAX_PACE, description="Seconds before a bot moves")


class OpenTable(Schema):
    code: str
    url: str


class Guest(Schema):
    name: str = Field(max_length=200)
    key: str | None = Field(None, max_length=200, description="A secret that makes a retry safe")


class Seated(Schema):
    seat: int
    token: str


def _table(tables: TableQuerySet, code: str) -> Table:
    if table := tables.with_code(code).first():
        return table
    raise HttpError(404, "There is no such table.")


@router.post("/tables", response=OpenTable)
def open_table(request: HttpRequest, body: NewTable) -> OpenTable:
    host = signed_in(request)
    version = version_named(host, body.variant)
    table = seating.open_table(host, version, body.seats, body.start == "full", body.pace)
    return OpenTable(code=table.code, url=invitation_link(request, table))


@router.post("/tables/{code}/join", response=Seated, auth=None)
def join(request: HttpRequest, code: str, body: Guest) -> Seated:
    seat, token = seating.join(_table(Table.objects.all(), code), body.name, body.key)
    return Seated(seat=seat.number, token=token)


@router.post("/tables/{code}/start", response=OpenTable)
def start(request: HttpRequest, code: str) -> OpenTable:
    """Start now, with bots in the free seats."""
    table = _table(Table.objects.visible_to(signed_in(request)), code)
    seating.start(table)
    return OpenTable(code=table.code, url=invitation_link(request, table))
