# playbench: compile
"""What each finger and each recipe scores, were the game to end now."""

from typing import final

from rules.games.finger_food import effects as fx
from rules.games.finger_food.board import FOOD, Cell, Recipe
from rules.games.finger_food.hands import PIECES, UNUSED, Hands


def watched(hands: Hands, square: int) -> list[int]:
    """Returns the squares that decide what a finger on this square scores."""
    cell, grid = hands.cells[square], hands.board.grid
    if cell.type.counts == fx.IN_LINE:
        return grid.lines[square]
    if cell.type.counts == fx.NEIGHBOUR or cell.type.effect == fx.LOWEST_NEIGHBOUR:
        return grid.neighbours[square]
    if cell.type.counts == fx.DIAGONAL:
        return grid.diagonals[square]
    return cell.targets


def whose(kind: fx.SquareType) -> int:
    """Returns whose fingers an effect counts: OWN, RIVAL or ANY."""
    if kind.counts == fx.HELD or kind.effect == fx.IF_ALL_HELD or kind.effect == fx.IF_MOST:
        return fx.OWN
    return kind.target if kind.target == fx.OWN or kind.target == fx.RIVAL else fx.ANY


def taken(hands: Hands, seat: int, squares: list[int], by: int, fingers: bool = False) -> int:
    """Counts the squares occupied by OWN, RIVAL or ANY fingers, or with `fingers`, the fingers."""
    total = 0
    for square in squares:
        there = hands.fingers_on(square)
        if there and by != fx.ANY:
            own = hands.own_on(seat, square)
            there = own if by == fx.OWN else there - own
        if there:
            total += there if fingers else 1
    return total


def most_of_a_rival(hands: Hands, seat: int, squares: list[int]) -> int:
    most = 0
    for rival in range(hands.players):
        if rival != seat:
            most = max(most, taken(hands, rival, squares, fx.OWN))
    return most


def holding(hands: Hands, seat: int, cell: Cell) -> int:
    count = 0
    for piece in range(seat * PIECES, seat * PIECES + hands.fingers):
        if hands.at[piece] != UNUSED and hands.cell_under(piece) is cell:
            count += 1
    return count


def missing(hands: Hands, seat: int, recipe: Recipe) -> int:
    """Counts the ingredients that a seat lacks for a recipe. A finger may serve several recipes."""
    lacking = spare = 0
    for place, cell in enumerate(recipe.items):
        if not place or cell is not recipe.items[place - 1]:
            spare = holding(hands, seat, cell)
        if spare:
            spare -= 1
        else:
            lacking += 1
    if lacking and recipe.points > 0:
        for cell in hands.board.types:
            if cell.type.effect == fx.WILD:
                lacking -= holding(hands, seat, cell)
    return max(lacking, 0)


def completed(hands: Hands, seat: int) -> list[Recipe]:
    return [recipe for recipe in hands.board.recipes if not missing(hands, seat, recipe)]


def largest_group(hands: Hands) -> int:
    seen = [False] * hands.board.grid.size
    largest = 0
    for start in hands.at:
        if start == UNUSED or seen[start]:
            continue
        seen[start] = True
        size, frontier = 0, [start]
        while frontier:
            square = frontier.pop()
            size += hands.fingers_on(square)
            for other in hands.board.grid.neighbours[square]:
                if hands.fingers_on(other) and not seen[other]:
                    seen[other] = True
                    frontier.append(other)
        largest = max(largest, size)
    return largest


def count(hands: Hands, piece: int) -> int:
    """Returns the count that a finger's effect scores by, such as its occupied neighbours."""
    seat, square = piece // PIECES, hands.at[piece]
    kind = hands.cells[square].type
    if kind.effect == fx.SHARED:
        return hands.fingers_on(square)
    if kind.counts == fx.TYPE:
        return len([cell for cell in hands.board.types if holding(hands, seat, cell)])
    if kind.counts == fx.MACHINE_USED:
        return hands.machines_used[seat]
    if kind.counts == fx.RECIPE:
        return len(completed(hands, seat))
    if kind.counts == fx.GROUP:
        return largest_group(hands)
    squares = watched(hands, square)
    found = taken(hands, seat, squares, whose(kind), kind.counts == fx.IN_LINE)
    return len(squares) - found if kind.counts == fx.FREE else found


def copies(kind: fx.SquareType) -> bool:
    return kind.effect == fx.LOWEST_NEIGHBOUR or kind.effect == fx.LOWEST_HELD


def own_points(hands: Hands, piece: int) -> int:
    """Returns a finger's score before copying and scalding; 0 if it copies another's score."""
    cell = hands.cell_under(piece)
    kind, effect = cell.type, cell.type.effect
    if effect > fx.SHARED:
        return kind.amount
    if copies(kind):
        return 0
    found = count(hands, piece)
    if effect == fx.PER or effect == fx.SHARED:
        return kind.amount * found
    if effect == fx.LESS:
        return kind.amount - kind.number * found
    if effect == fx.IF:
        met = found >= kind.number
    elif effect == fx.IF_MOST:
        met = found > most_of_a_rival(hands, piece // PIECES, cell.targets)
    elif effect == fx.IF_ODD:
        met = found % 2 == 1
    else:
        met = found == len(cell.targets)
    return kind.amount if met else 0


def lowest(hands: Hands, piece: int, points: list[int]) -> int:
    """Returns the lowest of `points` among the fingers that this one may copy; 0 if none."""
    only_own = hands.cell_under(piece).type.effect == fx.LOWEST_HELD
    found, least = False, 0
    for square in watched(hands, hands.at[piece]):
        if not hands.fingers_on(square) or square == hands.at[piece]:
            continue
        for other, there in enumerate(hands.at):
            if there == square and not (only_own and other // PIECES != piece // PIECES):
                least = min(least, points[other]) if found else points[other]
                found = True
    return least


def scalding(hands: Hands, piece: int) -> int:
    """Returns the points that a finger loses to rivals on scald machines in its row and column."""
    loss = 0
    for square in hands.board.grid.lines[hands.at[piece]]:
        kind = hands.cells[square].type
        if kind.effect == fx.SCALD:
            loss += kind.number * (hands.fingers_on(square) - hands.own_on(piece // PIECES, square))
    return loss


def settle(hands: Hands, points: list[int], scale: int) -> list[int]:
    """Returns each finger's final points: fills in copied scores, then subtracts scalding.

    In both `points` and the result, one point is worth `scale`.
    """
    scalds = any(cell.type.effect == fx.SCALD for cell in hands.board.types)
    settled = points.copy()
    for piece, square in enumerate(hands.at):
        if square == UNUSED:
            continue
        cell = hands.cells[square]
        if cell.role == FOOD and copies(cell.type):
            settled[piece] = cell.type.amount * lowest(hands, piece, points)
        if scalds:
            settled[piece] -= scale * scalding(hands, piece)
    return settled


@final
class Scores:
    def __init__(self, hands: Hands) -> None:
        self.plain = [
            0 if square == UNUSED else own_points(hands, piece)
            for piece, square in enumerate(hands.at)
        ]
        self.fingers = settle(hands, self.plain, 1)
        self.recipes = [completed(hands, seat) for seat in range(hands.players)]
        self.totals = [0] * hands.players
        for piece, points in enumerate(self.fingers):
            self.totals[piece // PIECES] += points
        for seat, recipes in enumerate(self.recipes):
            for recipe in recipes:
                self.totals[seat] += recipe.points
