"""Adapts an author's `playbench.State` to the engine's State, adding views, clones and redeals."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, who
from rules.tabletop.cards import Card
from rules.tabletop.journal import CHOICE, ENDED
from rules.tabletop.moves import Move, PartAt, plain
from rules.tabletop.parts import Part
from rules.tabletop.results import Contest
from rules.tabletop.taps import gestures
from rules.tabletop.teams import introduction
from rules.tabletop.views import view_of

if TYPE_CHECKING:
    from rules.tabletop.setup import Kit

_UNCHANGING = frozenset({int, float, str, bool, type(None), Card})


class Running(Contest):
    """The engine's State for an author's game. `rules` is their AuthorState."""

    def __init__(self, kit: "Kit", rng: Rng, events: list[dict[str, Any]] | None) -> None:
        super().__init__(kit, rng, events)
        # The seat whose turn it is. After ask(), `seat` may be another one.
        self.turn_seat = 0
        # A sealed choice under way: each seat's move or None, and the method that follows.
        self.sealed: dict[int, int | None] = {}
        self.then = ""
        # The last sealed moves, which the rules may have told to everyone.
        self.revealed: list[int | None] = []
        # Caches the last random move, which is nearly always the next one applied.
        self._drawn: tuple[int, Move] = (-1, ())
        self.rules = object.__new__(kit.rules)
        self.rules._game, self.rules.players, self.rules.settings = self, kit.players, kit.settings

    # Playing

    def begin(self) -> None:
        if self.kit.teams and self.events is not None:
            self.tell("teams", introduction(self.kit.teams), {"teams": self.kit.teams})
        self.rules.setup()
        self.journal.append(ENDED)

    def to_move(self) -> list[int]:
        if self.seat == NOBODY:
            return []
        return [seat for seat, move in self.sealed.items() if move is None] or [self.seat]

    def legal_moves(self, seat: int) -> list[int]:
        numbering = self.kit.numbering
        moves = list(self.rules.moves(seat))
        try:
            known = numbering.numbers.get
            return [known(move) or numbering.number(move) for move in moves]
        except TypeError:
            # A move is unhashable. Numbering them one by one raises an error that names it.
            return [numbering.number(move) for move in moves]

    def random_move(self, seat: int, rng: Rng) -> int:
        moves = list(self.rules.moves(seat))
        if not moves:
            raise ValueError(f"Seat {seat} is to move, and has no legal move.")
        move, numbering = moves[rng.below(len(moves))], self.kit.numbering
        try:
            number = numbering.numbers.get(move) or numbering.number(move)
        except TypeError:
            number = numbering.number(move)
        self._drawn = number, move
        return number

    def _move(self, seat: int, number: int) -> Move:
        move = self.kit.numbering.moves.get(number)
        if move is None:
            # The number is not cached in this process, so find it among the legal moves.
            to_number = self.kit.numbering.number
            return next(each for each in self.rules.moves(seat) if to_number(each) == number)
        if move in self.kit.numbering.numbers:
            return move
        return tuple([self.parts[each.number] if type(each) is PartAt else each for each in move])

    def _act(self, seat: int, move: Move) -> None:
        if self.usage is not None:
            for each in move:
                if type(each) is Card:
                    self.use(each._component, seat)
        self.journal.append((CHOICE, seat, move))
        getattr(self.rules, move[0])(seat, *move[1:])

    def apply(self, seat: int, move: int) -> None:
        if self.sealed:
            self._choose(seat, move)
        else:
            number, drawn = self._drawn
            self._act(seat, drawn if number == move else self._move(seat, move))
        self.journal.append(ENDED)
        if self.seat == NOBODY and self.usage is not None:
            self.offer_seen()

    def seal(self, then: str, seats: Iterable[int]) -> None:
        if not isinstance(then, str) or not callable(getattr(self.rules, then, None)):
            raise TypeError(f'ask_all needs the name of a method, such as "reveal", not {then!r}.')
        if self.seat != NOBODY:
            self.sealed, self.then = dict.fromkeys(sorted(map(self.checked, seats))), then
            if not self.sealed:
                raise ValueError("ask_all needs at least one seat.")
            self.seat = min(self.sealed)

    def _choose(self, seat: int, move: int) -> None:
        self.sealed[seat] = move
        if self.events is not None:
            self.tell("sealed", f"{who(seat)} has chosen.", {})
            self.tell("sealed", f"Your choice: {self.label(seat, move)}.", {}, [seat])
        if waiting := [other for other, chosen in self.sealed.items() if chosen is None]:
            self.seat = waiting[0]
            return
        moves = {other: self._move(other, chosen or 0) for other, chosen in self.sealed.items()}
        self.revealed, then = list(self.sealed.values()), self.then
        self.sealed, self.then, self.seat = {}, "", self.turn_seat
        for other, chosen in moves.items():
            self._act(other, chosen)
        if self.seat != NOBODY:
            getattr(self.rules, then)()

    # What a viewer is told

    def view(self, viewer: int) -> dict[str, Any]:
        return view_of(self, viewer)

    def decision(self, seat: int) -> str:
        return "Sealed choice" if self.sealed else "Move"

    def label(self, seat: int, move: int) -> str:
        name, *arguments = self._move(seat, move)
        return str(getattr(self.rules, name).label.format(*arguments))

    def move_details(self, seat: int, move: int) -> dict[str, Any]:
        name, *arguments = self._move(seat, move)
        return {"action": name, **gestures(tuple(arguments))}

    def why_not(self, seat: int, move: int) -> str:
        return "" if self.allows(seat, move) else "The rules do not allow that now."

    # What a bot needs

    def clone(self) -> "Running":
        twin = Running(self.kit, self.rng.clone(), None)
        twin.copy_progress(self)
        twin.turn_seat, twin.won, twin.revealed = self.turn_seat, self.won, self.revealed
        twin.sealed, twin.then, twin.ending = self.sealed.copy(), self.then, self.ending
        twin.copy_parts(self)
        copies: dict[int, Any] = {}
        for name, value in vars(self.rules).items():
            setattr(twin.rules, name, twin._copied(value, copies))
        return twin

    def _copied(self, value: Any, copies: dict[int, Any]) -> Any:
        """Deep-copies an attribute for a clone. Two references to one list still share one copy."""
        kind = type(value)
        if kind in _UNCHANGING:
            return value
        if isinstance(value, Part):
            return self.parts[value._number]
        if id(value) not in copies:
            if isinstance(value, dict):
                copy = value.copy()
                copy.clear()
                for key, each in value.items():
                    copy[self._copied(key, copies)] = self._copied(each, copies)
            else:
                if not isinstance(value, list | tuple | set | frozenset):
                    plain(value)  # Raises, unless it is a kind of number or text.
                    return value
                items = [self._copied(each, copies) for each in value]
                copy = kind(*items) if hasattr(kind, "_fields") else kind(items)
            copies[id(value)] = copy
        return copies[id(value)]

    def shuffle_hidden(self, viewer: int, rng: Rng) -> None:
        self.redeal_parts(viewer, rng)
        for seat, move in self.sealed.items():
            if move is not None and seat != viewer:
                self.sealed[seat] = self.random_move(seat, rng)

    # What the checks need

    def snapshot(self) -> Any:
        snapshot = {
            "parts": self.parts_snapshot(),
            "own": {name: plain(value) for name, value in vars(self.rules).items()},
            "course": [self.turn_seat, self.won, plain(self.sealed), self.then, self.revealed],
        }
        # These are left out unless in use, so that the digests of stored tables hold.
        if self.ending:
            snapshot["ending"] = [self.ending]
        return snapshot
