"""Saving versions, and finding the one that a request names."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from rules.merging import merged
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset, from_data
from variants.models import Designer, Variant, Version

MAX_CLASHES_SHOWN = 10


class NotAllowed(Refused):
    pass


@transaction.atomic
def add_version(
    variant: Variant,
    ruleset: Ruleset,
    author: Designer | None,
    note: str = "",
    parent: Version | None = None,
) -> Version:
    # Two saves at once take turns, and each gets a number.
    locked = Variant.objects.select_for_update().get(pk=variant.pk)
    if author and not locked.is_edited_by(author):
        raise NotAllowed("Only its owner and co-designers change a variant. Make your own from it.")
    if locked.archived:
        raise Refused("This variant is archived. Its owner can bring it back.")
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


@dataclass(frozen=True)
class Saved:
    version: Version
    notices: list[str]


@transaction.atomic
def save_changes(base: Version, ruleset: Ruleset, author: Designer, note: str, seen: int) -> Saved:
    """Joins in whatever was saved after version number `seen`, the newest when the work began."""
    variant = Variant.objects.select_for_update().get(pk=base.variant_id)
    newest, notices = variant.newest(), []
    if start := variant.versions.filter(number=seen).exclude(pk=newest.pk).first():
        meanwhile = f"{newest.author} saved version {newest.number} while you were editing"
        data, clashes = merged(start.data, newest.data, ruleset.to_data())
        try:
            ruleset, base = from_data(data, ruleset.game), newest
        except Refused as error:
            notices = [
                f"{meanwhile}. Their changes stay in that version and are not in this one, since "
                f"the two together cannot be played. {error.problems[0]}"
            ]
        else:
            notices = [f"{meanwhile}. This version has the changes of you both."]
            if clashes:
                more = "; and more" * (len(clashes) > MAX_CLASHES_SHOWN)
                notices.append(f"Where they clash: {'; '.join(clashes[:MAX_CLASHES_SHOWN])}{more}.")
    return Saved(add_version(variant, ruleset, author, note, base), notices)


def go_back(version: Version, author: Designer) -> Version:
    """History only grows: the old rules become the newest version."""
    note, newest = f"Back to version {version.number}.", version.variant.newest()
    return add_version(version.variant, version.ruleset, author, note, newest)


def freezable(ruleset: Ruleset) -> list[str]:
    """The sheets that are empty because the game generates their rows."""
    return [name for name in ruleset.game.generated_sheets(ruleset) if not ruleset.sheets.get(name)]


def frozen(ruleset: Ruleset) -> Ruleset:
    if not freezable(ruleset):
        raise Refused("Nothing in this version is generated, so there is nothing to freeze.")
    generated = ruleset.game.generated_sheets(ruleset).items()
    return ruleset.changed(sheets={name: ruleset.all_rows(name, rows) for name, rows in generated})


def version_with_id(designer: Designer, reference: str) -> Version:
    visible = Version.objects.visible_to(designer)
    if len(reference) > 18 or not (version := visible.filter(pk=int(reference)).first()):
        raise Refused(f"You have no version with the id {quoted(reference)}.")
    return version
