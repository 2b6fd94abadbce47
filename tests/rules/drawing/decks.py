"""Small Free Table decks, as the doors make them."""

import csv
import io

from rules.drawing.art import each_shape
from rules.drawing.faces import RichText
from rules.drawing.printed import illustrated_faces
from rules.drawing.templates.following import suited
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.sheets.columns import Column, write_columns
from tests.rules.sheets.lists.uploads import read

ROLES = {"name": "name", "text": "text", "deck": "deck", "art": "art", "icon": "art"}
ROLES |= {"color": "color", "copies": "copies", "back": "back", "notes": "note", "type": "label"}
ROLES |= {"flavor": "text", "rare": "tick"}


def with_list(text, base=None, templates=None, **settings):
    """Returns the version after an upload. A column that ROLES lacks holds numbers."""
    base = base or preset(game_named("free-table"))
    records = list(csv.DictReader(io.StringIO(text)))
    rows = base.game.sheets[0].from_records([{k: v for k, v in r.items() if v} for r in records])
    columns = [Column(key, key.capitalize(), ROLES.get(key, "number")) for key in records[0]]
    texts = {"columns": write_columns({"cards": columns})}
    texts |= {} if templates is None else {"templates": templates}
    return suited(base, base.changed(settings, {"cards": rows.all_rows}, texts))


def uploaded(text, base=None):
    """As `with_list`, with the roles that are guessed."""
    base = base or preset(game_named("free-table"))
    reading = read(text, base.texts.get("columns", ""))
    return suited(base, base.changed({}, {"cards": reading.all_rows}, reading.texts))


def faces_of(ruleset):
    return {face.key.removeprefix("cards/"): face for face in illustrated_faces(ruleset)}


def written(face):
    """Maps each text on a face to its box."""
    texts = (shape for shape in each_shape(face.shapes) if isinstance(shape, RichText))
    return {"".join(span.text for span in text.spans): text.box for text in texts}


def one_template(*boxes, more=""):
    return "[fronts.Card]\nboxes = [\n" + "".join(f"{{ {box} }},\n" for box in boxes) + f"]\n{more}"
