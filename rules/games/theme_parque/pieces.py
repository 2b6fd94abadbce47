# playbench: compile
"""Items, the halves that show them, and dominoes. None of them changes during a game."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.theme_parque import effects, sides
from rules.games.theme_parque.grid import EAST, WEST, turned

REGULAR: Final = 0
COMMON: Final = 1
RARE: Final = 2
TRACK: Final = 3
ATTRACTION: Final = 4
STALL: Final = 5
DECORATION: Final = 6
KIND_NAMES: Final = ["regular", "common", "rare", "track", "attraction", "stall", "decoration"]
PATH_NAMES: Final = ["regular path", "common queue", "rare queue"]

# Each path shape as a bit mask of its open sides, in one of its rotations.
DEAD_END: Final = 0b0001
CORNER: Final = 0b0011
STRAIGHT: Final = 0b0101
T_JUNCTION: Final = 0b0111
CROSSING: Final = 0b1111
SHAPES: Final = [DEAD_END, CORNER, STRAIGHT, T_JUNCTION, CROSSING]


@final
class Item:
    """A row of the sheet, or one of the three kinds of path, which are numbered first."""

    def __init__(
        self, number: i64, name: str, kind: i64, value: i64 = 0, effect: i64 = 0, amount: i64 = 0
    ) -> None:
        self.number = number
        self.name = name
        self.kind = kind
        self.value = value
        self.effect = effect
        self.amount = amount
        self.ride = kind == ATTRACTION or effect == effects.STATION
        self.scorable = self.ride or kind == STALL
        # Its index in the game's `components`, or -1 if it is not in the deck.
        self.component: i64 = -1
        self.halves: dict[int, Half] = {}

    def half(self, openings: i64) -> "Half":
        if openings not in self.halves:
            self.halves[openings] = Half(self, openings)
        return self.halves[openings]

    def shape(self) -> i64:
        """Returns the item's open sides in one rotation. Not for paths, whose shapes vary."""
        if self.kind != TRACK:
            return 0
        return CORNER if self.effect == effects.BEND else STRAIGHT


@final
class Half:
    """One square of a domino: an item, and a bit mask of its open sides."""

    def __init__(self, item: Item, openings: i64) -> None:
        self.item = item
        self.kind = item.kind
        self.openings = openings
        self.queue = COMMON <= item.kind <= RARE
        self.tunnel = item.kind <= RARE and not openings & (openings - 1)
        self.closed_look = _closed_look(item)
        # Masks of the border bits that forbid this half, and of those that link it to a queue.
        self.refuses: i64 = 0
        self.queue_links: i64 = 0
        for side in range(i64(4)):
            look = self.look(side)
            for other in range(i64(sides.LOOKS)):
                if sides.clash(look, other):
                    self.refuses |= sides.bit(side, other)
                elif sides.meet(look, other) and (sides.is_queue(look) or sides.is_queue(other)):
                    self.queue_links |= sides.bit(side, other)

    def opens(self, side: i64) -> bool:
        return (self.openings >> side) & 1 == 1

    def look(self, side: i64) -> i64:
        return self.kind if self.opens(side) else self.closed_look

    def turned(self, turn: i64) -> "Half":
        return self.item.half(turned(self.openings, turn))

    def code(self) -> i64:
        return self.item.number * 16 + self.openings


def _closed_look(item: Item) -> i64:
    if item.ride:
        return sides.GATE
    if item.kind <= RARE:
        return sides.CLOSED_PATH
    if item.kind == TRACK:
        return sides.CLOSED_TRACK
    return sides.COUNTER if item.kind == STALL else sides.LAWN


@final
class Pose:
    """A domino's halves after some quarter turns."""

    def __init__(self, first: Half, second: Half) -> None:
        self.first = first
        self.second = second


@final
class Domino:
    """Two halves side by side. Before any turning, the first half is on the left."""

    def __init__(self, number: i64, first: Half, second: Half) -> None:
        self.number = number
        self.first = first
        self.second = second
        self.poses = [Pose(first.turned(turn), second.turned(turn)) for turn in range(4)]
        self.bulldozes = False
        # The most dominoes that may be built in a turn in which this one is built.
        self.build_limit: i64 = 1000
        for item in (first.item, second.item):
            if item.effect == effects.BULLDOZER:
                self.bulldozes = True
            elif item.effect == effects.LIMITS_BUILDING:
                self.build_limit = min(self.build_limit, item.amount)

    def name(self) -> str:
        return f"{self.first.item.name} + {self.second.item.name}"

    def shown(self) -> list[int]:
        return [self.number, self.first.code(), self.second.code()]


def inner_fault(first: Half, second: Half) -> i64:
    """Returns why these halves may not be the left and right of one domino, or FITS."""
    for one, other in ((first.item, second.item), (second.item, first.item)):
        if one.effect == effects.KEEPS_CLEAR and other.scorable:
            return sides.KEPT_CLEAR
    return sides.clash(first.look(EAST), second.look(WEST))


def path_items() -> list[Item]:
    return [Item(kind, name, kind) for kind, name in enumerate(PATH_NAMES)]
