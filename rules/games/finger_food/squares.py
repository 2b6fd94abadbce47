"""The sheet of squares: its columns, and the names of the effects and targets."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rules.fields import Row, plain_text
from rules.games.finger_food import effects as fx
from rules.icons import Emoji
from rules.sheets.sheet import Sheet


class Effect(NamedTuple):
    code: int
    # What its target names: whose fingers, the squares it counts, or those it moves fingers off.
    aims_at: Literal["", "fingers", "squares", "origins"] = ""
    counts: int = fx.NO_COUNT


_COUNTS: dict[str, tuple[Literal["", "fingers", "squares"], int]] = {
    "in_line": ("fingers", fx.IN_LINE),
    "neighbour": ("fingers", fx.NEIGHBOUR),
    "diagonal": ("fingers", fx.DIAGONAL),
    "held": ("squares", fx.HELD),
    "occupied": ("squares", fx.OCCUPIED),
    "free": ("squares", fx.FREE),
    "type": ("", fx.TYPE),
    "machine_used": ("", fx.MACHINE_USED),
    "recipe": ("", fx.RECIPE),
    "group": ("", fx.GROUP),
}
EFFECTS = {
    f"{form}_{name}": Effect(code, *count)
    for form, code in (("per", fx.PER), ("less", fx.LESS), ("if", fx.IF))
    for name, count in _COUNTS.items()
} | {
    "if_all_occupied": Effect(fx.IF_ALL_OCCUPIED, "squares"),
    "if_all_held": Effect(fx.IF_ALL_HELD, "squares"),
    "if_most": Effect(fx.IF_MOST, "squares"),
    "if_odd": Effect(fx.IF_ODD, "squares"),
    "lowest_neighbour": Effect(fx.LOWEST_NEIGHBOUR),
    "lowest_held": Effect(fx.LOWEST_HELD, "squares"),
    "shared": Effect(fx.SHARED),
    "no_adjacency": Effect(fx.NO_ADJACENCY),
    "shield": Effect(fx.SHIELD),
    "scald": Effect(fx.SCALD),
    "discount": Effect(fx.DISCOUNT),
    "wild": Effect(fx.WILD),
    "extra_turn": Effect(fx.EXTRA_TURN),
    "move_own": Effect(fx.MOVE_OWN, "origins"),
    "move_rival": Effect(fx.MOVE_RIVAL, "origins"),
    "move_each_rival": Effect(fx.MOVE_EACH_RIVAL, "origins"),
    "move_machines": Effect(fx.MOVE_MACHINES),
    "move_chosen": Effect(fx.MOVE_CHOSEN, "origins"),
    "move_neighbours": Effect(fx.MOVE_NEIGHBOURS),
    "move_line": Effect(fx.MOVE_LINE),
    "trade": Effect(fx.TRADE, "origins"),
}
WHOSE = {"": fx.ANY, "any": fx.ANY, "own": fx.OWN, "rival": fx.RIVAL}
KINDS = {"any": fx.ANY, "ingredient": fx.INGREDIENT, "machine": fx.MACHINE}

EffectName: Any = Literal[tuple(EFFECTS)]
Names = Annotated[str, Field(max_length=400), AfterValidator(plain_text)]


class Square(Row):
    kind: Literal["ingredient", "machine"] = Field(description="Machines need their expansion.")
    effect: EffectName = Field(description="How it scores, or what it does.")
    amount: int = Field(1, ge=-99, le=99, description="The effect's points.")
    number: int = Field(
        1, ge=1, le=20, description="The effect's other number: a loss, a goal, or fingers."
    )
    target: Names = Field("", description="Whose fingers, or which squares, the effect is about.")
    power: int = Field(0, ge=0, le=2, description="Strong types get prices and bans.")
    weight: int = Field(
        5, ge=0, le=100, description="How likely it is on a board, and on a square; 0 is never."
    )
    min: int = Field(1, ge=1, le=120, description="Its fewest squares on a board that has it.")
    max: int = Field(120, ge=1, le=120, description="Its most squares on a board.")
    needs: Names = Field("", description="Types and rules that it comes only with, by commas.")
    excludes: Names = Field("", description="Types and rules that it never comes with, by commas.")
    icon: Emoji = ""

    @field_validator("effect")
    @classmethod
    def _suits_kind(cls, effect: str, info: ValidationInfo) -> str:
        if EFFECTS[effect].code >= fx.SHARED and info.data.get("kind") == "ingredient":
            raise ValueError("is an effect of machines, and this row is an ingredient")
        return effect

    @field_validator("target")
    @classmethod
    def _suits_effect(cls, target: str, info: ValidationInfo) -> str:
        if effect := info.data.get("effect"):
            if target and not EFFECTS[effect].aims_at:
                raise ValueError(f"is not used by {effect}; leave it empty")
            if EFFECTS[effect].aims_at == "fingers" and target.casefold() not in WHOSE:
                raise ValueError(f"is no target for {effect}, which takes any, own or rival")
        return target

    @field_validator("max")
    @classmethod
    def _not_below_min(cls, most: int, info: ValidationInfo) -> int:
        if most < info.data.get("min", 1):
            raise ValueError(f"is below this row's min of {info.data['min']}")
        return most


def names_in(cell: str) -> list[str]:
    """Split at commas, not at spaces, which a name may hold."""
    return [name for part in re.split(r"[,;|\n]", cell) if (name := part.strip())]


SQUARES = Sheet("squares", Square, Path(__file__).with_name("squares.csv"))
