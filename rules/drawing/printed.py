"""The faces that a version prints and shows, and what they cannot draw."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.drawing.art import glyph, plain_faces
from rules.drawing.faces import Face
from rules.drawing.templates.dressing import Dressed, dressed
from rules.drawing.templates.remarks import remarks
from rules.problems import quoted
from rules.sheets.sheet import face_key, row_keys

if TYPE_CHECKING:
    from rules.rulesets import Ruleset


# What `dressed` gave. A caller that has it saves the work of dressing the cards again.
_Known = dict[str, Dressed] | None


def illustrated_faces(ruleset: "Ruleset", known: _Known = None) -> Iterator[Face]:
    """Yields all of a game's faces, with those of its templates in place of the plain ones."""
    cards = known or dressed(ruleset)
    # For each plain back, one card for each back that takes its place.
    backs: dict[str, dict[str, Dressed]] = {}
    for each in cards.values():
        backs.setdefault(each.reader.card.back, {}).setdefault(each.back, each)
    every = ruleset.once(ruleset.game.plain_cards) if cards else []
    kept = {card.back for card in every if card.face not in cards}
    done: set[str] = set()
    for face in plain_faces(ruleset):
        if face.key in cards:
            yield cards[face.key].face(face)
            continue
        new = backs.get(face.key, {})
        if not new or (face.key in kept and face.key not in new):
            yield face
        yield from (each.back_face(face) for key, each in new.items() if key not in done)
        done.update(new)


def undrawable(ruleset: "Ruleset", known: _Known = None) -> list[str]:
    cards = known or dressed(ruleset)
    plain = [
        f"The art {quoted(row.art)} of {quoted(row.name)} is neither one emoji nor an uploaded "
        "picture, so it is left out."
        for sheet, rows in ruleset.sheets.items()
        for key, row in zip(row_keys(row.name for row in rows), rows, strict=True)
        if row.art and not glyph(row.art) and face_key(sheet, key) not in cards
    ]
    return plain + remarks(ruleset, cards)
