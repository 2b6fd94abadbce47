"""What a font says of itself: its family, its weights and its slant."""

from dataclasses import dataclass
from typing import Any

from rules.problems import printable

MAX_FAMILY = 80
REGULAR, BOLD = 400, 700


@dataclass(frozen=True)
class Style:
    family: str
    # The two are equal, unless the font is variable.
    lightest: int = REGULAR
    heaviest: int = REGULAR
    italic: bool = False

    def weight_near(self, wanted: int) -> int:
        return min(max(wanted, self.lightest), self.heaviest)


def style_of(font: Any) -> Style:
    """Reads a fontTools TTFont."""
    flags = font["head"].macStyle
    weight = font["OS/2"].usWeightClass if "OS/2" in font else REGULAR
    # Many free fonts mark their bold file by this flag alone.
    weights = [max(weight, BOLD) if flags & 1 else weight] * 2
    for axis in font["fvar"].axes if "fvar" in font else ():
        if axis.axisTag == "wght":
            weights = [axis.minValue, axis.maxValue]
    lightest, heaviest = sorted(min(max(round(each), 1), 1000) for each in weights)
    family = (font["name"].getBestFamilyName() if "name" in font else "") or ""
    family = " ".join(printable(family[:MAX_FAMILY]).replace("#", " ").split())
    return Style(family, lightest, heaviest, bool(flags & 2))
