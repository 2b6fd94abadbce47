"""The routes for games, variants and versions."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.db import transaction
from django.db.models import Max, QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import AfterValidator, ConfigDict

from rules.carrying import carrying_notices
from rules.drawing.printed import undrawable
from rules.drawing.templates.text import TEMPLATES
from rules.fields import PRINTED, Name
from rules.game import Game
from rules.loading.registry import games
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset, sheet_named
from rules.sheets.columns import COLUMNS, with_order
from rules.sheets.lists.reading import is_card_list
from rules.texts import RULES
from rules.versions.changes import difference
from rules.versions.formats import downgraded, upgraded
from variants import sharing, versions
from variants.accounts import signed_in
from variants.api.common import Id, Note, Pagination, Reference, found, version_named
from variants.importing import edited
from variants.models import Variant, Version, Visibility

router = Router(tags=["variants"])


class GameOut(Schema):
    slug: str
    name: str
    players: list[int]
    presets: list[str]
    settings: dict[str, Any] = Field(description="A JSON schema")
    sheets: dict[str, dict[str, Any]] = Field(description="A JSON schema for the rows of each")
    texts: dict[str, dict[str, Any]] = Field(description="A JSON schema for each")


class VariantOut(Schema):
    id: int
    name: str
    game: str
    owner: str | None = Field(None, alias="owner.username", description="null for a preset")
    co_designers: list[str]
    visibility: Visibility
    archived: bool
    newest: int = Field(alias="last", description="The number of its newest version")
    created: datetime

    @staticmethod
    def resolve_co_designers(variant: Variant) -> list[str]:
        return sorted(designer.username for designer in variant.co_designers.all())


class VersionEntry(Schema):
    id: int
    variant_id: int
    number: int
    note: str
    parent_id: int | None
    author: str | None = Field(None, alias="author.username")
    created: datetime


class VersionOut(VersionEntry):
    data: dict[str, Any] = Field(description="Its game, settings and sheets, as in a variant file")
    texts: dict[str, str] = Field(description="Each of its texts, by name")
    notices: list[str] = []

    @staticmethod
    def resolve_data(version: Version) -> dict[str, Any]:
        """Holds each text only once, so that a program may edit the data and import it."""
        return dict(downgraded(version.data))

    @staticmethod
    def resolve_texts(version: Version) -> dict[str, str]:
        return dict(upgraded(version.data).get("texts", {}))


class Changes(Schema):
    model_config = ConfigDict(extra="forbid")

    settings: dict[str, Any] = Field({}, description="Only those that change")
    sheets: dict[str, list[dict[str, Any]]] = Field({}, description="Each replaces a whole sheet")
    texts: dict[str, str] = Field({}, description="Each replaces a whole text")
    rules: str | None = Field(None, description="Replaces the text `rules`")
    templates: str | None = Field(None, description="Replaces the text `templates`")
    note: Note = ""

    def applied_to(self, base: Ruleset) -> Ruleset:
        texts = dict(self.texts)
        for name, text in {RULES: self.rules, TEMPLATES.name: self.templates}.items():
            if text is not None and texts.setdefault(name, text) != text:
                raise Refused(Problem(f"It is given twice, as `{name}` and in `texts`.", text=name))
        game = base.game_after(texts)
        sheets = {}
        for name, rows in self.sheets.items():
            reading = (sheet := sheet_named(game, name)).from_records(rows)
            sheets[name] = reading.all_rows
            if is_card_list(game, sheet):
                kept = COLUMNS.checked(texts.get(COLUMNS.name, base.text(COLUMNS)))
                texts[COLUMNS.name] = with_order(kept, sheet, base.sheets.get(name, ()), reading)
        return edited(base, self.settings, sheets, texts)


def _one_line(name: str) -> str:
    if not (name := " ".join(name.split())):
        raise ValueError("is empty")
    return name


VariantName = Annotated[Name, AfterValidator(_one_line)]


class NewVariant(Changes):
    name: VariantName
    base: Reference


class NewVersion(Changes):
    base: Id | None = Field(
        None, description="The id of the version that you changed. Later changes are joined in"
    )
    freeze: bool = Field(False, description="Turn what is generated into rows of its sheet")


class VariantChange(Schema):
    name: VariantName | None = None
    visibility: Visibility | None = None
    archived: bool | None = None
    co_designers: list[str] | None = Field(None, max_length=100, description="All of them, by name")


class LineOut(Schema):
    kind: Literal["removed", "added"]
    number: int = Field(description="From 1: in the old text if removed, in the new one if added")
    text: str


class TextDifference(Schema):
    name: str
    lines: list[LineOut]


class Difference(Schema):
    settings: list[dict[str, str]]
    rows: list[dict[str, Any]]
    texts: list[TextDifference] | None = Field(
        None, description="Only for a game that has texts", exclude_if=lambda texts: texts is None
    )


def with_notices(version: Version, notices: list[str]) -> Version:
    ruleset = version.ruleset
    vars(version)["notices"] = notices + undrawable(ruleset) + ruleset.game.remarks(ruleset)
    return version


def _variants(request: HttpRequest) -> QuerySet[Variant]:
    visible = Variant.objects.visible_to(signed_in(request)).annotate(last=Max("versions__number"))
    return visible.select_related("owner").prefetch_related("co_designers")


def visible_version(request: HttpRequest, version_id: int) -> Version:
    return found(Version.objects.visible_to(signed_in(request)), pk=version_id)


def _managed(request: HttpRequest, variant_id: int) -> Variant:
    variant = found(_variants(request), pk=variant_id)
    if not variant.is_managed_by(signed_in(request)):
        raise versions.NotAllowed("Only its owner can do this.")
    return variant


def _settings_schema(game: Game) -> dict[str, Any]:
    schema = game.settings.model_json_schema()
    for slot in game.texts:
        if slot.also_setting:
            schema["properties"][slot.name] = slot.schema() | PRINTED
    return schema


@router.get("/games", response=list[GameOut])
def list_games(request: HttpRequest) -> list[GameOut]:
    return [
        GameOut(
            slug=game.slug,
            name=game.name,
            players=list(game.players),
            presets=list(game.presets),
            settings=_settings_schema(game),
            sheets={sheet.name: sheet.row.model_json_schema() for sheet in game.sheets},
            texts={slot.name: slot.schema() for slot in game.texts},
        )
        for game in games().values()
    ]


@router.get("/variants", response=list[VariantOut])
@paginate(Pagination)
def list_variants(
    request: HttpRequest, game: Name | None = None, mine: bool = False, archived: bool = False
) -> QuerySet[Variant]:
    """Newest first. With `mine`, only those that you own or co-design."""
    variants = _variants(request).filter(archived=archived).order_by("-pk")
    if mine:
        variants = variants.filter(pk__in=Variant.objects.worked_on_by(signed_in(request)))
    return variants.filter(game=game) if game else variants


@router.post("/variants", response=VersionOut)
def create_variant(request: HttpRequest, body: NewVariant) -> Version:
    """Forks a preset or a version. The answer is the new variant's first version."""
    owner = signed_in(request)
    base = version_named(owner, body.base)
    ruleset = body.applied_to(base.ruleset)
    version = versions.create_variant(owner, body.name, ruleset, body.note, base)
    return with_notices(version, carrying_notices(base.ruleset, ruleset, body.sheets))


@router.get("/variants/{int:variant_id}", response=VariantOut)
def show_variant(request: HttpRequest, variant_id: int) -> Variant:
    return found(_variants(request), pk=variant_id)


@router.patch("/variants/{int:variant_id}", response=VariantOut)
def change_variant(request: HttpRequest, variant_id: int, body: VariantChange) -> Variant:
    variant = _managed(request, variant_id)
    with transaction.atomic():
        sharing.change(variant, **body.model_dump(exclude_none=True, exclude={"co_designers"}))
        if body.co_designers is not None:
            variant.co_designers.clear()
            for username in body.co_designers:
                sharing.add_co_designer(variant, username)
    return found(_variants(request), pk=variant_id)


@router.delete("/variants/{int:variant_id}", response={204: None})
def delete_variant(request: HttpRequest, variant_id: int) -> Status[None]:
    """Deletes a variant, provided that it has no tables and no simulations."""
    sharing.delete(_managed(request, variant_id))
    return Status(204, None)


@router.get("/variants/{int:variant_id}/versions", response=list[VersionEntry])
@paginate(Pagination)
def list_versions(request: HttpRequest, variant_id: int) -> QuerySet[Version]:
    listed = found(_variants(request), pk=variant_id).versions.select_related("author")
    return listed.defer("data").order_by("-number")


@router.post("/variants/{int:variant_id}/versions", response=VersionOut)
def add_version(request: HttpRequest, variant_id: int, body: NewVersion) -> Version:
    variant = found(_variants(request), pk=variant_id)
    base = variant.newest() if body.base is None else found(variant.versions.all(), pk=body.base)
    ruleset = body.applied_to(base.ruleset)
    ruleset = versions.frozen(ruleset) if body.freeze else ruleset
    saved = versions.save_changes(base, ruleset, signed_in(request), body.note, base.number)
    carried = carrying_notices(base.ruleset, ruleset, body.sheets)
    return with_notices(saved.version, saved.notices + carried)


@router.get("/versions/{int:version_id}", response=VersionOut)
def show_version(request: HttpRequest, version_id: int) -> Version:
    return visible_version(request, version_id)


@router.post("/versions/{int:version_id}/restore", response=VersionOut)
def restore(request: HttpRequest, version_id: int) -> Version:
    """Saves it again, as its variant's newest version."""
    return versions.go_back(visible_version(request, version_id), signed_in(request))


@router.get("/versions/{int:version_id}/diff", response=Difference)
def diff(request: HttpRequest, version_id: int, since: Id) -> dict[str, Any]:
    old, new = (visible_version(request, each) for each in (since, version_id))
    return difference(old.data, new.data)
