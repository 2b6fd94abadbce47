"""The sheet `boards`: a row, and the board that it describes."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.drawing.board_faces import extent
from rules.drawing.plain_faces import CardColor
from rules.fields import Row, half_width, plain_text
from rules.games.free_table import names
from rules.problems import quoted
from rules.sheets.sheet import Size
from rules.tabletop.geometry import FINE, MAX_POINTS, MAX_SIDE, Cell, Plan

# The size of a board with no grid, in pieces.
MAX_FREE_SIDE = MAX_POINTS // FINE
USUAL_WIDTH = 12
USUAL_OWN_WIDTH = 6
MAX_SPACES = 200
MAX_LABEL = 40


class BoardRow(Row):
    name: Annotated[str, Field(min_length=1, max_length=names.MAX_NAME), AfterValidator(plain_text)]
    grid: Literal["square", "hex", "none"] = Field(
        "none", description="Left empty, it has none, and pieces lie anywhere on it."
    )
    width: int = Field(
        0,
        ge=0,
        le=MAX_SIDE,
        description="In cells, or with no grid in pieces. A grid with no size grows.",
    )
    height: int = Field(0, ge=0, le=MAX_SIDE, description="Left out, it follows from the picture.")
    per_player: bool = Field(False, description="Write yes if each player has one.")
    start: Annotated[str, Field(max_length=10), AfterValidator(plain_text)] = Field(
        "", description="Where the pawns start: a cell such as B3, or a number on the track."
    )
    track: Literal["none", "snake", "spiral", "loop"] = Field(
        "none", description="Numbers the cells of a fixed grid, from the bottom left."
    )
    spaces: Annotated[str, Field(max_length=4000), AfterValidator(plain_text)] = Field(
        "", description="What is written on cells, such as 5: 🍀 Roll again; C4: Castle."
    )
    color: CardColor = ""


class BoardError(ValueError):
    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


@dataclass(frozen=True)
class Board:
    row: BoardRow
    # In cells or pieces. None if it grows.
    size: Cell | None
    # The numbered cells, from number 1 on.
    track: tuple[Cell, ...]
    spaces: dict[Cell, str]
    start: Cell | None

    @property
    def plan(self) -> Plan:
        if self.size is None:
            return Plan(self.row.grid, None, None)
        scale = FINE if self.row.grid == "none" else 1
        return Plan(self.row.grid, self.size[0] * scale, self.size[1] * scale)

    @property
    def start_spot(self) -> Cell | None:
        """Where pawns start, in the plan's coordinates."""
        if self.start is None or self.row.grid != "none":
            return self.start
        return self.start[0] * FINE + FINE // 2, self.start[1] * FINE + FINE // 2


def board_of(row: BoardRow) -> Board:
    """Reads a row whose cells are each valid. Raises BoardError if they do not fit together."""
    size = _size(row)
    if size is None:
        for column in ("art", "track", "spaces", "start"):
            if getattr(row, column) not in ("", "none"):
                raise BoardError(column, "This needs a fixed board. Give it a width and a height.")
        return Board(row, None, (), {}, None)
    if row.track != "none" and row.grid == "none":
        raise BoardError("track", "A track needs a grid. Set grid to square or hex.")
    track = _track(row.track, *size)
    start = _cell(row.start, "start", size, track) if row.start else None
    return Board(row, size, track, _spaces(row.spaces, size, track), start)


def _usual_width(row: BoardRow) -> int:
    return USUAL_OWN_WIDTH if row.per_player else USUAL_WIDTH


def _size(row: BoardRow) -> Cell | None:
    if row.grid == "none":
        for column in ("width", "height"):
            if getattr(row, column) > MAX_FREE_SIDE:
                limit = f"A board with no grid is at most {MAX_FREE_SIDE} pieces wide and high."
                raise BoardError(column, limit)
        width = row.width or row.height or _usual_width(row)
        return width, row.height or width
    if row.art and row.width and not row.height:
        return row.width, row.width
    if bool(row.width) != bool(row.height):
        message = "Give both a width and a height, or neither for a grid that grows."
        raise BoardError("height" if row.width else "width", message)
    return (row.width, row.height) if row.width else None


def fitted(row: Row, picture: Size, before: tuple[Row, Size] | None = None) -> Row:
    """Fills in a board's missing height, and with no grid its width, from its picture's size.

    `before` is the board and its picture's size in the version that is being edited.
    """
    assert isinstance(row, BoardRow)
    if before and row.grid == "none":
        row = _unsized(row, picture, *before)
    if (row.width and row.height) or (row.grid != "none" and not row.width):
        return row
    ratio = picture[1] / picture[0]
    if row.grid == "none":
        # Of the sizes near the usual one, take that which leaves the least margin.
        longer = range((usual := _usual_width(row)) * 5 // 6, usual * 4 // 3 + 1)
        widths = [round(each / max(ratio, 1)) or 1 for each in longer]
        best = min(widths, key=lambda each: abs(round(each * ratio) / each - ratio))
        most, width = MAX_FREE_SIDE, row.width or round(row.height / ratio) or best
    else:
        most, width = MAX_SIDE, row.width
    heights = range(1, most + 1)
    height = min(heights, key=lambda each: abs(_ratio(row.grid, width, each) - ratio))
    return row.model_copy(update={"width": min(width, most), "height": row.height or height})


def _unsized(row: BoardRow, picture: Size, old: Row, old_picture: Size) -> BoardRow:
    """Clears the sizes that followed from the old picture, if the picture or the width is new."""
    assert isinstance(old, BoardRow)
    if row.height == old.height and (row.width, picture) != (old.width, old_picture):
        # A width that the designer has just typed stays.
        both = [{"width": 0, "height": 0}] if row.width == old.width else []
        for cleared in (*both, {"height": 0}):
            if fitted(old.model_copy(update=cleared), old_picture) == old:
                return row.model_copy(update=cleared)
    return row


def _ratio(grid: str, width: int, height: int) -> float:
    across, down = extent(grid, (width, height))
    return down / across


@lru_cache(maxsize=16)
def _track(kind: str, width: int, height: int) -> tuple[Cell, ...]:
    if kind == "none":
        return ()
    if kind == "snake":
        return tuple(
            (width - 1 - x if line % 2 else x, height - 1 - line)
            for line in range(height)
            for x in range(width)
        )
    cells: dict[Cell, None] = {}
    for ring in range((min(width, height) + 1) // 2 if kind == "spiral" else 1):
        right, bottom = width - 1 - ring, height - 1 - ring
        # Clockwise from the bottom left. A ring that is one cell thick names some cells twice.
        sides = [
            *((ring, y) for y in range(bottom, ring - 1, -1)),
            *((x, ring) for x in range(ring, right + 1)),
            *((right, y) for y in range(ring, bottom + 1)),
            *((x, bottom) for x in range(right, ring - 1, -1)),
        ]
        cells |= dict.fromkeys(sides)
    return tuple(cells)


def cell_name(cell: Cell) -> str:
    """Names a cell as a spreadsheet does: A1 is the top left one, and AA1 the 27th across."""
    high, low = divmod(cell[0], 26)
    return f"{chr(64 + high) if high else ''}{chr(65 + low)}{cell[1] + 1}"


def _cell(text: str, column: str, size: Cell, track: tuple[Cell, ...]) -> Cell:
    match = re.fullmatch(r"([A-Z]{0,2}) ?([0-9]{1,4})", half_width(text).strip().upper())
    if match and match[1]:
        x = sum(26**power * (ord(each) - 64) for power, each in enumerate(match[1][::-1])) - 1
        if x < size[0] and 1 <= int(match[2]) <= size[1]:
            return x, int(match[2]) - 1
    elif match and 1 <= int(match[2]) <= len(track):
        return track[int(match[2]) - 1]
    numbers = f", or a number from 1 to {len(track)}" if track else ""
    last = cell_name((size[0] - 1, size[1] - 1))
    raise BoardError(
        column, f"{quoted(text)} is not on this board. Write a cell from A1 to {last}{numbers}."
    )


def _spaces(text: str, size: Cell, track: tuple[Cell, ...]) -> dict[Cell, str]:
    # A comma starts an entry only before "CELL:", so that a label may hold one.
    parts = re.split(r"[;\n；]|[,，](?= *[A-Za-z]{0,2}\d+ *[:：])", text)
    entries = [each.strip() for each in parts if each.strip()]
    if len(entries) > MAX_SPACES:
        raise BoardError("spaces", f"It has more than {MAX_SPACES} entries.")
    spaces: dict[Cell, str] = {}
    for entry in entries:
        where, _, label = (part.strip() for part in entry.replace("：", ":").partition(":"))
        if not label:
            hint = "Write a cell, a colon and its text, such as B3: Castle."
            raise BoardError("spaces", f"{quoted(entry)} is not understood. {hint}")
        if len(label) > MAX_LABEL:
            raise BoardError("spaces", f"{quoted(label)} is over {MAX_LABEL} characters.")
        if (cell := _cell(where, "spaces", size, track)) in spaces:
            raise BoardError("spaces", f"The cell {quoted(where)} is there twice.")
        spaces[cell] = label
    return spaces
