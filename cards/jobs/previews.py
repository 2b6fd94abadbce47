"""Has a worker draw a row, the table or the card editor's faces, of a form that is not saved."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction

from cards.models import Preview, PreviewQuerySet
from cards.paint.image_files import ensure_painted
from cards.paint.screen_images import Scale, image_name, paint_for_screen, warnings_of
from cards.tasks import draw_preview
from rules.drawing.art import each_shape
from rules.drawing.face_data import write_face
from rules.drawing.faces import Face, Text
from rules.drawing.printed import illustrated_faces
from rules.problems import Refused
from rules.rulesets import Ruleset, from_data, sheet_named
from rules.sheets.sheet import face_key, row_keys
from variants.importing import edited
from variants.leases import lease_end
from variants.models import Designer

logger = logging.getLogger(__name__)

FIRST_CARDS = 5
# Of faces as JSON in one order. A usual card has 4,000, and the fullest a hundred times as many.
_MOST_CHARACTERS = 200_000
# Each stands in place of a sheet's name, which has no space in it.
_KINDS = _TABLE, _LIST, _DESIGN = "", "the list", "the design"


class ListEdit(NamedTuple):
    """What using an uploaded list would change in a version. None of it is checked yet."""

    sheet: str
    records: list[dict[str, Any]]
    settings: dict[str, str]
    texts: dict[str, str]
    uploads: list[str]


@dataclass(frozen=True)
class Order:
    """The images that are painted already, their warnings, and the preview that gets the rest."""

    ready: dict[str, str]
    warnings: list[str]
    preview: Preview | None
    # Whether some faces may have been left for another order.
    more: bool


def _send(owner: Designer, data: dict[str, Any], sheet: str, place: int = 0) -> Preview:
    """Queues a preview in place of the owner's last of its kind, so that no queue builds up."""
    with transaction.atomic():
        every = owner.previews.all()
        (every.filter(sheet=sheet) if sheet in _KINDS else every.exclude(sheet__in=_KINDS)).delete()
        preview = owner.previews.create(data=data, sheet=sheet, place=place)
    preview.send(draw_preview)
    return preview


def queue(owner: Designer, data: dict[str, Any], sheet: str, place: int) -> Preview:
    """Queues a row's preview. The worker reads all the data, and then looks for the row's face."""
    return _send(owner, data, sheet, place)


def queue_face(owner: Designer, face: str, sheet: str) -> Preview:
    """Queues a row's preview, given its face as JSON. That is as quick in a deck of any size."""
    return _send(owner, {"face": face}, sheet)


def queue_table(owner: Designer, data: dict[str, Any], keys: Iterable[str]) -> Preview:
    """Queues the table's faces with these keys."""
    return _send(owner, {"ruleset": data, "keys": sorted(keys)}, _TABLE)


def queue_faces(owner: Designer, faces: Iterable[tuple[str, Face]], large: str) -> Order:
    """Queues those of the card editor's faces that are new, in order. All but one are small."""
    ready, warnings, wanted = {}, list[str](), []
    room = _MOST_CHARACTERS
    for key, face in faces:
        scale: Scale = "large" if key == large else "small"
        name = image_name(written := write_face(face), scale)
        if (found := warnings_of(name)) is None:
            wanted.append((key, written, name, scale))
            room -= len(written)
        else:
            ready[key], warnings = name, warnings + found * _tells(key)
        if room < 0:
            break
    preview = _send(owner, {"faces": wanted}, _DESIGN) if wanted else None
    return Order(ready, warnings, preview, more=room < 0)


def _tells(key: str) -> bool:
    """A look that is only on offer has no warnings for the designer."""
    return not key.startswith("look ")


def queue_list(owner: Designer, base: dict[str, Any], edit: ListEdit) -> Preview:
    """Queues the first cards of an uploaded list."""
    return _send(owner, {"base": base, "edit": edit._asdict()}, _LIST)


def face_of(ruleset: Ruleset, sheet: str, place: int) -> Face | None:
    """Returns the row's own face, or else the first face that names the row, such as a board."""
    rows = ruleset.sheets[sheet]
    key = face_key(sheet, row_keys(row.name for row in rows)[place])
    name, naming = rows[place].name.casefold(), None
    for face in illustrated_faces(ruleset):
        if face.key == key:
            return face
        texts = (shape.text for shape in each_shape(face.shapes) if isinstance(shape, Text))
        if naming is None and any(name in text.casefold() for text in (face.title, *texts)):
            naming = face
    return naming


def draw(preview_id: int) -> None:
    row = Preview.objects.filter(pk=preview_id)
    if not row.take() or not (preview := row.first()):
        return
    try:
        kinds = {_TABLE: _table, _LIST: _first_cards, _DESIGN: _design}
        drawn = kinds.get(preview.sheet, _row)(preview, row)
    except Exception as error:
        logger.exception("Preview %s failed.", preview_id)
        drawn = {"warnings": [f"It could not be drawn. {type(error).__name__}: {error}"]}
    row.release(data={}, **drawn)


def draw_waiting() -> None:
    """Draws a preview that no process has taken yet, for one that would otherwise stand idle."""
    waiting = Preview.objects.filter(running=False, lease_until__isnull=False).exclude(sheet=_TABLE)
    if preview_id := waiting.values_list("pk", flat=True).first():
        draw(preview_id)


def _design(preview: Preview, row: PreviewQuerySet) -> dict[str, object]:
    faces, warnings = {}, []
    for key, face, name, scale in preview.data["faces"]:
        warnings += paint_for_screen(face, name, scale) * _tells(key)
        faces[key] = name
        # The row is gone if the designer has edited on.
        if not row.update(faces=faces, data={}, lease_until=lease_end()):
            break
    return {"warnings": warnings}


def _row(preview: Preview, row: PreviewQuerySet) -> dict[str, object]:
    from cards.paint.painting import fingerprint

    if written := preview.data.get("face"):
        name = image_name(written, "large")
        return {"fingerprint": name, "warnings": paint_for_screen(written, name, "large")}
    if not (face := face_of(from_data(preview.data), preview.sheet, preview.place)):
        return {}
    name = fingerprint(face)
    return {"fingerprint": name, "warnings": ensure_painted(face, name)}


def _table(preview: Preview, row: PreviewQuerySet) -> dict[str, object]:
    from cards.paint.painting import fingerprint

    faces = {}
    for face in illustrated_faces(from_data(preview.data["ruleset"])):
        if face.key in preview.data["keys"]:
            faces[face.key] = fingerprint(face)
            ensure_painted(face, faces[face.key])
            # A board takes seconds, so each image is shown at once. The row is gone if the
            # designer has typed on.
            if not row.update(faces=faces, lease_until=lease_end()):
                break
    return {"faces": faces}


def _first_cards(preview: Preview, row: PreviewQuerySet) -> dict[str, object]:
    """Draws a card of each deck, and then the first others."""
    from cards.paint.painting import fingerprint

    base, edit = from_data(preview.data["base"]), ListEdit(**preview.data["edit"])
    try:
        sheet = sheet_named(base.game_after(edit.texts), edit.sheet)
        rows = {sheet.name: sheet.from_records(edit.records).all_rows}
        ruleset = edited(base, edit.settings, rows, edit.texts, edit.uploads)
    except Refused as error:
        return {"warnings": [f"With these rows the form will have a problem. {error.problems[0]}"]}
    decks = [getattr(each, "deck", "") for each in ruleset.sheets[sheet.name]]
    places = dict.fromkeys([*map(decks.index, dict.fromkeys(decks)), *range(len(decks))])
    faces: dict[str, str] = {}
    warnings: list[str] = []
    for place in sorted([*places][:FIRST_CARDS]):
        if face := face_of(ruleset, sheet.name, place):
            # PostgreSQL does not keep the order of keys.
            faces[f"{len(faces)} {face.title}"] = name = fingerprint(face)
            warnings += ensure_painted(face, name)
            if not row.update(faces=faces, lease_until=lease_end()):
                break
    return {"faces": faces, "warnings": [*dict.fromkeys(warnings)]}


def recover() -> None:
    """Nobody still waits for these."""
    for preview in Preview.objects.expired().only("pk"):
        preview.delete()
