"""The routes for a designer's own API tokens."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from rules.fields import Name
from variants.accounts import add_token, signed_in
from variants.api.common import Pagination, found
from variants.models import ApiToken

router = Router(tags=["tokens"])


class TokenEntry(Schema):
    id: int
    name: str
    created: datetime


class TokenName(Schema):
    name: Name


class NewToken(Schema):
    id: int
    token: str = Field(description="It is shown only this once")


@router.get("/tokens", response=list[TokenEntry])
@paginate(Pagination)
def list_tokens(request: HttpRequest) -> QuerySet[ApiToken]:
    return signed_in(request).api_tokens.order_by("-pk")


@router.post("/tokens", response=NewToken)
def create_token(request: HttpRequest, body: TokenName) -> NewToken:
    row, token = add_token(signed_in(request), body.name)
    return NewToken(id=row.pk, token=token)


@router.delete("/tokens/{int:token_id}", response={204: None})
def revoke_token(request: HttpRequest, token_id: int) -> Status[None]:
    found(signed_in(request).api_tokens.all(), pk=token_id).delete()
    return Status(204, None)
