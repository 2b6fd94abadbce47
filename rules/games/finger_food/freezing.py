"""Converts a generated board to rows of the sheet `board`, for editing by hand, and back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from rules.games.finger_food.board import BOOK, FOOD, MONEY, TUTORIAL, Board, Cell, Recipe
from rules.games.finger_food.effects import NO_TYPE
from rules.games.finger_food.settings import BOARD, FINGERS, MAX_POINTS, BoardRow
from rules.games.finger_food.terms import Terms
from rules.problems import Problem, Refused, quoted, suggestion
from rules.sheets.sheet import MAX_PROBLEMS

MAX_RECIPES, MAX_ITEMS, MAX_AMOUNT = 6, 5, 20
T = TypeVar("T")


def rows_of(board: Board) -> Iterator[BoardRow]:
    yield BoardRow(name="Board", kind="board", value=board.seed)
    for cell in board.types:
        banned = tuple(name for place, name in enumerate(FINGERS) if cell.ban >> place & 1)
        yield BoardRow(name=cell.type.name, kind="type", value=cell.price, banned=banned)
    for square, cell in enumerate(board.cells):
        name = board.grid.name(square)
        if cell.role == FOOD:
            yield BoardRow(name=name, kind="food", shows=cell.type.name)
        elif cell.role == MONEY:
            yield BoardRow(name=name, kind="money", value=cell.value)
        elif cell.role == BOOK:
            yield BoardRow(name=name, kind="book")
        elif cell.value < len(board.notes):
            yield BoardRow(name=name, kind="rule", shows=board.notes[cell.value].title)
        else:
            about = board.types[cell.value - len(board.notes)]
            yield BoardRow(name=name, kind="tutorial", shows=about.type.name)
    for number, recipe in enumerate(board.recipes, 1):
        items = " + ".join(cell.type.name for cell in recipe.items)
        yield BoardRow(name=f"Recipe {number}", kind="recipe", shows=items, value=recipe.points)


class _Reader:
    """Reads the rows of the sheet `board`, and collects all problems to report them together."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.problems: list[Problem] = []
        self.types: dict[str, Cell] = {}

    def need(self, holds: object, row: BoardRow | None, column: str, message: str) -> bool:
        if not holds:
            place = f"In the row {quoted(row.name)}: " if row else ""
            self.problems.append(Problem(place + message, sheet=BOARD.name, column=column))
        return bool(holds)

    def look_up(self, name: str, known: Mapping[str, T], row: BoardRow, column: str) -> T | None:
        if (found := known.get(name.strip().casefold())) is None:
            hint = suggestion(name, known) if known else ""
            self.need(False, row, column, f"{quoted(name)} cannot stand here. {hint}")
        return found

    def read_types(self, rows: Sequence[BoardRow]) -> None:
        terms = self.terms
        offers = {each.type.name.casefold(): each for each in terms.ingredients + terms.machines}
        names = [row.name.casefold() for row in rows]
        chosen = {offers[name].type.row for name in names if name in offers}
        for row, name in zip(rows, names, strict=True):
            self.need(name not in self.types, row, "name", "This type is there twice.")
            if not (offer := self.look_up(name, offers, row, "name")):
                continue
            lacking = ", ".join(each.name for each in offer.bundle if each.row not in chosen)
            self.need(not lacking, row, "name", f"It needs {lacking} on the board.")
            self.need(chosen.isdisjoint(offer.clashes), row, "name", "It excludes another type.")
            most = MAX_AMOUNT if terms.money_squares else 0
            self.need(0 <= row.value <= most, row, "value", f"A price here is from 0 to {most}.")
            allowed = terms.banned_fingers.high or not row.banned
            self.need(allowed, row, "banned", "This needs the setting fixed_fingers.")
            self.types[name] = cell = Cell(FOOD, offer.type)
            cell.price, cell.ban = row.value, sum(1 << FINGERS.index(f) for f in set(row.banned))

    def cell(self, row: BoardRow) -> Cell:
        notes = [note.title.casefold() for note in self.terms.notes]
        if row.kind == "food" and (cell := self.look_up(row.shows, self.types, row, "shows")):
            cell.count += 1
            return cell
        if row.kind == "money":
            self.need(self.terms.money_squares, row, "kind", "This needs the setting money.")
            self.need(1 <= row.value <= MAX_AMOUNT, row, "value", f"Money is 1 to {MAX_AMOUNT}.")
            return Cell(MONEY, NO_TYPE, row.value)
        if row.kind in ("rule", "tutorial"):
            first, titles = (0, notes) if row.kind == "rule" else (len(notes), list(self.types))
            topics = {title: topic for topic, title in enumerate(titles, first)}
            return Cell(TUTORIAL, NO_TYPE, self.look_up(row.shows, topics, row, "shows") or 0)
        return Cell(BOOK)

    def cells(self, rows: Sequence[BoardRow], has_recipes: bool) -> list[Cell]:
        grid = self.terms.grid
        squares = {grid.name(square).casefold(): square for square in range(grid.size)}
        book = grid.book() if has_recipes else []
        found: dict[int, Cell] = {}
        for row in rows:
            if (square := self.look_up(row.name, squares, row, "name")) is not None:
                self.need(square not in found, row, "name", "This square is there twice.")
                message = "With recipes, the book is the four squares at the bottom right."
                self.need((row.kind == "book") == (square in book), row, "kind", message)
                found[square] = self.cell(row)
        lacking = ", ".join(name.upper() for name in squares if squares[name] not in found)
        self.need(not lacking, None, "name", f"These squares have no row: {lacking}.")
        unused = ", ".join(cell.type.name for cell in self.types.values() if not cell.count)
        self.need(not unused, None, "shows", f"No square shows {unused}.")
        self.need(self.types, None, "kind", "A board needs at least one type.")
        return [found[square] for square in sorted(found)]

    def recipe(self, row: BoardRow) -> Recipe:
        ingredients = {name: cell for name, cell in self.types.items() if not cell.type.machine}
        names = sorted(row.shows.casefold().split(" + ")[: MAX_ITEMS + 1], key=str.strip)
        self.need(len(names) <= MAX_ITEMS, row, "shows", f"It has over {MAX_ITEMS} ingredients.")
        self.need(row.value <= MAX_POINTS, row, "value", f"It has over {MAX_POINTS} points.")
        self.need(self.terms.recipes.high, row, "kind", "This needs the setting recipe_book.")
        items = (self.look_up(name, ingredients, row, "shows") for name in names)
        return Recipe([item for item in items if item], row.value)


def board_of(terms: Terms, rows: Sequence[BoardRow]) -> Board:
    """Builds a board from the rows of the sheet `board`, or raises Refused.

    Unlike the generator, it does not check that the board is fair or its prices can be paid.
    """
    reader = _Reader(terms)
    reader.read_types([row for row in rows if row.kind == "type"])
    recipes = [reader.recipe(row) for row in rows if row.kind == "recipe"]
    reader.need(len(recipes) <= MAX_RECIPES, None, "kind", f"A book holds {MAX_RECIPES} recipes.")
    squares = [row for row in rows if row.kind not in ("board", "type", "recipe")]
    cells = reader.cells(squares, bool(recipes))
    if reader.problems:
        raise Refused(*reader.problems[:MAX_PROBLEMS])
    board = Board(terms.grid, cells, list(reader.types.values()), terms.notes)
    board.seed = next((abs(row.value) for row in rows if row.kind == "board"), 0)
    board.recipes = recipes
    return board
