"""The faces of a variant's pieces."""

from collections.abc import Iterator

from rules.drawing.faces import Face
from rules.drawing.piece_faces import piece_back, piece_face
from rules.games.free_table.box import Contents
from rules.games.free_table.decks import decks_of
from rules.games.free_table.designs import designs


def faces(box: Contents) -> Iterator[Face]:
    for design in designs(box.settings, box.rows):
        if design.imprint:
            yield piece_face(
                design.front["face"], design.imprint, design.row.copies, design.back["back"]
            )
    for deck in decks_of(box.settings, box.rows).values():
        yield piece_back(deck.back, deck.name, deck.color, deck.shape)
