# playbench: compile
"""The codes of the squares' effects, and SquareType, a row of the sheet as the rules use it."""

from dataclasses import dataclass
from typing import Final, final

# These three score by a count: points for each, a loss for each, or points once it is reached.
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
# From here on, a finger scores just `amount`. These effects last while the finger stays.
NO_ADJACENCY: Final = 10
SHIELD: Final = 11
SCALD: Final = 12
DISCOUNT: Final = 13
WILD: Final = 14
# These effects act once, as the finger lands.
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

# An effect's target is one of these codes, or the row number of a type.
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
    # The tutorial's text, and the singular and plural of what the effect counts.
    text: str
    unit: str
    units: str

    def matches(self, target: int) -> bool:
        if target in (INGREDIENT, MACHINE):
            return self.machine == (target == MACHINE)
        return target == ANY or target == self.row


# The type of squares that are neither an ingredient nor a machine.
NO_TYPE: Final = SquareType(-9, "", "", False, NOTHING, NO_COUNT, 0, 0, ANY, 0, 0, 0, 0, "", "", "")
