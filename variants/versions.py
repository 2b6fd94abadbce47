"""Saving versions, and finding the one that a request names."""

from django.db import transaction
from django.db.models import Max

from rules.problems import Refused, quoted
from rules.rulesets import Ruleset
from variants.models import Designer, Variant, Version


@transaction.atomic
def add_version(
    variant: Variant,
    ruleset: Ruleset,
    author: Designer | None,
    note: str = "",
    parent: Version | None = None,
) -> Version:
    # Two saves at once take turns, and each gets a number.
    Variant.objects.select_for_update().get(pk=variant.pk)
    number = (variant.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    return variant.versions.create(
        number=number, data=ruleset.to_data(), author=author, note=note, parent=parent
    )


@transaction.atomic
def create_variant(
    owner: Designer, name: str, ruleset: Ruleset, note: str = "", parent: Version | None = None
) -> Version:
    variant = Variant.objects.create(owner=owner, name=name, game=ruleset.game.slug)
    return add_version(variant, ruleset, owner, note, parent)


def version_with_id(designer: Designer, reference: str) -> Version:
    visible = Version.objects.visible_to(designer)
    if len(reference) > 18 or not (version := visible.filter(pk=int(reference)).first()):
        raise Refused(f"You have no version with the id {quoted(reference)}.")
    return version
