"""The `layout_seed` setting, which seeds a game's generated components and is no secret."""

from typing import Annotated, Any, Final

from pydantic import BeforeValidator, Field

from rules.engine.rng import LAYOUT_SEEDS
from rules.fields import half_width

FRESH: Final = "fresh"
MAX_LAYOUT_SEED: Final = LAYOUT_SEEDS - 1
# The seed used to print or freeze a variant whose games each get a fresh layout.
SAMPLE_SEED: Final = 1


def _number_or_fresh(value: Any) -> Any:
    text = half_width(str(value)).strip().lower()
    if text == FRESH:
        return FRESH
    if text.isascii() and text.isdecimal() and len(text) <= len(str(MAX_LAYOUT_SEED)):
        return int(text)
    raise ValueError(f"is neither {FRESH} nor a whole number from 0 to {MAX_LAYOUT_SEED:,}")


# The type of the setting `layout_seed`. With FRESH, each game draws one from its own generator.
LayoutSeed = Annotated[
    int | str,
    BeforeValidator(_number_or_fresh),
    Field(description=f"The same number gives the same pieces; {FRESH} makes new ones each game."),
]
