"""What the API's routes share: who is asking, and which version they mean."""

from typing import Annotated

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BeforeValidator, Field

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


class DesignerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Designer | None:
        return designer_with(token)


def version_named(designer: Designer, reference: str) -> Version:
    if reference.isdecimal():
        return version_with_id(designer, reference)
    return preset_version(*split_reference(reference))
