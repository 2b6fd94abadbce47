# playbench: compile
"""Generates the recipe book. Each recipe comes from squares that one hand can hold at once."""

from typing import Final

from rules.engine.rng import Rng
from rules.games.finger_food.board import FOOD, Board, Cell, Recipe
from rules.games.finger_food.terms import FREE_FOR_ALL, PARTS, Terms

TRIES: Final = 6


def _goes_with(terms: Terms, square: int, held: list[int]) -> bool:
    grid = terms.grid
    for other in held:
        if terms.reach and grid.distance(square, other) > terms.reach:
            return False
        if terms.adjacency != FREE_FOR_ALL:
            for neighbour in grid.neighbours[square]:
                if neighbour == other:
                    return False
    return True


def can_pay(terms: Terms, board: Board, bought: list[int]) -> bool:
    """Whether a hand on the `bought` squares can also cover enough money to pay for the last."""
    owed = board.cells[bought[-1]].price
    held = bought.copy()
    for square in board.money:
        if owed <= 0 or len(held) >= terms.fewest_fingers:
            break
        if _goes_with(terms, square, held):
            held.append(square)
            owed -= board.cells[square].value
    return owed <= 0


def _handful(terms: Terms, board: Board, squares: list[int], length: int) -> list[Cell]:
    """Picks the first `length` squares that one hand can hold at once, and returns their cells.

    The list is shorter if too few can be held.
    """
    held: list[int] = []
    # Priced squares are bought first, while the other fingers are free to fetch money.
    bought: list[int] = []
    used = 0
    for square in squares:
        cell = board.cells[square]
        finger = 0
        while ((used | cell.ban) >> finger) & 1:
            finger += 1
        if finger >= terms.fewest_fingers or not _goes_with(terms, square, held):
            continue
        if cell.price:
            if not can_pay(terms, board, [*bought, square]):
                continue
            bought.append(square)
        used |= 1 << finger
        held.append(square)
        if len(held) == length:
            break
    return sorted([board.cells[square] for square in held], key=_alphabetical)


def _alphabetical(cell: Cell) -> str:
    return cell.type.name.casefold()


def _new_recipe(
    terms: Terms, board: Board, squares: list[int], length: int, rng: Rng
) -> Recipe | None:
    for _ in range(TRIES):
        # Drawing squares, not types, makes the common types likelier.
        rng.shuffle(squares)
        items = _handful(terms, board, squares, length)
        if len(items) == length and all(items != recipe.items for recipe in board.recipes):
            worth = sum([PARTS * terms.recipe_points // cell.count for cell in items])
            return Recipe(items, max(1, (worth + PARTS // 2) // PARTS))
    return None


def write_recipes(terms: Terms, board: Board, rng: Rng) -> bool:
    if not terms.recipes.high:
        return True
    squares = [
        square
        for square in board.playable
        if board.cells[square].role == FOOD and not board.cells[square].type.machine
    ]
    lengths = terms.recipe_lengths
    for place in range(terms.recipes.draw(rng)):
        recipe = _new_recipe(terms, board, squares, lengths[place % len(lengths)], rng)
        if recipe is None:
            return False
        if place and rng.below(PARTS) < terms.negative_recipes:
            recipe.points = -recipe.points
        board.recipes.append(recipe)
    return True
