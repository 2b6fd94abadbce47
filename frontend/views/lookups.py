"""Finds what a URL names, and answers 404 for whatever the user may not see."""

import json
from functools import lru_cache

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from rules.game import Game
from rules.loading.registry import games
from rules.rulesets import Ruleset, from_data
from tables.models import Table
from variants.accounts import signed_in
from variants.models import Variant, Version


def version_or_404(request: HttpRequest, variant_id: int, number: int | None) -> Version:
    versions = Version.objects.visible_to(signed_in(request)).select_related("rendering")
    if number is not None:
        versions = versions.filter(number=number)
    if version := versions.filter(variant__pk=variant_id).order_by("number").last():
        return version
    raise Http404


@lru_cache(4)
def _read(data: str, game: Game | None) -> Ruleset:
    return from_data(json.loads(data), game)


def starting_ruleset(version: Version) -> Ruleset:
    """Returns the ruleset that a form starts from, without reading its rows again at every key."""
    return _read(json.dumps(version.data), games().get(version.variant.game))


def editable_or_404(request: HttpRequest, variant_id: int, number: int | None) -> Version:
    version = version_or_404(request, variant_id, number)
    if not version.variant.is_edited_by(signed_in(request)):
        raise Http404
    return version


def managed_or_404(request: HttpRequest, variant_id: int) -> Variant:
    variant = version_or_404(request, variant_id, None).variant
    if not variant.is_managed_by(signed_in(request)):
        raise Http404
    return variant


def table_or_404(code: str) -> Table:
    """Finds a table. Anyone who knows its code may see it."""
    return get_object_or_404(Table.objects.with_code(code))


def posted_id(request: HttpRequest, name: str) -> int:
    """Reads an id from the request. Returns 0, which no row has, if it is not a valid id."""
    text = request.POST.get(name) or request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else 0
