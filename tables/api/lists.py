"""The routes that read tables, feedback and notes.

They join the router of tables.api.play, since one path's methods must share a router.
"""

from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import Field, Query, Schema
from ninja.pagination import paginate

from tables.api.play import router
from tables.models import Feedback, Note, Status, Table
from tables.review import notes
from variants.accounts import signed_in
from variants.api.common import Id, Pagination, found

__all__ = ["router"]

M = TypeVar("M", bound=Model)


class Of(Schema):
    variant: Id | None = Field(None, description="Only of the variant with this id")
    version: Id | None = Field(None, description="Only of the version with this id")

    def narrowed(self, rows: QuerySet[M]) -> QuerySet[M]:
        wanted = {"version__variant": self.variant, "version": self.version}
        given = {name: value for name, value in wanted.items() if value is not None}
        return rows.filter(**given).order_by("-pk")


class SeatOut(Schema):
    number: int
    name: str

    @staticmethod
    def resolve_name(seat: object) -> str:
        return str(seat)


class TableOut(Schema):
    code: str
    version_id: int
    status: Status
    seats: list[SeatOut]
    turns: int
    had_bots: bool
    had_undo: bool
    trial: bool = Field(description="Played on from a replay, or by one person in several seats")
    result: dict[str, Any] | None
    metrics: dict[str, Any] | None
    created: datetime
    started: datetime | None
    finished: datetime | None


class FeedbackOut(Schema):
    id: int
    table: str = Field(alias="player.table.code")
    version_id: int
    name: str = Field(alias="player.name")
    fun: int | None
    clarity: int | None
    choices: int | None
    length: str
    play_again: bool | None
    first_time: bool | None
    best_moment: str
    one_change: str
    answers: list[list[str]]
    left_early: bool
    created: datetime


class NoteOut(Schema):
    id: int
    table: str = Field(alias="table.code")
    version_id: int
    seq: int
    name: str
    seat: int | None
    kind: str
    text: str
    tags: list[str] = Field(alias="tag_list")
    dealt_with_in_id: int | None
    created: datetime


class NoteChange(Schema):
    tags: list[str] | None = Field(None, max_length=20, description="All of them")
    dealt_with_in_id: Id | None = Field(None, description="A version's id; null opens it again")


def _tables(request: HttpRequest) -> QuerySet[Table]:
    visible = Table.objects.visible_to(signed_in(request))
    return visible.defer("inherited").prefetch_related("seats")


def _notes(request: HttpRequest) -> QuerySet[Note]:
    return Note.objects.visible_to(signed_in(request)).select_related("table")


@router.get("/tables", response=list[TableOut])
@paginate(Pagination)
def list_tables(
    request: HttpRequest, of: Query[Of], status: Status | None = None
) -> QuerySet[Table]:
    tables = of.narrowed(_tables(request))
    return tables.filter(status=status) if status else tables


@router.get("/tables/{code}", response=TableOut)
def show_table(request: HttpRequest, code: str) -> Table:
    return found(_tables(request), pk__in=Table.objects.with_code(code))


@router.get("/feedback", response=list[FeedbackOut], tags=["feedback"])
@paginate(Pagination)
def list_feedback(request: HttpRequest, of: Query[Of]) -> QuerySet[Feedback]:
    """The closing forms."""
    visible = Feedback.objects.visible_to(signed_in(request))
    return of.narrowed(visible.select_related("player__table"))


@router.get("/notes", response=list[NoteOut], tags=["feedback"])
@paginate(Pagination)
def list_notes(request: HttpRequest, of: Query[Of]) -> QuerySet[Note]:
    return of.narrowed(_notes(request))


@router.patch("/notes/{int:note_id}", response=NoteOut, tags=["feedback"])
def change_note(request: HttpRequest, note_id: int, body: NoteChange) -> Note:
    note = found(_notes(request), pk=note_id)
    row, dealt = Note.objects.filter(pk=note.pk), None
    if body.dealt_with_in_id is not None:
        dealt = found(note.version.variant.versions.all(), pk=body.dealt_with_in_id)
    if body.tags is not None:
        tags = notes.tags_in(",".join(body.tags))
        notes.retag(row, tags, [tag for tag in note.tag_list if tag not in tags])
    if "dealt_with_in_id" in body.model_fields_set:
        row.update(dealt_with_in=dealt)
    return found(_notes(request), pk=note_id)
