"""What the API's routes share: who is asking, and which version they mean."""

from typing import Annotated, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import Schema
from ninja.errors import HttpError
from ninja.pagination import LimitOffsetPagination
from ninja.security import HttpBearer
from pydantic import AfterValidator, BeforeValidator, Field

from rules.fields import plain_text
from rules.rulesets import split_reference
from variants.accounts import designer_with
from variants.models import Designer, Version
from variants.presets import preset_version
from variants.versions import version_with_id

Reference = Annotated[
    str,
    Field(max_length=200, description="game, game:preset, or a version's id"),
    BeforeValidator(
        lambda value: str(value) if type(value) is int else value, json_schema_input_type=str | int
    ),
]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Note = Annotated[str, Field(max_length=500), AfterValidator(plain_text)]
M = TypeVar("M", bound=Model)


class Pagination(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(50, ge=1, le=200)
        offset: int = Field(0, ge=0, le=10**9)


def found(rows: QuerySet[M], **lookup: object) -> M:
    """Gets one row, or answers 404, as it also does for a row that the user may not see."""
    if row := rows.filter(**lookup).first():
        return row
    raise HttpError(404, f"You have no such {rows.model._meta.verbose_name}.")


class DesignerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Designer | None:
        return designer_with(token)


def version_named(designer: Designer, reference: str) -> Version:
    if reference.isdecimal():
        return version_with_id(designer, reference)
    return preset_version(*split_reference(reference))
