# playbench: compile
"""The park of laid dominoes. A change updates only the borders and runs that it touches."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.theme_parque import effects, sides
from rules.games.theme_parque.grid import NOWHERE, beside, cell_at, opposite, second_side
from rules.games.theme_parque.pieces import DECORATION, RARE, REGULAR, TRACK, Domino, Half, Item
from rules.games.theme_parque.terms import Terms

ENTRANCE: Final = cell_at(0, 0)


@final
class Run:
    """A connected run of halves of one kind: a queue, a regular path or a track.

    It is replaced rather than changed, so that clones of a park can share it.
    """

    def __init__(self, kind: i64, cells: list[int]) -> None:
        self.kind = kind
        self.cells = cells
        # The cells of the regular path and of the attraction that a queue is linked to.
        self.exit: i64 = NOWHERE
        self.ride: i64 = NOWHERE
        self.open_ended = False


@final
class Laid:
    """A domino in the park, with the cells of its first and second half."""

    def __init__(self, domino: Domino, cell: i64, turn: i64) -> None:
        self.domino = domino
        self.cell = cell
        self.other = beside(cell, second_side(turn))
        self.turn = turn

    def covers(self, cell: i64) -> bool:
        return cell == self.cell or cell == self.other


@final
class Decoration:
    def __init__(self, cell: i64, item: Item) -> None:
        self.cell = cell
        self.item = item


@final
class Pawn:
    def __init__(self, cell: i64, seat: i64) -> None:
        self.cell = cell
        self.seat = seat


@final
class Park:
    def __init__(self, terms: Terms, original: "Park | None" = None) -> None:
        """Makes an empty park, or a copy of `original`."""
        self.terms = terms
        # In the order of building, from the entrance.
        self.laid: list[Laid] = [] if original is None else original.laid.copy()
        self.halves: dict[int, Half] = {} if original is None else original.halves.copy()
        # The free cells that touch the park, and each one's border: a bit mask (see sides.bit).
        self.edge: list[int] = [] if original is None else original.edge.copy()
        self.borders: dict[int, int] = {} if original is None else original.borders.copy()
        self.runs: dict[int, Run] = {} if original is None else original.runs.copy()
        # The cell of each dead end, mapped to the tunnel that it is linked to, or NOWHERE.
        self.tunnels: dict[int, int] = {} if original is None else original.tunnels.copy()
        self.scorables: list[int] = [] if original is None else original.scorables.copy()
        self.decorations: list[Decoration] = [] if original is None else original.decorations.copy()
        # The decorations that keep attractions and stalls away.
        self.offices: list[int] = [] if original is None else original.offices.copy()
        self.pawns: list[Pawn] = [] if original is None else original.pawns.copy()
        # Caches the paths that serve each stall. Any change to a run clears it.
        self.paths: dict[int, list[Run]] | None = None

    def clone(self) -> "Park":
        return Park(self.terms, self)

    def laid_on(self, cell: i64) -> Laid | None:
        for laid in self.laid:
            if laid.covers(cell):
                return laid
        return None

    def pawns_on(self, cell: i64) -> i64:
        count: i64 = 0
        for pawn in self.pawns:
            if pawn.cell == cell:
                count += 1
        return count

    def has_pawn(self, cell: i64, seat: i64) -> bool:
        for pawn in self.pawns:  # noqa: SIM110 (compiled, a loop is far quicker)
            if pawn.cell == cell and pawn.seat == seat:
                return True
        return False

    def claimable(self, cell: i64, seat: i64) -> bool:
        """Whether a seat may put a pawn on this cell, which must hold an attraction or a stall."""
        pawns = self.pawns_on(cell)
        if not pawns:
            return True
        item = self.halves[cell].item
        shared = item.effect == effects.SHARED and pawns < item.amount
        return shared and not self.has_pawn(cell, seat)

    def queue_into(self, cell: i64, side: i64) -> Run | None:
        """Returns the queue that opens onto a cell from this side, if there is one."""
        neighbour = beside(cell, side)
        half = self.halves.get(neighbour)
        if half is not None and half.queue and half.opens(opposite(side)):
            return self.runs[neighbour]
        return None

    def queue_of(self, ride: i64) -> Run | None:
        for side in range(i64(4)):
            queue = self.queue_into(ride, side)
            if queue is not None:
                return queue
        return None

    def lay(self, domino: Domino, cell: i64, turn: i64) -> None:
        laid, pose = Laid(domino, cell, turn), domino.poses[turn]
        self.laid.append(laid)
        self.halves[cell] = pose.first
        self.halves[laid.other] = pose.second
        first_border = self._settle(cell, pose.first)
        second_border = self._settle(laid.other, pose.second)
        self._join(cell, pose.first, first_border)
        self._join(laid.other, pose.second, second_border)

    def _settle(self, cell: i64, half: Half) -> i64:
        """Registers a half on a free cell, updates the borders, and returns the cell's old one."""
        for side in range(i64(4)):
            neighbour = beside(cell, side)
            if neighbour not in self.halves:
                facing = opposite(side)
                known: i64 = self.borders.get(neighbour, 0)
                if not known:
                    self.edge.append(neighbour)
                others = known & ~sides.bits_of(facing)
                self.borders[neighbour] = others | sides.bit(facing, half.look(side))
        if half.item.scorable:
            self.scorables.append(cell)
        elif half.tunnel:
            self.tunnels[cell] = NOWHERE
        elif half.kind == DECORATION:
            self.decorations.append(Decoration(cell, half.item))
            if half.item.effect == effects.KEEPS_CLEAR:
                self.offices.append(cell)
        border: i64 = self.borders.get(cell, 0)
        if border:
            del self.borders[cell]
            self.edge.remove(cell)
        return border

    def _join(self, cell: i64, half: Half, border: i64) -> None:
        if half.kind <= TRACK and cell not in self.runs:
            self._trace(cell)
        if border & sides.ANY_QUEUE and not half.queue:
            for side in range(i64(4)):
                if border & sides.ANY_QUEUE & sides.bits_of(side):
                    self._trace(beside(cell, side))

    def lift(self, laid: Laid) -> None:
        """Removes a domino, so that a bulldozer can be built on the same cells."""
        self.paths = None
        self.laid.remove(laid)
        self.decorations = [each for each in self.decorations if not laid.covers(each.cell)]
        cells: list[int] = [laid.cell, laid.other]
        loose: list[int] = []
        for cell in cells:
            del self.halves[cell]
            self.runs.pop(cell, None)
            partner = self.tunnels.pop(cell, NOWHERE)
            if partner != NOWHERE:
                self.tunnels[partner] = NOWHERE
                loose.append(partner)
            for listed in (self.scorables, self.offices):
                if cell in listed:
                    listed.remove(cell)
        for cell in cells:
            border: i64 = 0
            for side in range(i64(4)):
                half = self.halves.get(beside(cell, side))
                if half is not None:
                    border |= sides.bit(side, half.look(opposite(side)))
                    if half.opens(opposite(side)):
                        loose.append(beside(cell, side))
            if border:
                self.borders[cell] = border
                self.edge.append(cell)
        for cell in loose:
            if cell in self.halves:
                self._trace(cell)

    def link(self, tunnel: i64, partner: i64) -> None:
        self.tunnels[tunnel] = partner
        self.tunnels[partner] = tunnel
        self._trace(tunnel)

    def _trace(self, start: i64) -> None:
        """Rebuilds the Run that contains this cell, by a breadth-first walk."""
        self.paths = None
        kind = self.halves[start].kind
        run = Run(kind, [start])
        self.runs[start] = run
        walked: i64 = 0
        while walked < len(run.cells):
            cell: i64 = run.cells[walked]
            walked += 1
            half = self.halves[cell]
            if half.tunnel and self.tunnels[cell] != NOWHERE:
                self._reach(run, self.tunnels[cell])
            for side in range(i64(4)):
                if half.opens(side):
                    neighbour = beside(cell, side)
                    other = self.halves.get(neighbour)
                    if other is None:
                        run.open_ended = True
                    elif other.kind == kind:
                        self._reach(run, neighbour)
                    elif other.kind == REGULAR:
                        run.exit = neighbour
                    elif other.item.ride and kind <= RARE:
                        run.ride = neighbour

    def _reach(self, run: Run, cell: int) -> None:
        if self.runs.get(cell) is not run:
            self.runs[cell] = run
            run.cells.append(cell)
