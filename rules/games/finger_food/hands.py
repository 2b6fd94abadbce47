# playbench: compile
"""Where everybody's fingers are, and where one may go.

A piece is one seat's finger: ten times the seat, plus 0 to 4 for the right hand from the thumb,
or 5 to 9 for the left.
"""

from typing import Final, final

from rules.games.finger_food.board import FINGER_NAMES, HAND, MONEY, Board, Cell
from rules.games.finger_food.effects import DISCOUNT
from rules.games.finger_food.terms import ALL_APART, FREE_FOR_ALL, Terms

PIECES: Final = 10
UNUSED: Final = -1

# The reasons why a finger may not go on a square, which the `bars_` methods return.
ALLOWED: Final = 0
NO_ROOM: Final = 1
TOO_CLOSE: Final = 2
TOO_DEAR: Final = 3
BANNED: Final = 4
TOO_FAR: Final = 5
MONEY_OR_PRICE: Final = 6


@final
class Hands:
    """The positions of all players' fingers on a board, and the rules for placing them."""

    def __init__(
        self,
        terms: Terms,
        board: Board,
        fingers: int,
        at: list[int],
        load: list[int],
        machines_used: list[int],
    ) -> None:
        self.terms = terms
        self.board = board
        self.cells = board.cells
        self.fingers = fingers
        self.players = len(machines_used)
        # Each piece's square.
        self.at = at
        # For each square, a packed count of fingers: four bits for each seat, then the total.
        self.load = load
        self.machines_used = machines_used

    def clone(self) -> "Hands":
        at, load, used = self.at.copy(), self.load.copy(), self.machines_used.copy()
        return Hands(self.terms, self.board, self.fingers, at, load, used)

    def fingers_on(self, square: int) -> int:
        return self.load[square] >> 24

    def own_on(self, seat: int, square: int) -> int:
        return (self.load[square] >> (4 * seat)) & 15

    def put(self, piece: int, square: int) -> None:
        """Puts a finger on a square, or takes it off the board if `square` is UNUSED."""
        weight = (1 << 24) + (1 << (4 * (piece // PIECES)))
        if self.at[piece] != UNUSED:
            self.load[self.at[piece]] -= weight
        if square != UNUSED:
            self.load[square] += weight
        self.at[piece] = square

    def cell_under(self, piece: int) -> Cell:
        return self.cells[self.at[piece]]

    def placed(self, seat: int) -> list[int]:
        first = seat * PIECES
        return [piece for piece in range(first, first + self.fingers) if self.at[piece] != UNUSED]

    def unused(self, seat: int) -> list[int]:
        first = seat * PIECES
        return [piece for piece in range(first, first + self.fingers) if self.at[piece] == UNUSED]

    def on_effect(self, seat: int, effect: int) -> list[int]:
        return [
            piece for piece in self.placed(seat) if self.cell_under(piece).type.effect == effect
        ]

    def money(self, seat: int) -> int:
        total = 0
        for square in self.board.money:
            total += self.own_on(seat, square) * self.cells[square].value
        return total

    def on_money(self, seat: int) -> list[int]:
        return [piece for piece in self.placed(seat) if self.cell_under(piece).role == MONEY]

    def discount(self, seat: int) -> int:
        total = 0
        for piece in range(seat * PIECES, seat * PIECES + self.fingers):
            if self.at[piece] != UNUSED and self.cell_under(piece).type.effect == DISCOUNT:
                total += self.cell_under(piece).type.number
        return total

    def crowded_by(self, seat: int, square: int, leaving: int = UNUSED) -> int:
        """Returns a neighbouring square whose finger keeps a seat off this one, or UNUSED.

        One finger on the square `leaving` is ignored, because it is the one that moves.
        """
        adjacency = self.terms.adjacency
        if adjacency == FREE_FOR_ALL or self.cells[square].ignores_neighbours:
            return UNUSED
        for other in self.board.grid.neighbours[square]:
            there = self.fingers_on(other) if adjacency == ALL_APART else self.own_on(seat, other)
            if there > (1 if other == leaving else 0) and not self.cells[other].ignores_neighbours:
                return other
        return UNUSED

    def bars_seat(self, seat: int, square: int) -> int:
        """Returns the reason why none of a seat's unused fingers may go on a square, or ALLOWED."""
        cell = self.cells[square]
        if self.fingers_on(square) >= cell.room:
            return NO_ROOM
        if self.crowded_by(seat, square) != UNUSED:
            return TOO_CLOSE
        if cell.price and cell.price > self.money(seat) + self.discount(seat):
            return TOO_DEAR
        return ALLOWED

    def bars_finger(self, piece: int, square: int) -> int:
        if (self.cells[square].ban >> (piece % HAND)) & 1:
            return BANNED
        reach, grid = self.terms.reach, self.board.grid
        if reach:
            thumb = piece - piece % HAND
            for other in range(thumb, thumb + HAND):
                there = self.at[other]
                if other != piece and there != UNUSED and grid.distance(square, there) > reach:
                    return TOO_FAR
        return ALLOWED

    def bars_placing(self, piece: int, square: int) -> int:
        return self.bars_seat(piece // PIECES, square) or self.bars_finger(piece, square)

    def bars_moving(self, piece: int, square: int) -> int:
        cell = self.cells[square]
        if self.fingers_on(square) >= cell.room or square == self.at[piece]:
            return NO_ROOM
        if not cell.lets_fingers_move():
            return MONEY_OR_PRICE
        if self.crowded_by(piece // PIECES, square, self.at[piece]) != UNUSED:
            return TOO_CLOSE
        return self.bars_finger(piece, square)

    def can_trade(self, one: int, other: int) -> bool:
        return (
            self.at[one] != self.at[other] and self._takes(one, other) and self._takes(other, one)
        )

    def _takes(self, piece: int, other: int) -> bool:
        square = self.at[other]
        # A trade leaves the same squares occupied, so it cannot break the all_apart rule.
        return not self.bars_finger(piece, square) and (
            self.terms.adjacency == ALL_APART
            or self.crowded_by(piece // PIECES, square, self.at[piece]) == UNUSED
        )

    def can_place(self, seat: int) -> bool:
        unused = self.unused(seat)
        if unused:
            for square in self.board.playable:
                if not self.bars_seat(seat, square):
                    for piece in unused:
                        if not self.bars_finger(piece, square):
                            return True
        return False

    def unlike(self, seat: int) -> list[int]:
        """Returns a seat's unused fingers, keeping one of any that bans and reach treat alike."""
        found: dict[int, int] = {}
        for piece in self.unused(seat):
            kind = piece // HAND if self.terms.reach else 0
            for cell in self.board.types:
                if cell.ban:
                    kind = 2 * kind + ((cell.ban >> (piece % HAND)) & 1)
            found.setdefault(kind, piece)
        return list(found.values())

    def finger_name(self, piece: int) -> str:
        name: str = FINGER_NAMES[piece % HAND]
        if self.fingers <= HAND:
            return name
        return f"{'right' if piece % PIECES < HAND else 'left'} {name}"

    def square_name(self, square: int) -> str:
        return f"{self.cells[square].name()} ({self.board.grid.name(square)})"


def empty_hands(terms: Terms, board: Board, players: int, fingers: int) -> Hands:
    at = [UNUSED] * (players * PIECES)
    return Hands(terms, board, fingers, at, [0] * board.grid.size, [0] * players)
