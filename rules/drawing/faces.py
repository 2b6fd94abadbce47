"""The faces of a game's components, as plain drawing instructions.

Lengths are pixels at 300 dpi, from the top left corner. Shapes are painted in order, on white
paper, and may run past the edge. A Form is an area, a Fill is its paint, and a Figure has both.
"""

from dataclasses import dataclass
from typing import Literal

DPI = 300
POKER = (750, 1050)
# An eighth of an inch: backgrounds run this far past the edge, and text stays this far inside it.
MARGIN = 38
MAX_SIDE = 5100

Point = tuple[float, float]
# "#rrggbb", or "#rrggbbaa" for a translucent one.
Color = str
Typeface = Literal["display", "body", "bold"]
# How a piece is cut out. "" is a card, and "square" any rectangle with sharp corners.
Cut = Literal["", "square", "hex", "round", "board"]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    radius: float = 0

    def inset(self, by: float) -> "Box":
        radius = max(self.radius - by, 0) if self.radius else 0
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by, radius)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height, self.radius)


@dataclass(frozen=True)
class Ellipse:
    center: Point
    x_radius: float
    y_radius: float
    # Degrees, clockwise.
    turn: float = 0


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Stroke:
    """A line through the points, with round ends and corners. A curve is many short steps."""

    points: tuple[Point, ...]
    width: float


Form = Box | Ellipse | Polygon | Stroke


@dataclass(frozen=True)
class Linear:
    """A gradient through evenly spaced colors."""

    start: Point
    end: Point
    colors: tuple[Color, ...]


@dataclass(frozen=True)
class Radial:
    """A gradient through evenly spaced colors, from the center outwards."""

    center: Point
    radius: float
    colors: tuple[Color, ...]


Fill = Color | Linear | Radial


@dataclass(frozen=True)
class Outline:
    """A border that lies outside what it surrounds."""

    color: Color
    width: float


@dataclass(frozen=True)
class Figure:
    """A shape that paints several forms as one area. With a blur it makes a shadow or a glow."""

    forms: tuple[Form, ...]
    fill: Fill
    outline: Outline | None = None
    blur: float = 0


@dataclass(frozen=True)
class Text:
    """Plain text, which wraps and shrinks to fit its box, and is centered from top to bottom.

    An emoji in it is drawn as its icon.
    """

    text: str
    box: Box
    size: int
    color: Color
    typeface: Typeface = "body"
    align: Literal["left", "center", "right"] = "center"
    outline: Outline | None = None
    # 21 pixels are 5 points.
    min_size: int = 21


@dataclass(frozen=True)
class Span:
    """A stretch of text in one style. An emoji or an upload's glyph in it is drawn as its icon."""

    text: str
    bold: bool = False
    italic: bool = False
    # Left empty, it is the whole text's.
    color: Color = ""
    underlined: bool = False
    struck: bool = False


@dataclass(frozen=True)
class Family:
    """A font in its four styles. Each is the name of one that we ship, or an upload's id."""

    regular: str = "body"
    # A style that is left empty is made from `regular`.
    bold: str = ""
    italic: str = ""
    bold_italic: str = ""


# The fonts that we ship, by the names that templates call them.
FONTS = ("body", "display", "sans", "serif", "capitals", "narrow", "hand")


@dataclass(frozen=True)
class RichText:
    """Styled text, which wraps and shrinks to fit its box."""

    spans: tuple[Span, ...]
    box: Box
    size: int
    color: Color
    family: Family = Family()
    # "start" is the left, or the right in a paragraph that runs from right to left.
    align: Literal["start", "left", "center", "right"] = "center"
    place: Literal["top", "middle", "bottom"] = "middle"
    outline: Outline | None = None
    min_size: int = 21


@dataclass(frozen=True)
class Icon:
    """An emoji's picture, in a square with sides of `size`."""

    emoji: str
    center: Point
    size: float
    # Degrees, clockwise.
    turn: float = 0


@dataclass(frozen=True)
class Picture:
    """A row's art, as `art.glyph` gives it. An upload fills the box; an emoji fits in it."""

    art: str
    box: Box


@dataclass(frozen=True)
class WholePicture(Picture):
    """A picture that is never cropped: it keeps its proportions, and fits inside the box."""


@dataclass(frozen=True)
class CoverPicture(Picture):
    """A picture that fills its box, and is cropped for that even if it has transparent parts.

    Where the box ends at the piece's edge, the picture is mirrored on into the bleed. One for
    a whole piece that has the proportions of that piece with its bleed brings its own.
    """


@dataclass(frozen=True)
class CardImage(CoverPicture):
    """A finished card, which is never cropped: one of another shape is turned, or gets margins."""


@dataclass(frozen=True)
class Turned:
    """Shapes that lie within `radius` of a point, and are turned around it, clockwise."""

    center: Point
    radius: float
    degrees: float
    shapes: tuple["Shape", ...]


@dataclass(frozen=True)
class Clipped:
    """Shapes that show only inside the forms."""

    forms: tuple[Form, ...]
    shapes: tuple["Shape", ...]


Shape = Figure | Text | RichText | Icon | Picture | Turned | Clipped


@dataclass(frozen=True)
class Face:
    """One side of a card, tile or board, as the shapes to paint on it."""

    # "SHEET/ROW KEY" for a row's face, and a plain word for any other, such as "back".
    key: str
    title: str
    # 0 for a face that is no piece of its own, such as a back.
    copies: int
    size: tuple[int, int] = POKER
    shapes: tuple[Shape, ...] = ()
    # The key of its back, where that is neither "back/SHEET" nor "back". Its own key gives a
    # piece that is the same on both sides.
    back: str = ""
    cut: Cut = ""
    # How many times larger than its pixels it is printed.
    zoom: float = 1
    # Among how many players its copies are split evenly.
    sets: int = 1
    # The name of the deck or bag that it starts in, where the game says so.
    pile: str = ""
    in_bag: bool = False

    def __post_init__(self) -> None:
        if not all(1 <= side <= MAX_SIDE for side in self.size):
            width, height = self.size
            raise ValueError(
                f"{self.title} is {width} × {height} pixels; each side must be 1 to {MAX_SIDE}."
            )
