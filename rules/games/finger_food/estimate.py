# playbench: compile
"""The bots' estimate: what each seat can expect to score once the unused fingers are down.

Points and chances are in whole hundredths. None of this is a rule.
"""

from typing import Final, final

from rules.games.finger_food import effects as fx
from rules.games.finger_food.board import Recipe
from rules.games.finger_food.hands import PIECES, UNUSED, Hands
from rules.games.finger_food.scoring import (
    copies,
    count,
    missing,
    most_of_a_rival,
    own_points,
    settle,
    taken,
    watched,
    whose,
)
from rules.games.finger_food.terms import ALL_APART

WHOLE: Final = 100
A_FINGER: Final = 400
A_COIN: Final = 60
# The percent chance of getting each further square that a goal needs: EASY_STEP where many would
# do, and HARD_STEP where a few are contested.
EASY_STEP: Final = 80
HARD_STEP: Final = 45


def _steps(chance: int, steps: int, possible: int) -> int:
    """Returns the percent chance that all `steps` succeed, or 0 if fewer are `possible`."""
    if steps > possible:
        return 0
    total = WHOLE
    for _ in range(steps):
        total = total * chance // WHOLE
    return total


@final
class Outlook:
    def __init__(self, hands: Hands) -> None:
        self.hands = hands
        self.all_apart = hands.terms.adjacency == ALL_APART
        playable = hands.board.playable
        self.free = max(1, self.open(0, playable, fx.ANY))
        # The fingers that each seat will still place. Under all_apart each uses about two squares.
        most = (self.free + hands.players) // (2 * hands.players) if self.all_apart else self.free
        self.left = [min(len(hands.unused(seat)), most) for seat in range(hands.players)]
        self.all_left = min(sum(self.left), self.free)

    def open(self, seat: int, squares: list[int], by: int) -> int:
        hands, total = self.hands, 0
        crowds = self.all_apart or by == fx.OWN
        for square in squares:
            if hands.fingers_on(square) < hands.cells[square].room and not (
                crowds and hands.crowded_by(seat, square) != UNUSED
            ):
                total += 1
        return total

    def coming(self, seat: int, by: int) -> int:
        if by == fx.OWN:
            return self.left[seat]
        return max(0, self.all_left - self.left[seat]) if by == fx.RIVAL else self.all_left

    def growth(self, piece: int) -> int:
        """Estimates how much the count that a finger scores by will still change, in hundredths."""
        hands, seat = self.hands, piece // PIECES
        kind = hands.cell_under(piece).type
        if kind.effect == fx.SHARED:
            spare = kind.number - hands.fingers_on(hands.at[piece])
            return min(spare, self.all_left) * EASY_STEP
        if kind.counts == fx.GROUP:
            return 0 if self.all_apart else self.all_left * HARD_STEP
        if kind.counts >= fx.TYPE:
            return min(self.left[seat], 4) * (10 if kind.effect == fx.LESS else 25)
        by = whose(kind)
        room = self.open(seat, watched(hands, hands.at[piece]), by)
        more = WHOLE * room * self.coming(seat, by) // self.free
        if by == fx.OWN and kind.effect == fx.PER:
            # A player aims for these.
            return max(more, min(room // 2, self.left[seat]) * EASY_STEP)
        return -more if kind.counts == fx.FREE else more

    def chance(self, piece: int, found: int) -> int:
        """Estimates the percent chance that a finger's scoring condition holds at the end."""
        hands, seat = self.hands, piece // PIECES
        cell = hands.cell_under(piece)
        kind, by = cell.type, whose(cell.type)
        if kind.counts >= fx.TYPE:
            return _steps(EASY_STEP, kind.number - found, self.left[seat])
        if kind.counts == fx.FREE:
            return WHOLE if WHOLE * found + self.growth(piece) >= WHOLE * kind.number else 0
        squares = watched(hands, hands.at[piece])
        possible = min(self.open(seat, squares, by), self.coming(seat, by))
        if kind.effect == fx.IF:
            return _steps(95 if possible > 2 else EASY_STEP, kind.number - found, possible)
        if kind.effect == fx.IF_ALL_OCCUPIED:
            return _steps(EASY_STEP + 10, len(squares) - found, possible)
        if kind.effect == fx.IF_ALL_HELD:
            return _steps(HARD_STEP, len(squares) - found, possible)
        undecided = min(len(squares) - taken(hands, seat, squares, fx.ANY), self.all_left)
        if kind.effect == fx.IF_ODD:
            return WHOLE // 2 if undecided else WHOLE * (found % 2)
        lead = found - most_of_a_rival(hands, seat, squares)
        if lead > undecided or lead + possible <= 0:
            return WHOLE if lead > 0 else 0
        return max(5, min(95, 30 + 20 * lead))

    def points(self, piece: int) -> int:
        kind = self.hands.cell_under(piece).type
        if kind.effect > fx.SHARED or copies(kind) or not self.all_left:
            return WHOLE * own_points(self.hands, piece)
        found = count(self.hands, piece)
        if kind.effect == fx.PER or kind.effect == fx.SHARED:
            return kind.amount * (WHOLE * found + self.growth(piece))
        if kind.effect == fx.LESS:
            return WHOLE * kind.amount - kind.number * (WHOLE * found + self.growth(piece))
        return kind.amount * self.chance(piece, found)

    def recipe(self, seat: int, recipe: Recipe) -> int:
        step = HARD_STEP if recipe.points > 0 else 15
        return recipe.points * _steps(step, missing(self.hands, seat, recipe), self.left[seat])

    def savings(self, seat: int) -> int:
        """Values a seat's money, if a square is left to buy.

        Paying also frees the fingers on it.
        """
        hands = self.hands
        money = hands.money(seat)
        if not money or not self.left[seat]:
            return 0
        price = 0
        for square in hands.board.playable:
            cell = hands.cells[square]
            if cell.price > price and self.open(seat, [square], fx.OWN):
                price = cell.price
        if not price:
            return 0
        returning = min(len(hands.on_money(seat)), 1 if money >= 2 * price else 2, self.left[seat])
        return A_COIN * min(money, price) + returning * A_FINGER * EASY_STEP // WHOLE

    def totals(self) -> list[int]:
        hands = self.hands
        points = [
            0 if square == UNUSED else self.points(piece) for piece, square in enumerate(hands.at)
        ]
        totals = [A_FINGER * self.left[seat] + self.savings(seat) for seat in range(hands.players)]
        for piece, settled in enumerate(settle(hands, points, WHOLE)):
            totals[piece // PIECES] += settled
        for recipe in hands.board.recipes:
            for seat in range(hands.players):
                totals[seat] += self.recipe(seat, recipe)
        return totals
