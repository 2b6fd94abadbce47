"""The API routes that open, join, start and host a table, and download its log."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponseBase
from ninja import Body, Field, Router, Schema
from ninja.errors import HttpError
from pydantic import AfterValidator, RootModel

from rules.fields import plain_text
from tables.actions import seating
from tables.actions.host import (
    MAX_GOAL,
    MAX_PACE,
    MAX_QUESTIONS,
    HostAction,
    Question,
    TurnSeconds,
    VoiceUrl,
    voice_link,
)
from tables.links import invitation_link
from tables.log.lookups import table_with
from tables.models import Table, TableQuerySet
from tables.review import replays
from variants.accounts import signed_in
from variants.api.common import Reference, version_named
from variants.streams import streamed

router = Router(tags=["tables"])

_NO_TABLE = "There is no such table."


class NewTable(Schema):
    variant: Reference
    seats: list[str] = Field(max_length=100, description='"human" or a bot, for each seat')
    start: Literal["full", "host"] = "full"
    pace: float = Field(0, ge=0, le=MAX_PACE, description="Seconds before a bot moves")
    turn_seconds: TurnSeconds = 0
    goal: Annotated[str, Field(max_length=MAX_GOAL), AfterValidator(plain_text)] = ""
    questions: list[Question] = Field([], max_length=MAX_QUESTIONS)
    voice_url: VoiceUrl = ""


class OpenTable(Schema):
    code: str
    url: str


class Guest(Schema):
    name: str = Field(max_length=200)
    key: str | None = Field(None, max_length=200, description="A secret that makes a retry safe")
    all_seats: bool = Field(False, description="Take every free seat")


class Seated(Schema):
    seat: int
    token: str


def _table(tables: TableQuerySet, code: str) -> Table:
    if table := tables.with_code(code).first():
        return table
    raise HttpError(404, _NO_TABLE)


@router.post("/tables", response=OpenTable)
def open_table(request: HttpRequest, body: NewTable) -> OpenTable:
    voice_link(body.voice_url)
    host = signed_in(request)
    version = version_named(host, body.variant)
    fields = body.model_dump(exclude={"variant", "seats", "start"})
    table = seating.open_table(
        host, version, body.seats, starts_when_full=body.start == "full", **fields
    )
    return OpenTable(code=table.code, url=invitation_link(request, table))


@router.post("/tables/{code}/join", response=Seated, auth=None)
def join(request: HttpRequest, code: str, body: Guest) -> Seated:
    try:
        table = table_with(code)
    except Table.DoesNotExist:
        raise HttpError(404, _NO_TABLE) from None
    wanted = range(table.size) if body.all_seats else None
    seat, token = seating.join(table, body.name, body.key, wanted)
    return Seated(seat=seat.number, token=token)


@router.post("/tables/{code}/start", response=OpenTable)
def start(request: HttpRequest, code: str) -> OpenTable:
    """Start now, with bots in the free seats."""
    table = _table(Table.objects.visible_to(signed_in(request)), code)
    seating.start(table)
    return OpenTable(code=table.code, url=invitation_link(request, table))


class HostRequest(RootModel[HostAction]):
    pass


@router.post("/tables/{code}/host", response=OpenTable)
def host(request: HttpRequest, code: str, body: Body[HostRequest]) -> OpenTable:
    table = _table(Table.objects.visible_to(signed_in(request)), code)
    body.root.apply(table)
    return OpenTable(code=table.code, url=invitation_link(request, table))


@router.get("/tables/{code}/log", response=dict[str, Any])
def log(request: HttpRequest, code: str) -> HttpResponseBase:
    """Everything once the game is over, and until then what a spectator sees."""
    table = _table(Table.objects.visible_to(signed_in(request)), code)
    return streamed(
        replays.log_file(table, replays.viewers_for(table, None)[0]), "application/json"
    )
