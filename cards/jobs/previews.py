"""Has a worker draw the face of one row of a form that is not saved yet."""

import logging

from cards.models import Preview
from cards.paint.image_files import ensure_painted, recorded_warnings
from cards.tasks import draw_preview
from rules.drawing.art import each_shape, illustrated_faces
from rules.drawing.faces import Face, Text
from rules.rulesets import Ruleset, from_data
from rules.sheets.sheet import face_key, row_keys
from variants.models import Designer

logger = logging.getLogger(__name__)


def queue(owner: Designer, ruleset: Ruleset, sheet: str, place: int, name: str = "") -> Preview:
    """Queues a preview in place of the owner's last, so that quick typing builds up no queue.

    The editor's table shows all boards at once, so each board has a preview of its own, which stays
    while the board looks the same. `name` is the board's fingerprint, if the caller has it.
    """
    from cards.paint.painting import fingerprint

    boards = [each.name for each in ruleset.game.sheets if each.fit]
    replaced = owner.previews.exclude(sheet__in=boards)
    if sheet in boards:
        replaced = owner.previews.filter(sheet=sheet, place=place)
        if not name and (face := face_of(ruleset, sheet, place)):
            name = fingerprint(face)
        same = replaced.defer("data").filter(fingerprint=name).first() if name else None
        # A finished one's image may have been cleared away since.
        if same and (same.lease_until or recorded_warnings(name) is not None):
            return same
    replaced.delete()
    data = ruleset.to_data()
    preview = owner.previews.create(data=data, sheet=sheet, place=place, fingerprint=name)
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
    from cards.paint.painting import fingerprint

    row = Preview.objects.filter(pk=preview_id)
    if not row.take() or not (preview := row.first()):
        return
    name, warnings = "", []
    try:
        if face := face_of(from_data(preview.data), preview.sheet, preview.place):
            name = fingerprint(face)
            warnings = ensure_painted(face, name)
    except Exception as error:
        logger.exception("Preview %s failed.", preview_id)
        name, warnings = "", [f"It could not be drawn. {type(error).__name__}: {error}"]
    row.release(fingerprint=name, warnings=warnings, data={})


def recover() -> None:
    """Nobody still waits for these."""
    for preview in Preview.objects.expired().only("pk"):
        preview.delete()
