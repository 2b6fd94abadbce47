"""A board, on which tiles, cards, pawns and tokens are placed, moved, stacked and turned."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rules.engine.state import who
from rules.tabletop.geometry import Cell, Plan
from rules.tabletop.parts.basic import Spot, TurnedSpot
from rules.tabletop.parts.cards import Card, Marker, Piece
from rules.tabletop.parts.holders import Holder
from rules.tabletop.parts.journal import ADD, DEAL, DRAW, PICK

if TYPE_CHECKING:
    from rules.tabletop.parts.tabletop import Tabletop

# A spot, a turned spot, or (x, y).
At = tuple[int, ...]


class Lying(NamedTuple):
    """Where and how a piece lies. Sorted, these go from the bottom up and tell no secret."""

    # One more than the highest piece beneath it when it was laid.
    level: int
    y: int
    x: int
    turn: int
    down: bool


class Board(Holder):
    """A square or hex grid, fixed or growing, or a picture. `board[spot]` lists what lies there."""

    __slots__ = ("_face", "_lying", "_plan", "_stacks")

    def __init__(self, game: "Tabletop", name: str, owner: int | None, plan: Plan, face: str):
        super().__init__(game, name, owner)
        self._plan, self._face = plan, face
        self._lying: dict[Piece, Lying] = {}
        # The pieces on each occupied cell, bottom first.
        self._stacks: dict[Cell, tuple[Piece, ...]] = {}

    @property
    def width(self) -> int | None:
        return self._plan.width

    @property
    def height(self) -> int | None:
        return self._plan.height

    def __len__(self) -> int:
        return len(self._lying)

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._held())

    def __contains__(self, piece: object) -> bool:
        return piece in self._lying

    def __getitem__(self, at: At) -> tuple[Piece, ...]:
        return self._stacks.get(self._cell(at), ())

    # Spots

    def spot(self, x: int, y: int) -> Spot:
        return Spot(self._number, *self._cell((x, y)))

    def spots(self) -> list[Spot]:
        """Lists all cells, or on a growing board the occupied ones and their neighbours."""
        return [Spot(self._number, x, y) for x, y in self._plan.cells(self._stacks)]

    def neighbours(self, at: At) -> list[Spot]:
        """Lists the cells that share an edge with this one, clockwise from the east."""
        return [Spot(self._number, x, y) for x, y in self._plan.neighbours(*self._cell(at))]

    def step(self, at: At, direction: int) -> Spot | None:
        """Returns the next cell in a direction, or None at the edge. 0 is east, then clockwise."""
        cell = self._plan.step(*self._cell(at), direction)
        return Spot(self._number, *cell) if self._plan.holds(*cell) else None

    def where(self, piece: Piece) -> Spot:
        lying = self._how(piece)
        return Spot(self._number, lying.x, lying.y)

    def _cell(self, at: At) -> Cell:
        if type(at) is Spot or type(at) is TurnedSpot:
            if at.part != self._number:
                raise ValueError(f"{at} is a spot of another part than {self.name}.")
            x, y = at.x, at.y
        elif type(at) is tuple and len(at) == 2:
            x, y = at
        else:
            raise TypeError(f"A cell of {self.name} is a spot or (x, y), not {at!r}.")
        if not (type(x) is int and type(y) is int and self._plan.holds(x, y)):
            raise IndexError(f"{self.name} has no cell ({x}, {y}).")
        return x, y

    # Pieces

    def place(self, piece: Piece, at: At, *, face_up: bool | None = None) -> None:
        """Lays a piece on top of a cell, or moves it there with all that is attached to it.

        A new piece lies upright and face up, and a moved one as before, unless `at` is a turned
        spot or `face_up` says otherwise.
        """
        if not isinstance(piece, Card | Marker):
            raise TypeError(f"A board holds cards, pawns and tokens, not {piece!r}.")
        game, before = self._game, self._lying.get(piece)
        turn = at.turn if isinstance(at, TurnedSpot) else before.turn if before else 0
        down = bool(before and before.down) if face_up is None else not face_up
        if down and type(piece) is not Card:
            raise TypeError(f"{piece} is no card, so it cannot lie face down.")
        cell = self._cell(at)
        self._lay(piece, cell, turn, down)
        if before is None:
            game.journal.append((ADD, self._side(down), (piece,)))
        elif down or before.down:
            game.journal.append((DEAL, self._side(before.down), (piece,), self._side(down)))
        if type(piece) is Card and not down:
            game.unseen.discard(piece)
        if game.marks:
            self._mark(piece, self._marks(piece)._replace(turn=0, host=None))
            self._carry(piece, cell)

    def take(self, piece: Piece | At) -> Piece:
        """Removes a piece, or the top piece of a spot, and returns it."""
        if not isinstance(piece, Card | Marker):
            if not self[piece]:
                raise ValueError(f"Nothing lies on {self._cell(piece)} of {self.name}.")
            piece = self[piece][-1]
        down = self._how(piece).down
        self._lift(piece)
        # Everyone sees where a face-down card is missing.
        self._game.journal.append((DRAW if down else PICK, self._side(down), (piece,)))
        self._detach((piece,))
        return piece

    def turn(self, piece: Piece, to: int = 1) -> None:
        """Turns a piece to this many steps clockwise. A domino swings round its first cell."""
        lying = self._how(piece)
        if piece._shown.get("shape") == "domino":
            self._lay(piece, (lying.x, lying.y), to, lying.down)
        else:
            self._lying[piece] = lying._replace(turn=self._whole_turn(to))

    def turned(self, piece: Piece) -> int:
        return self._how(piece).turn

    def flip(self, card: Card) -> None:
        """Turns a card over where it lies."""
        lying = self._how(card)
        if type(card) is not Card:
            raise TypeError(f"{card} is no card, so it cannot lie face down.")
        self._lying[card] = lying._replace(down=not lying.down)
        sides = self._side(lying.down), self._side(not lying.down)
        self._game.journal.append((DEAL, sides[0], (card,), sides[1]))
        self._game.unseen.discard(card)

    def face_up(self, piece: Piece) -> bool:
        return not self._how(piece).down

    def look(self, seat: int, at: At) -> list[Card]:
        """Lets a seat see the face-down cards on a spot, and returns them from the top down."""
        cards = [each for each in self[at][::-1] if type(each) is Card and self._lying[each].down]
        what = "a face-down card" if len(cards) == 1 else f"{len(cards)} face-down cards"
        news = f"{who(self._game.checked(seat))} looks at {what} on {self._title()}"
        self._reveal(cards, seat, news)
        return cards

    def attach(self, card: Piece, to: Piece | None) -> None:
        super().attach(card, to)
        if to is not None:
            self._carry(to, self._cell(self.where(to)))

    def _carry(self, host: Piece, cell: Cell) -> None:
        for piece in self.attached(host):
            lying = self._lying[piece]
            self._lay(piece, cell, lying.turn, lying.down)
            self._carry(piece, cell)

    def _lay(self, piece: Piece, cell: Cell, turn: int, down: bool) -> None:
        turn = self._whole_turn(turn)
        cells = [self._cell(each) for each in self._covered(piece, *cell, turn)]
        if piece in self._lying:
            self._lift(piece)
        level = 0
        for each in cells:
            stack = self._stacks.get(each, ())
            if stack:
                level = max(level, self._lying[stack[-1]].level + 1)
            self._stacks[each] = (*stack, piece)
        self._lying[piece] = Lying(level, cell[1], cell[0], turn, down)

    def _lift(self, piece: Piece) -> None:
        lying = self._lying.pop(piece)
        for cell in self._covered(piece, lying.x, lying.y, lying.turn):
            if rest := tuple(each for each in self._stacks.pop(cell) if each != piece):
                self._stacks[cell] = rest

    def _covered(self, piece: Piece, x: int, y: int, turn: int) -> list[Cell]:
        shape = piece._shown.get("shape", "") if type(piece) is Card else ""
        return self._plan.covered(x, y, turn, shape)

    def _whole_turn(self, turn: int) -> int:
        if not isinstance(turn, int):
            raise TypeError(f"A turn is a whole number of steps, not {turn!r}.")
        return turn % self._plan.turns

    def _how(self, piece: Piece) -> Lying:
        self._require(piece)
        return self._lying[piece]

    def _require(self, card: Piece) -> None:
        if card not in self._lying:
            raise ValueError(f"{card} is not on {self.name}.")

    def _side(self, down: bool) -> int:
        """Returns the journal's place for this board's face-down or face-up pieces."""
        return ~self._number if down else self._number

    def _facing(self, down: bool) -> list[Any]:
        return [piece for piece in self._held() if self._lying[piece].down == down]

    def _replace(self, replaced: Mapping[Any, Any]) -> None:
        """Puts each card of a redeal exactly where the one that it replaces lay."""
        new = replaced.get
        self._lying = {new(piece, piece): lying for piece, lying in self._lying.items()}
        self._stacks = {at: tuple(map(new, stack, stack)) for at, stack in self._stacks.items()}

    def _copy(self, game: "Tabletop") -> Self:
        twin = object.__new__(type(self))
        twin._game, twin._number, twin.name = game, self._number, self.name
        twin.owner, twin._plan, twin._face = self.owner, self._plan, self._face
        twin._lying, twin._stacks = self._lying.copy(), self._stacks.copy()
        return twin

    def _snapshot(self) -> Any:
        return [(piece, self._lying[piece]) for piece in self._held()]

    def _held(self) -> Sequence[Any]:
        return sorted(self._lying, key=self._lying.__getitem__)
