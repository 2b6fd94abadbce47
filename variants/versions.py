"""Saving versions, and finding the one that a request names."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from rules.problems import Refused, quoted
from rules.rulesets import Ruleset, from_new_data
from rules.versions.merging import merged
from rules.vetting import Busy
from rules.written_game import WrittenGame
from variants.models import Designer, Variant, Version

MAX_NAME = 80
MAX_CLASHES_SHOWN = 10


class NotAllowed(Refused):
    pass


def _locked(variant: Variant, author: Designer | None) -> Variant:
    """Locks the variant's row, so that two saves get different numbers, and checks the author."""
    locked = Variant.objects.select_for_update().get(pk=variant.pk)
    if author and not locked.is_edited_by(author):
        raise NotAllowed("Only its owner and co-designers change a variant. Make your own from it.")
    if locked.archived:
        raise Refused("This variant is archived. Its owner can bring it back.")
    return locked


@transaction.atomic
def add_version(
    variant: Variant,
    ruleset: Ruleset,
    author: Designer | None,
    note: str = "",
    parent: Version | None = None,
) -> Version:
    _locked(variant, author)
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
    # False if the version was there already.
    is_new: bool = True


def _joined(start: Version, newest: Version, ruleset: Ruleset) -> tuple[Ruleset | None, list[str]]:
    """Merges the changes from `start` to `newest` into the ruleset, and words notices on that.

    The merged ruleset is None if it cannot be played.
    """
    since = f"{newest.author} had saved version {newest.number} since version {start.number}"
    data, clashes = merged(start.data, newest.data, ruleset.to_data(), ruleset.game)
    try:
        both = from_new_data(data, ruleset.game)
        # Two changes that each keep to the game's limits may exceed them together.
        if (excesses := both.game.excesses(both)) and not ruleset.game.excesses(ruleset):
            raise Refused(*excesses)
    except Busy:
        raise
    except Refused as error:
        return None, [
            f"{since}. Those changes stay in that version and are not in this one, since "
            f"the two together cannot be played. {error.problems[0]}"
        ]
    if not clashes:
        return both, [f"{since}. This version has those changes too."]
    more = "; and more" * (len(clashes) > MAX_CLASHES_SHOWN)
    return both, [
        f"{since}. This version has those changes too, except where they clash with yours.",
        f"Where they clash: {'; '.join(clashes[:MAX_CLASHES_SHOWN])}{more}.",
    ]


def _next_version(
    base: Version, ruleset: Ruleset, seen: int, newest: Version
) -> tuple[Ruleset, Version, list[str]]:
    """Returns the ruleset, parent and notices of the version that a save adds after `newest`."""
    start = base.variant.versions.filter(number=seen, number__lt=newest.number).first()
    both, notices = _joined(start, newest, ruleset) if start else (None, [])
    return (both, newest, notices) if both else (ruleset, base, notices)


def _rehearse(base: Version, ruleset: Ruleset, seen: int) -> None:
    """Has merged rules vetted and compiled before the save's lock, which stops all of SQLite.

    Both are remembered, so the save itself only repeats them if yet another comes between.
    """
    if isinstance(ruleset.game, WrittenGame):
        _next_version(base, ruleset, seen, base.variant.newest())


def save_changes(base: Version, ruleset: Ruleset, author: Designer, note: str, seen: int) -> Saved:
    """Saves a version, merged with any saved after `seen`, the newest when the author began."""
    _rehearse(base, ruleset, seen)
    with transaction.atomic():
        variant = _locked(base.variant, author)
        ruleset, parent, notices = _next_version(base, ruleset, seen, variant.newest())
        return Saved(add_version(variant, ruleset, author, note, parent), notices)


def save_once(
    base: Version, ruleset: Ruleset, author: Designer, note: str, seen: int, for_note: bool = False
) -> Saved:
    """As save_changes, but a second click, or a save that changes nothing, makes no version.

    With `for_note`, a new note is reason enough for one.
    """
    _rehearse(base, ruleset, seen)
    return _save_once(base, ruleset, author, note, seen, for_note)


@transaction.atomic
def _save_once(
    base: Version, ruleset: Ruleset, author: Designer, note: str, seen: int, for_note: bool
) -> Saved:
    variant = _locked(base.variant, author)
    newest = variant.newest()
    if newest.number > seen and (newest.author_id, newest.note) == (author.pk, note):
        before = variant.versions.filter(number__lt=newest.number).order_by("number").last()
        first_time, _, notices = _next_version(base, ruleset, seen, before or newest)
        if _holds(newest, first_time):
            return Saved(newest, notices)
    ruleset, parent, notices = _next_version(base, ruleset, seen, newest)
    if _holds(newest, ruleset) and not (for_note and note not in ("", newest.note)):
        return Saved(newest, [], is_new=False)
    return Saved(add_version(variant, ruleset, author, note, parent), notices)


def _holds(version: Version, ruleset: Ruleset) -> bool:
    """Compares the rulesets. Unlike `Version.stores`, it fills in settings that the game gained."""
    try:
        return version.ruleset.to_data() == ruleset.to_data()
    except Refused:
        return False


@transaction.atomic
def fork_once(
    base: Version | None, ruleset: Ruleset, owner: Designer, note: str, name: str
) -> Saved:
    """Creates a variant. A repeated request returns the same one, while it has one version."""
    Designer.objects.select_for_update().only("pk").get(pk=owner.pk)
    unused = owner.variants.filter(name=name, archived=False).exclude(versions__number__gt=1)
    for earlier in Version.objects.filter(variant__in=unused, parent=base, note=note):
        if _holds(earlier, ruleset):
            return Saved(earlier, [])
    return Saved(create_variant(owner, name, ruleset, note, base), [])


def save_step(base: Version, ruleset: Ruleset, designer: Designer, note: str, label: str) -> Saved:
    """Saves a change that one button makes to any version, such as pinning a layout.

    Later versions' changes are joined in. Someone who cannot change the variant gets their own,
    with the label after its name.
    """
    if _holds(base, ruleset):
        return Saved(base, [], is_new=False)
    if base.variant.is_edited_by(designer) and not base.variant.archived:
        return save_once(base, ruleset, designer, note, base.number)
    name = f"{str(base.variant)[: MAX_NAME - len(label) - 2]}, {label}"
    return fork_once(base, ruleset, designer, note, name)


def go_back(version: Version, author: Designer) -> Version:
    """Saves an old version's ruleset again as the newest version. Nothing is deleted."""
    note, newest = f"Back to version {version.number}.", version.variant.newest()
    return add_version(version.variant, version.ruleset, author, note, newest)


@transaction.atomic
def go_back_once(version: Version, author: Designer) -> Saved:
    if _holds(newest := _locked(version.variant, author).newest(), version.ruleset):
        return Saved(newest, [], is_new=False)
    return Saved(go_back(version, author), [])


def freezable(ruleset: Ruleset) -> list[str]:
    """Names the sheets that are empty because the game generates their rows."""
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
