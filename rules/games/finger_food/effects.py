# playbench: compile
"""The vocabulary of effects, and a type of square as the rules hold it."""

from dataclasses import dataclass
from typing import Final, final

# These three score by a count: so much for each, so much less for each, or so much from a number.
PER: Final = 0
LESS: Final = 1
IF: Final = 2
IF_ALL_OCCUPIED: Final = 3
IF_ALL_HELD: Final = 4
IF_MOST: Final = 5
IF_ODD: Final = 6
LOWEST_NEIGHBOUR: Final = 7
LOWEST_HELD: Final = 8
SHARED: Final = 9
# From here on a finger scores the plain amount. These last while it stays,
NO_ADJACENCY: Final = 10
SHIELD: Final = 11
SCALD: Final = 12
DISCOUNT: Final = 13
WILD: Final = 14
# and these act as it lands.
EXTRA_TURN: Final = 15
MOVE_OWN: Final = 16
MOVE_RIVAL: Final = 17
MOVE_EACH_RIVAL: Final = 18
MOVE_MACHINES: Final = 19
MOVE_CHOSEN: Final = 20
MOVE_NEIGHBOURS: Final = 21
MOVE_LINE: Final = 22
TRADE: Final = 23
NOTHING: Final = 24

# What PER, LESS and IF count.
IN_LINE: Final = 0
NEIGHBOUR: Final = 1
DIAGONAL: Final = 2
HELD: Final = 3
OCCUPIED: Final = 4
FREE: Final = 5
TYPE: Final = 6
MACHINE_USED: Final = 7
RECIPE: Final = 8
GROUP: Final = 9
NO_COUNT: Final = -1

# A target is one of these, or a type's row.
ANY: Final = -1
OWN: Final = -2
RIVAL: Final = -3
INGREDIENT: Final = -4
MACHINE: Final = -5


@final
@dataclass
class SquareType:
    row: int
    name: str
    icon: str
    machine: bool
    effect: int
    counts: int
    amount: int
    number: int
    target: int
    power: int
    weight: int
    fewest: int
    most: int
    # Its tutorial, and the words for one and for several of what it counts.
    text: str
    unit: str
    units: str

    def matches(self, target: int) -> bool:
        if target in (INGREDIENT, MACHINE):
            return self.machine == (target == MACHINE)
        return target == ANY or target == self.row


# Stands in on squares that are neither ingredient nor machine.
NO_TYPE: Final = SquareType(-9, "", "", False, NOTHING, NO_COUNT, 0, 0, ANY, 0, 0, 0, 0, "", "", "")
