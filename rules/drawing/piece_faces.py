"""The plain faces of cards, tiles and tokens."""

from rules.drawing.faces import POKER, Color, Face
from rules.drawing.imprints import Imprint, PieceShape
from rules.drawing.plain_faces import back_face, card_face

SIZES: dict[PieceShape, tuple[int, int]] = {
    "card": POKER,
    "square": (600, 600),
    "hex": (600, 693),
    "domino": (900, 450),
    "token": (300, 300),
}


def piece_face(key: str, imprint: Imprint, copies: int, back: str) -> Face:
    shapes = card_face(
        imprint.name,
        text=imprint.text,
        icon=imprint.icon,
        color=imprint.color,
        subtitle=imprint.subtitle,
        corners=[value for _, value in imprint.corners],
    )
    return Face(key, imprint.name, copies, SIZES[imprint.shape], tuple(shapes), back)


def piece_back(key: str, title: str, color: Color, shape: PieceShape = "card") -> Face:
    return back_face(key, title, color)
