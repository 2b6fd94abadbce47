"""The keywords that the sheet `squares` accepts: effects, and their targets."""

import re
from typing import Literal, NamedTuple

from rules.games.finger_food import effects as fx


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


def names_in(cell: str) -> list[str]:
    """Splits a cell into names at commas and similar marks, but not at spaces: names have those."""
    return [name for part in re.split(r"[,;|\n]", cell) if (name := part.strip())]
