"""The sizes in which pieces are printed: by name, or in millimetres."""

import math
import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rules.drawing.faces import DPI, MAX_SIDE, Cut
from rules.fields import OPTIONAL, PRINTED, Settings, half_width
from rules.problems import suggestion

PIXELS_PER_MM = DPI / 25.4
MIN_MM, MAX_MM = 10, 1000
# A larger piece is painted at fewer dots per inch, so that no card takes a worker for long.
MOST_PIXELS = 3000 * 3000


@dataclass(frozen=True)
class Size:
    """A piece's printed width and height, in pixels at 300 dpi, and how it is cut out."""

    width: int
    height: int
    cut: Cut = ""

    @property
    def zoom(self) -> float:
        """How many times larger than its image it is printed."""
        by_area = math.sqrt(self.width * self.height / MOST_PIXELS)
        return max(1, by_area, max(self.width, self.height) / MAX_SIDE)

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width / self.zoom), round(self.height / self.zoom)

    @property
    def millimetres(self) -> tuple[float, float]:
        return self.width / PIXELS_PER_MM, self.height / PIXELS_PER_MM


SIZES = {
    "poker": Size(750, 1050),
    "bridge": Size(675, 1050),
    "tarot": Size(825, 1425),
    "mini": Size(525, 750),
    "square": Size(750, 750),
    "landscape": Size(1050, 750),
    "round": Size(300, 300, "round"),
    "hex": Size(540, 624, "hex"),
    "tile": Size(540, 540, "square"),
    "domino": Size(1080, 540, "square"),
    "board": Size(3000, 2250, "square"),
}
_SYNONYMS = {"token": "round", "circle": "round", "hexagon": "hex"}
_NUMBER = r"(\d{1,4}(?:[.,]\d{1,4})?) ?(?:mm)?"
_TYPED = re.compile(rf"(?:([a-z]+) ?)?(?:{_NUMBER}(?: ?[x×*] ?{_NUMBER})?)?( ?landscape)?")


def size_named(text: str) -> Size:
    """Reads "tarot", "tarot landscape", "63x88", "round 40" or "tile 30x60".

    Raises a ValueError whose message goes on from the quoted text.
    """
    match = _TYPED.fullmatch(" ".join(half_width(text).lower().split()))
    name, width, height, turned = match.groups() if match else ("?", None, None, None)
    name = _SYNONYMS.get(name or "", name)
    if name not in SIZES and (name or not height):
        raise ValueError(
            "is neither a size's name nor like 63x88, in millimetres. "
            + suggestion(text, SIZES).rstrip(".")
        )
    size = SIZES[name or "poker"]
    if width:
        wide, tall = (float(each.replace(",", ".")) for each in (width, height or width))
        if size.cut == "hex" and not height:
            tall = wide * 2 / math.sqrt(3)
        if not MIN_MM <= min(wide, tall) <= max(wide, tall) <= MAX_MM:
            raise ValueError(
                f"has a side outside the limits of {MIN_MM} and {MAX_MM:,} millimetres"
            )
        size = Size(round(wide * PIXELS_PER_MM), round(tall * PIXELS_PER_MM), size.cut)
    if turned and size.cut != "hex" and size.height > size.width:
        return Size(size.height, size.width, size.cut)
    return size


def _known(text: str) -> str:
    if text:
        size_named(text)
    return text


SizeName = Annotated[str, Field(max_length=40), AfterValidator(_known)]
CARD_SIZE = "card_size"


def has_card_size(settings: Settings) -> bool:
    """A game may have no such setting, or one of its own with that name."""
    field = type(settings).model_fields.get(CARD_SIZE)
    extra = field.json_schema_extra if field else None
    return isinstance(extra, dict) and CARD_SIZE in extra


def card_size_of(settings: Settings) -> str:
    return str(getattr(settings, CARD_SIZE)) if has_card_size(settings) else ""


def card_size_setting() -> Any:
    """Returns the field of the setting `card_size`, which a game with templates has."""
    return Field(
        "",
        description=f"One of {', '.join(SIZES)}, or millimetres, as in 63x88 or round 40. "
        "Left empty, it is poker.",
        examples=["tarot", "63x88"],
        json_schema_extra=OPTIONAL | PRINTED | {CARD_SIZE: True},
    )
