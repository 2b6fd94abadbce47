# playbench: compile
"""The plant, the ground and the obstacles: collision tests, and which ends have room."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.vines.geometry import Obstacle, Point, sine_of, squared, turned, turned_x, turned_y
from rules.games.vines.pieces import FINISHER, Shape, Tile
from rules.games.vines.segments import Segment

# What `contact` returns, unless it returns the index of an obstacle.
NOTHING: Final = -1
GROUND: Final = -2
PLANT: Final = -3

# Beads are indexed in a grid of cells, each 2**CELL_BITS thousandths wide: about half a unit.
CELL_BITS: Final = 9
COLUMN: Final = 1 << 14
NO_CELL: Final = 1 << 40
UNKNOWN: Final = -1
NO_BEADS: Final[list[int]] = []
BARE: Final = Segment([])


@final
class Plot:
    """The garden's fixed data: the stem width, the allowed turns, the shapes and the obstacles."""

    def __init__(
        self, width: i64, turns: list[int], shapes: list[Shape], obstacles: list[Obstacle]
    ) -> None:
        self.width = width
        self.turns = turns
        # A search that stops at the first fit is quickest from straight ahead.
        ahead = len(turns) // 2
        self.turn_order = turns[ahead:] + turns[:ahead][::-1]
        self.shapes = shapes
        self.obstacles = obstacles
        self.reach: i64 = max([shape.reach for shape in shapes]) + width
        self.fan = [turns[(len(turns) - 1) * step // 6] for step in range(1, 6)]


@final
class End:
    """An open end of the plant, with cached results of which shapes fit on it.

    Clones share it, so a garden replaces it whenever something grows within reach.
    """

    def __init__(self, number: i64, x: i64, y: i64, heading: i64, segment: Segment) -> None:
        self.number = number
        self.x = x
        self.y = y
        self.heading = heading
        self.segment = segment
        # Bit masks of the shapes that are known to fit, and known not to.
        self.fitting: i64 = 0
        self.blocked: i64 = 0
        self.turns: dict[int, list[int]] | None = None
        self.openness: i64 = UNKNOWN

    def crowded(self) -> "End":
        end = End(self.number, self.x, self.y, self.heading, self.segment)
        # The plant only grows, so a shape that was blocked stays blocked.
        end.blocked = self.blocked
        return end


@final
class Placed:
    def __init__(self, tile: Tile, end: End, heading: i64, capped: bool, blooms: i64) -> None:
        self.tile = tile
        self.end = end.number
        self.x = end.x
        self.y = end.y
        self.heading = heading
        self.capped = capped
        # A bit mask of the tile's sprigs that have bloomed.
        self.blooms = blooms


@final
class Garden:
    """The plant as grown so far: its tiles, its open ends, and a grid index of its beads."""

    def __init__(
        self, plot: Plot, cells: dict[int, list[int]], ends: list[End], placed: list[Placed]
    ) -> None:
        self.plot = plot
        # The grid index. A bead is listed in every cell from which it can be touched, as its x
        # and then its y: an object for each would keep the garbage collector busy half the time.
        # Clones share the lists, so a garden replaces those that it adds to.
        self.cells = cells
        self.ends = ends
        self.placed = placed
        self.ends_made: i64 = 1
        # The plant's bounding box, whose bottom is the ground.
        self.left: i64 = 0
        self.right: i64 = 0
        self.top: i64 = 0
        # The index of the last bead that `contact` tested.
        self.last_bead: i64 = 0

    def clone(self) -> "Garden":
        twin = Garden(self.plot, self.cells.copy(), self.ends.copy(), self.placed.copy())
        twin.ends_made = self.ends_made
        twin.left, twin.right, twin.top = self.left, self.right, self.top
        return twin

    def end_numbered(self, number: i64) -> End | None:
        for end in self.ends:
            if end.number == number:
                return end
        return None

    def contact(self, end: End, shape: Shape, turn: i64, first: i64 = 0) -> i64:
        """Returns what a shape would touch on this end at this turn, or NOTHING.

        The shape's beads are tested starting from index `first`.
        """
        width, beads = self.plot.width, shape.beads
        touch = width * width
        sine, cosine = sine_of(end.heading + turn), sine_of(end.heading + turn + 90)
        count: i64 = len(beads)
        cell: i64 = NO_CELL
        near = NO_BEADS
        for step in range(first, first + count):
            self.last_bead = step if step < count else step - count
            bead = beads[self.last_bead]
            right, up = turned_x(bead, sine, cosine), turned_y(bead, sine, cosine)
            x, y = end.x + right, end.y + up
            if y <= width >> 1:
                return GROUND
            here = (x >> CELL_BITS) * COLUMN + (y >> CELL_BITS)
            if here != cell:
                cell = here
                near = self.cells.get(cell, NO_BEADS)
            # The newest beads are the likeliest to touch.
            at: i64 = len(near)
            while at:
                at -= 2
                other_x: i64 = near[at]
                other_y: i64 = near[at + 1]
                # Two beads may touch only if both are at the joint, whichever tiles they are of.
                if squared(other_x - x, other_y - y) < touch and not (
                    squared(right, up) < touch and squared(other_x - end.x, other_y - end.y) < touch
                ):
                    return PLANT
        for index, obstacle in enumerate(self.plot.obstacles):
            if obstacle.within(shape.reach + width, end.x, end.y):
                for bead in beads:
                    right, up = turned_x(bead, sine, cosine), turned_y(bead, sine, cosine)
                    if obstacle.within(width >> 1, end.x + right, end.y + up):
                        return index
        return NOTHING

    def _free_turns(self, end: End, shape: Shape, turns: list[int], most: i64) -> list[int]:
        """Returns up to `most` of the turns at which a shape fits on an end.

        The bead that touched at one turn is likely to touch at the next, so it is tested first.
        """
        free: list[int] = []
        first: i64 = 0
        for turn in turns:
            if self.contact(end, shape, turn, first) != NOTHING:
                first = self.last_bead
            else:
                free.append(turn)
                if len(free) == most:
                    break
        return free

    def legal_turns(self, end: End, shape: Shape) -> list[int]:
        if end.blocked >> shape.index & 1:
            return []
        known = end.turns
        if known is None:
            known = end.turns = {}
        turns = known.get(shape.index)
        if turns is None:
            turns = self._free_turns(end, shape, self.plot.turns, len(self.plot.turns))
            known[shape.index] = turns
        return turns

    def fits(self, end: End, shape: Shape) -> bool:
        bit = 1 << shape.index
        if not (end.fitting | end.blocked) & bit:
            if self._free_turns(end, shape, self.plot.turn_order, 1):
                end.fitting |= bit
            else:
                end.blocked |= bit
        return end.fitting & bit != 0

    def has_room(self, end: End) -> bool:
        """Whether any tile of the sheet fits on this end, at any turn."""
        return end.fitting != 0 or any(self.fits(end, shape) for shape in self.plot.shapes)

    def boxed_in(self) -> bool:
        return not any(self.has_room(end) for end in reversed(self.ends))

    def takes_cap(self, end: End, tile: Tile) -> bool:
        return tile.group == FINISHER and not self.has_room(end)

    def takes(self, tile: Tile) -> bool:
        for end in reversed(self.ends):
            if self.fits(end, tile.shape) or self.takes_cap(end, tile):
                return True
        return False

    def openness(self, end: End) -> i64:
        """Rates an end's room for bots: at how many of five sample turns the first shape fits."""
        if end.openness == UNKNOWN:
            free: i64 = 0
            shape = self.plot.shapes[0]
            if not end.blocked & 1:
                for turn in self.plot.fan:
                    if self.contact(end, shape, turn) == NOTHING:
                        free += 1
            end.openness = free
        return end.openness

    def grow(self, end: End, placed: Placed, segment: Segment) -> None:
        """Lays a tile on an end. The tile's new ends continue `segment`."""
        self.placed.append(placed)
        shape = placed.tile.shape
        near = shape.reach + self.plot.reach
        self.ends = [
            other.crowded() if squared(other.x - end.x, other.y - end.y) <= near * near else other
            for other in self.ends
            if other is not end
        ]
        if placed.capped:
            return
        sine, cosine = sine_of(placed.heading), sine_of(placed.heading + 90)
        changed: dict[int, list[int]] = {}
        for bead in shape.beads:
            right, up = turned_x(bead, sine, cosine), turned_y(bead, sine, cosine)
            self.add_bead(end.x + right, end.y + up, changed)
        if placed.tile.group != FINISHER:
            for stem in shape.stems:
                tip = turned(stem.tip, placed.heading)
                heading = (placed.heading + stem.heading) % 360
                self.ends.append(
                    End(self.ends_made, end.x + tip.x, end.y + tip.y, heading, segment)
                )
                self.ends_made += 1

    def add_bead(self, x: i64, y: i64, changed: dict[int, list[int]]) -> None:
        """`changed` gathers the cells that this move has copied, which no clone shares yet."""
        width = self.plot.width
        for column in range((x - width) >> CELL_BITS, ((x + width) >> CELL_BITS) + 1):
            for row in range((y - width) >> CELL_BITS, ((y + width) >> CELL_BITS) + 1):
                cell: int = column * COLUMN + row
                beads = changed.get(cell)
                if beads is None:
                    beads = changed[cell] = self.cells[cell] = self.cells.get(cell, NO_BEADS).copy()
                beads.append(x)
                beads.append(y)
        self.left = min(self.left, x)
        self.right = max(self.right, x)
        self.top = max(self.top, y)


def root(plot: Plot) -> Point:
    """Returns the plant's first end, the tip of a shoot just above the ground."""
    return Point(0, plot.width)


def sown(plot: Plot) -> Garden:
    tip = root(plot)
    garden = Garden(plot, {}, [End(0, tip.x, tip.y, 0, BARE)], [])
    garden.add_bead(tip.x, tip.y, {})
    return garden
