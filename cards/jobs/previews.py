"""Has a worker draw one row, or the table, of a form that is not saved yet."""

import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

from cards.models import Preview, PreviewQuerySet
from cards.paint.image_files import ensure_painted
from cards.tasks import draw_preview
from rules.drawing.art import each_shape, illustrated_faces
from rules.drawing.faces import Face, Text
from rules.problems import Refused
from rules.rulesets import Ruleset, from_data, sheet_named
from rules.sheets.sheet import face_key, row_keys
from variants.importing import edited
from variants.leases import lease_end
from variants.models import Designer

logger = logging.getLogger(__name__)

FIRST_CARDS = 5
# The `place` of a list's preview, which has no sheet.
_LIST = 9


class ListEdit(NamedTuple):
    """What using an uploaded list would change in a version. None of it is checked yet."""

    sheet: str
    records: list[dict[str, Any]]
    settings: dict[str, str]
    texts: dict[str, str]
    uploads: list[str]


def queue(owner: Designer, data: dict[str, Any], sheet: str, place: int) -> Preview:
    """Queues a row's preview in place of the owner's last, so that typing builds up no queue."""
    owner.previews.exclude(sheet="").delete()
    preview = owner.previews.create(data=data, sheet=sheet, place=place)
    preview.send(draw_preview)
    return preview


def queue_table(owner: Designer, data: dict[str, Any], keys: Iterable[str]) -> Preview:
    """Queues the faces with these keys, in place of the owner's last table."""
    owner.previews.filter(sheet="", place=0).delete()
    preview = owner.previews.create(data={"ruleset": data, "keys": sorted(keys)}, place=0)
    preview.send(draw_preview)
    return preview


def queue_list(owner: Designer, base: dict[str, Any], edit: ListEdit) -> Preview:
    """Queues the first cards of an uploaded list, in place of the owner's last."""
    owner.previews.filter(sheet="", place=_LIST).delete()
    preview = owner.previews.create(data={"base": base, "edit": edit._asdict()}, place=_LIST)
    preview.send(draw_preview)
    return preview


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
        if "edit" in preview.data:
            drawn = _first_cards(preview, row)
        else:
            drawn = _row(preview) if preview.sheet else _table(preview, row)
    except Exception as error:
        logger.exception("Preview %s failed.", preview_id)
        drawn = {"warnings": [f"It could not be drawn. {type(error).__name__}: {error}"]}
    row.release(data={}, **drawn)


def _row(preview: Preview) -> dict[str, object]:
    from cards.paint.painting import fingerprint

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
