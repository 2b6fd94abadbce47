"""Draws the board as one printable page, which holds the whole game and its rules."""

from dataclasses import dataclass

from rules.drawing.faces import MARGIN, Box, Face, Figure, Polygon, Stroke, Text
from rules.drawing.icons import CREDIT
from rules.drawing.pen import WHITE, Pen, mix
from rules.games.finger_food.board import FOOD, HAND, MONEY, TUTORIAL, Board, Cell
from rules.games.finger_food.box import Contents
from rules.games.finger_food.views import MONEY_COLOR, color
from rules.games.finger_food.wobble import UNIT, Wobble

# 10 by 7.5 inches, which leaves a printer's margin on both A4 and Letter.
PAGE = (3000, 2250)
EDGE = MARGIN + 6
FOOTER = 92
LINE = 9
MAX_STRETCH = 1.15

COCOA = "#3d2314"
PAPER = "#fffaf0"
SKIN = "#ffe9d2"
COIN = "#1c6b35"
BAD = "#b3261e"
# The strokes of the five fingers, thumb first, in a hand about 100 units across.
_FINGERS = ("-20,28 -45,8", "-18,6 -29,-30", "-1,2 -3,-43", "14,4 23,-35", "25,16 43,-11")


@dataclass(frozen=True)
class Frame:
    """Where the grid lies on the page."""

    left: float
    top: float
    wide: float
    tall: float
    columns: int

    def box(self, square: int, span: int = 1) -> Box:
        y, x = divmod(square, self.columns)
        left, top = self.left + x * self.wide, self.top + y * self.tall
        return Box(left, top, span * self.wide, span * self.tall)


def _part(box: Box, left: float, top: float, right: float, bottom: float, radius: float = 0) -> Box:
    """Returns a part of a box, whose edges are given in percent of that box."""
    wide, tall = box.width / 100, box.height / 100
    x, y = box.x + left * wide, box.y + top * tall
    return Box(x, y, (right - left) * wide, (bottom - top) * tall, radius * tall)


def _pen_at(pen: Pen, box: Box, x: float, y: float) -> Pen:
    """Returns a pen at (x, y) in percent of a box, scaled to 100 units for its shorter side."""
    size = min(box.width, box.height) / 100
    return pen.at(box.x + box.width * x / 100, box.y + box.height * y / 100, size)


def _label(pen: Pen, text: str, box: Box, ink: str = COCOA) -> None:
    pen.write(Text(text, box, int(box.height / 1.25), ink, "display", min_size=16))


def _picture(pen: Pen, box: Box, icon: str, name: str, x: float, y: float, size: float) -> None:
    """Draws a type's icon, or its initial if it has none."""
    if icon:
        _pen_at(pen, box, x, y).icon(icon, 0, 0, size)
    else:
        half = size * 0.45
        _label(pen, name[0].upper(), _part(box, x - half, y - half, x + half, y + half))


def _hand(pen: Pen, ban: int) -> None:
    fingers = [pen.line(path, 13) for path in _FINGERS]
    pen.inked(SKIN, pen.oval(2, 22, 28, 25), *fingers, width=3.5)
    pen.flat(COCOA, *(fingers[place] for place in range(HAND) if (ban >> place) & 1))
    pen.flat(SKIN, pen.oval(2, 23, 27, 23))


def _corner(pen: Pen, box: Box, cell: Cell) -> None:
    """Draws a type's price or its forbidden fingers, in the square's top right corner."""
    x, y, size = 78, 22, 30
    spot = _pen_at(pen, box, x, y)
    if cell.price:
        spot.inked(COIN, spot.oval(0, 0, size / 2), width=1)
        half = size * 0.46
        _label(
            pen,
            f"${cell.price}",
            _part(box, x - half, y - half * 0.8, x + half, y + half * 0.8),
            WHITE,
        )
    elif cell.ban:
        spot.inked(WHITE, spot.oval(0, 0, size * 0.56), width=0.8)
        _hand(spot.at(0, -size * 0.02, size / 104), cell.ban)


def _food(pen: Pen, board: Board, box: Box, cell: Cell) -> None:
    plate, tint = _pen_at(pen, box, 50, 45), color(board, cell)
    if cell.type.machine:
        teeth = [plate.at(0, 0, turn=45 * n).polygon("-8,-27 -6,-35 6,-35 8,-27") for n in range(8)]
        plate.flat(WHITE, plate.oval(0, 0, 29), *teeth)
    else:
        plate.flat(mix(tint, COCOA, 0.16), plate.oval(1, 2, 32))
        plate.flat(WHITE, plate.oval(0, 0, 32))
        plate.flat(mix(tint, WHITE, 0.72), plate.oval(0, 0, 26))
    _picture(pen, box, cell.type.icon, cell.type.name, 50, 45, 54)
    # The name goes below the plate, so that a finger does not cover it.
    _label(pen, cell.type.name, _part(box, 12, 79, 88, 93))
    _corner(pen, box, cell)


def _money(pen: Pen, box: Box, cell: Cell) -> None:
    spot = _pen_at(pen, box, 50, 45)
    note = "-34,-20 34,-20 34,20 -34,20"
    for turn in (-12, 8)[: cell.value - 1]:
        behind = spot.at(0, 0, turn=turn)
        behind.inked(mix(MONEY_COLOR, COIN, 0.45), behind.polygon(note), width=1)
    spot.inked(COIN, spot.polygon(note), width=1)
    spot.flat(MONEY_COLOR, spot.line("-30,-16 30,-16 30,16 -30,16 -30,-16", 1))
    _label(pen, f"${cell.value}", _part(box, 24, 29, 76, 61), WHITE)
    _label(pen, "Money", _part(box, 12, 79, 88, 93))


def _tutorial(pen: Pen, board: Board, box: Box, topic: int) -> None:
    cell = board.types[topic - len(board.notes)] if topic >= len(board.notes) else None
    if cell:
        title, icon, text, ink = cell.type.name, cell.type.icon, cell.type.text, COCOA
    else:
        note = board.notes[topic]
        title, icon, text, ink = note.title, note.icon, note.text, WHITE
    pen.flat(color(board, cell) if cell else COCOA, _part(box, 0, 0, 100, 31))
    spot = _pen_at(pen, box, 17, 16)
    spot.flat(WHITE, spot.oval(0, 0, 12))
    _picture(pen, box, icon, title, 17, 16, 21)
    _label(pen, title, _part(box, 31, 7, 96, 25), ink)
    size = int(box.height * 0.115)
    pen.write(Text(text, _part(box, 5, 34, 95, 96), size, COCOA, "bold", min_size=16))


def _book(pen: Pen, board: Board, box: Box) -> None:
    pen.flat("#a8432b", box)
    pen.flat(PAPER, _part(box, 5, 16, 95, 96, 2))
    _label(pen, "Recipe book", _part(box, 5, 2.5, 95, 14.5), WHITE)
    step = 78 / max(len(board.recipes), 4)
    for place, recipe in enumerate(board.recipes):
        middle = 17 + step * (place + 0.5)
        if place:
            pen.flat("#e8d5bb", _part(box, 8, middle - step / 2 - 0.2, 92, middle - step / 2 + 0.2))
        for column, cell in enumerate(recipe.items):
            x = 14 + 13.4 * column
            spot = _pen_at(pen, box, x, middle)
            spot.flat(color(board, cell), spot.oval(0, 0, 6.1))
            _picture(pen, box, cell.type.icon, cell.type.name, x, middle, 10.5)
        points = f"{recipe.points:+}".replace("-", "−")
        ink = BAD if recipe.points < 0 else COCOA
        _label(pen, points, _part(box, 75, middle - 6, 94, middle + 6), ink)


def _frame(board: Board, size: tuple[int, int]) -> Frame:
    grid = board.grid
    width, height = size[0] - 2 * EDGE, size[1] - 2 * EDGE - FOOTER
    wide, tall = width / grid.columns, height / grid.rows
    wide, tall = min(wide, tall * MAX_STRETCH), min(tall, wide * MAX_STRETCH)
    left, top = (width - wide * grid.columns) / 2, (height - tall * grid.rows) / 2
    return Frame(EDGE + left, EDGE + top, wide, tall, grid.columns)


def _footer(pen: Pen, board: Board, size: tuple[int, int]) -> None:
    strip = Box(EDGE, size[1] - MARGIN - FOOTER + 10, size[0] - 2 * EDGE, FOOTER - 10)
    pen.write(Text("Finger Food", _part(strip, 0, 0, 22, 100), 68, COCOA, "display", "left"))
    small = f"Board {board.seed} · 2 to 6 players · A game by Pandaqi · {CREDIT}"
    pen.write(Text(small, _part(strip, 22, 0, 100, 100), 32, COCOA, "body", "right"))


def board_face(board: Board, wobble: int, title: str) -> Face:
    size = PAGE if board.grid.columns >= board.grid.rows else (PAGE[1], PAGE[0])
    pen, frame, lines = Pen(), _frame(board, size), Wobble(board, wobble)
    book = board.grid.book() if board.recipes else []
    borders = []
    for square, cell in enumerate(board.cells):
        if square in book:
            continue
        outline = tuple(
            pen.point(frame.left + x * frame.wide / UNIT, frame.top + y * frame.tall / UNIT)
            for x, y in lines.outline(square)
        )
        pen.flat(PAPER if cell.role == TUTORIAL else color(board, cell), Polygon(outline))
        borders.append(Figure((Stroke((*outline, outline[0]), LINE),), COCOA))
    for square, cell in enumerate(board.cells):
        if cell.role == FOOD:
            _food(pen, board, frame.box(square), cell)
        elif cell.role == MONEY:
            _money(pen, frame.box(square), cell)
        elif cell.role == TUTORIAL:
            _tutorial(pen, board, frame.box(square), cell.value)
    if book:
        box = frame.box(book[0], 2)
        _book(pen, board, box)
        right, bottom = box.x + box.width, box.y + box.height
        corners = [(box.x, box.y), (right, box.y), (right, bottom), (box.x, bottom), (box.x, box.y)]
        borders.append(Figure((pen.line(corners, LINE),), COCOA))
    _footer(pen, board, size)
    return Face("board", title, 1, size, (*pen.shapes, *borders))


def faces(box: Contents) -> list[Face]:
    """Returns the face of the board, or of a sample board if each game gets a fresh one."""
    if board := box.pinned():
        return [board_face(board, box.settings.wobble, f"Board {board.seed}")]
    return [board_face(box.sample(), box.settings.wobble, "A sample board")]
