"""The routes for a variant's strategies."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError
from ninja.pagination import paginate

from rules.bots.strategies.naming import name_from
from rules.drafts import strategy_trials
from rules.drafts.lanes import TRIALS
from variants import strategies
from variants.accounts import signed_in
from variants.api.common import Pagination, found
from variants.drafting import in_child
from variants.models import Strategy, Variant, Version

router = Router(tags=["strategies"])
_ONE = "/variants/{int:variant_id}/strategies/{name}"


class StrategyIn(Schema):
    text: str = Field(description="A list of preferences, one a line")


class StrategyOut(Schema):
    name: str
    bot: str = Field(description="Its name among a simulation's bots")
    text: str
    private: bool = Field(description="Whether it is yours alone, and not the variant's team's")
    saved: datetime


class StrategyNames(Schema):
    moves: list[str]
    numbers: list[str]
    columns: list[str]


def _variant(request: HttpRequest, variant_id: int) -> Variant:
    return found(Variant.objects.visible_to(signed_in(request)), pk=variant_id)


@router.get("/variants/{int:variant_id}/strategies", response=list[StrategyOut])
@paginate(Pagination)
def list_strategies(request: HttpRequest, variant_id: int) -> list[Strategy]:
    own = strategies.by_name(_variant(request, variant_id), signed_in(request))
    return sorted(own.values(), key=lambda each: -each.pk)


@router.get(_ONE, response=StrategyOut)
def show_strategy(request: HttpRequest, variant_id: int, name: str) -> Strategy:
    own = strategies.by_name(_variant(request, variant_id), signed_in(request))
    if name_from(name) not in own:
        raise HttpError(404, "You have no such strategy.")
    return own[name_from(name)]


@router.put(_ONE, response=StrategyOut)
def save_strategy(request: HttpRequest, variant_id: int, name: str, body: StrategyIn) -> Strategy:
    return strategies.save(_variant(request, variant_id), signed_in(request), name, body.text)


@router.delete(_ONE, response={204: None})
def delete_strategy(request: HttpRequest, variant_id: int, name: str) -> Status[None]:
    show_strategy(request, variant_id, name).delete()
    return Status(204, None)


@router.get("/versions/{int:version_id}/moves", response=StrategyNames)
def list_moves(request: HttpRequest, version_id: int) -> object:
    """Lists the moves, numbers and columns that a strategy can name, from some random games."""
    version = found(Version.objects.visible_to(signed_in(request)), pk=version_id)
    return in_child(request, TRIALS, "", strategy_trials.names, version.data)
