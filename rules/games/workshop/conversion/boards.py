"""Fits a Free Table's boards into the grids that rules can declare."""

from dataclasses import dataclass

from rules.engine.words import listed
from rules.games.free_table.boards import Board, board_of, cell_name
from rules.games.free_table.box import Contents
from rules.problems import quoted
from rules.rulebooks.sections import escaped
from rules.tabletop.geometry import Cell
from rules.workshop.language.components import GROWING_SIDE
from rules.workshop.machine.limits import MAX_CELLS, MAX_OPTIONS

# Every cell must fit into one choice.
MOST_CELLS = min(MAX_CELLS, MAX_OPTIONS)


@dataclass
class Grid:
    board: Board
    size: Cell
    # How the rules name it in a turn: `road`, or `player.road`.
    reference: str = ""

    @property
    def shrunk(self) -> bool:
        return self.size != (self.board.size or (GROWING_SIDE, GROWING_SIDE))

    @property
    def grows(self) -> bool:
        return self.board.size is None and not self.shrunk

    @property
    def track(self) -> str:
        return "" if self.shrunk or not self.board.track else self.board.row.track

    @property
    def declaration(self) -> str:
        size = [] if self.grows else list(map(str, self.size))
        return f"grid({', '.join(size + ['hex=True'] * (self.board.row.grid == 'hex'))})"

    @property
    def start(self) -> str:
        """Returns the rules' words for the cell on which pawns start, or "" if none is marked."""
        if self.board.start is None:
            return ""
        x, y = (min(at, side - 1) for at, side in zip(self.board.start, self.size, strict=True))
        return f"{self.reference}.at({x}, {y})"

    def losses(self) -> list[str]:
        row, name = self.board.row, quoted(self.board.row.name)
        found = []
        if self.shrunk:
            width, height = self.size
            found.append(
                f"The board {name} is only {width} × {height} now, since all boards together "
                f"may have {MOST_CELLS:,} cells."
            )
        if row.grid == "none":
            found.append(f"The board {name} has a grid now: rules put each piece on a cell.")
        looks = {
            "picture": row.art,
            "colour": row.color,
            "track's numbers": self.board.track,
            "labels": self.board.spaces,
        }
        if lacking := [what for what, had in looks.items() if had]:
            kept = " The rulebook lists the labels." * bool(self.board.spaces)
            found.append(f"The board {name} is drawn without its {listed(lacking, 'and')}.{kept}")
        return found

    def labels(self) -> list[str]:
        """Lists what is written on its cells, for the rulebook."""
        numbers = {cell: f", space {number}" for number, cell in enumerate(self.board.track, 1)}
        return [
            f"- {cell_name(cell)}{numbers.get(cell, '')}: {escaped(label)}"
            for cell, label in self.board.spaces.items()
        ]


def grids_of(box: Contents, players: int) -> list[Grid]:
    """Trims the largest board, a line at a time, until all fit for this many players."""
    boards = map(board_of, box.boards)
    grids = [Grid(board, board.size or (GROWING_SIDE, GROWING_SIDE)) for board in boards]

    def cells(grid: Grid) -> int:
        return grid.size[0] * grid.size[1] * (players if grid.board.row.per_player else 1)

    while sum(map(cells, grids)) > MOST_CELLS:
        largest = max(grids, key=cells)
        width, height = largest.size
        largest.size = (width - 1, height) if width > height else (width, height - 1)
    return grids
