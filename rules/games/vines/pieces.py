# playbench: compile
"""Tiles, their shapes and objects, and rewards: the sheets' rows in the form that play uses."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.vines.geometry import Point

GROUPS: Final = ["plain", "separator", "branch", "finisher", "special"]
PLAIN: Final = 0
SEPARATOR: Final = 1
BRANCH: Final = 2
FINISHER: Final = 3
SPECIAL: Final = 4

EFFECTS: Final = ["fruit", "tendril", "leaf", "bud", "aphid", "wasp", "bird"]
FRUIT: Final = 0
TENDRIL: Final = 1
LEAF: Final = 2
BUD: Final = 3
APHID: Final = 4
WASP: Final = 5
BIRD: Final = 6

REWARD_KINDS: Final = ["suns", "specials", "tiles"]
SUNS: Final = 0
SPECIALS: Final = 1
TILES: Final = 2


@final
class Stem:
    """A stem as a string of beads: points from just after the joint to the tip.

    Two stems touch where their beads do.
    """

    def __init__(self, beads: list[Point], heading: i64) -> None:
        self.beads = beads
        self.tip = beads[-1]
        self.heading = heading


@final
class Shape:
    """Stems that grow up from a joint at (0, 0). Tiles with the same stems share one."""

    def __init__(self, index: i64, stems: list[Stem], reach: i64) -> None:
        self.index = index
        self.stems = stems
        # An upper bound on any bead's distance from the joint.
        self.reach = reach
        self.beads = [bead for stem in stems for bead in stem.beads]


@final
class Item:
    """A row of the objects sheet, or the flower that such a row blooms into."""

    def __init__(self, name: str, icon: str, effect: i64, points: i64) -> None:
        self.name = name
        self.icon = icon
        self.effect = effect
        self.points = points
        self.flower: Item | None = None


@final
class Sprig:
    """An object on a tile. It grows from a bead, and leans to one side."""

    def __init__(self, item: Item, place: Point, lean: i64) -> None:
        self.item = item
        self.place = place
        self.lean = lean


@final
class Tile:
    def __init__(
        self,
        row: i64,
        face: str,
        name: str,
        group: i64,
        shape: Shape,
        sprigs: list[Sprig],
        weight: i64,
    ) -> None:
        self.row = row
        self.face = face
        self.name = name
        self.group = group
        self.shape = shape
        self.sprigs = sprigs
        self.weight = weight
        self.closes = group in (SEPARATOR, BRANCH, FINISHER)
        # The sum of its objects' points, ignoring the rest of their segment.
        self.worth: i64 = sum(sprig.item.points for sprig in sprigs)


@final
class Reward:
    def __init__(self, row: i64, name: str, kind: i64, amount: i64, weight: i64) -> None:
        self.row = row
        self.name = name
        self.kind = kind
        self.amount = amount
        self.weight = weight
