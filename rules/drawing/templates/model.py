"""What a version's text `templates` holds. `text.py` reads and writes it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.drawing.sizes import SizeName
from rules.drawing.templates.colors import Paint
from rules.drawing.templates.conditions import Condition

FORMAT = 1
MAX_TEMPLATES = 40
MAX_BOXES = 80
MAX_LAYERS = 20
MAX_PICTURES, MAX_NUMBERS, MAX_SUBTITLES, MAX_TEXTS = 4, 30, 8, 200
MAX_NAMED = 200

Look = Literal[
    "", "classic", "showcase", "clean", "parchment", "night", "party", "picture", "plain"
]
Outline = Literal["rectangle", "circle", "hexagon", "diamond", "shield", "star"]
Name = Annotated[str, Field(min_length=1, max_length=80)]
Word = Annotated[str, Field(max_length=200)]
# A column's key or heading.
Key = Annotated[str, Field(max_length=200)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class TemplateBox(_Part):
    """One thing on a face. A side that reaches the piece's edge runs on into the bleed."""

    kind: Literal["text", "picture", "shape", "number"]
    shows: str = Field(
        "", max_length=4000, description="Words, a picture's name, or {column} for a card's cell."
    )
    x: float = Field(0, ge=-100, le=200, description="From the left, in % of the width.")
    y: float = Field(0, ge=-100, le=200, description="From the top, in % of the height.")
    width: float = Field(100, gt=0, le=200, description="In % of the piece's width.")
    height: float = Field(100, gt=0, le=200, description="In % of the piece's height.")
    turn: float = Field(0, ge=-360, le=360, description="Degrees, clockwise.")
    when: Condition = Field("", description="Such as cost, no art, type = Spell, or cost > 2.")
    size: float = Field(10, ge=3, le=300, description="In points. Text shrinks to fit its box.")
    color: Paint = Field("", description="Of the text. Left empty, it suits the fill.")
    font: Word = Field("", description="A font's name, or the file name of one that you upload.")
    bold: bool = False
    italic: bool = False
    align: Literal["start", "left", "center", "right"] = "center"
    place: Literal["top", "middle", "bottom"] = "middle"
    halo: Paint = Field("", description="A line around the letters, to read them on a picture.")
    label: Word = Field("", description="What a number is, in a word or two.")
    icon: Word = Field("", description="A number's icon: an emoji, a name or an uploaded picture.")
    repeat: bool = Field(False, description="Draws the icon that many times, and not the number.")
    fit: Literal["auto", "cover", "contain", "card"] = Field(
        "auto", description="auto crops a picture to its box, unless it has transparent parts."
    )
    shape: Outline = "rectangle"
    fill: Paint = ""
    fade: Paint = Field("", description="The colour that the fill fades to at the bottom.")
    line: Paint = Field("", description="The colour of its border.")
    thickness: float = Field(0.4, ge=0, le=20, description="Of the border, in millimetres.")
    radius: float = Field(0, ge=0, le=500, description="Of its corners, in millimetres.")


def _quick_to_paint(boxes: tuple[TemplateBox, ...]) -> tuple[TemplateBox, ...]:
    if sum(box.width * box.height for box in boxes) > MAX_LAYERS * 100 * 100:
        raise ValueError(f"has boxes that together cover the face over {MAX_LAYERS} times")
    return boxes


class Template(_Part):
    """A front or a back: a look that lays out the named columns, and any boxes on top of it."""

    when: Condition = Field("", description="Which cards take it, such as type = Spell.")
    size: SizeName = Field("", description="Left empty, it is the setting card_size.")
    look: Look = ""
    # The columns that a look shows. They are guessed once, and then stay.
    title: Key = ""
    color: Key = ""
    picture: Annotated[tuple[Key, ...], Field(max_length=MAX_PICTURES)] = ()
    picture_share: int = Field(52, ge=10, le=80, description="Of the room beside a text, in %.")
    # Top left, top right, bottom left and bottom right. Here and in `numbers`, "" is a gap.
    corners: Annotated[tuple[Key, ...], Field(max_length=4)] = ()
    numbers: Annotated[tuple[Key, ...], Field(max_length=MAX_NUMBERS)] = ()
    subtitle: Annotated[tuple[Key, ...], Field(max_length=MAX_SUBTITLES)] = ()
    text: Annotated[tuple[Key, ...], Field(max_length=MAX_TEXTS)] = ()
    boxes: Annotated[
        tuple[TemplateBox, ...], Field(max_length=MAX_BOXES), AfterValidator(_quick_to_paint)
    ] = ()


class Templates(_Part):
    """A card takes the first template whose `when` holds, or else the first that has none."""

    format: int = FORMAT
    # The designer's own names: {G} or :G: in a text draws icons["G"].
    icons: Annotated[dict[Name, Word], Field(max_length=MAX_NAMED)] = {}
    colors: Annotated[dict[Name, Paint], Field(max_length=MAX_NAMED)] = {}
    fronts: Annotated[dict[Name, Template], Field(max_length=MAX_TEMPLATES)] = {}
    backs: Annotated[dict[Name, Template], Field(max_length=MAX_TEMPLATES)] = {}
