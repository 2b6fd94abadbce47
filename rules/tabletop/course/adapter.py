"""Adapts an author's `playbench.State` to the engine's State, adding views, clones and redeals."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast
from weakref import proxy

from rules.engine.rng import Rng
from rules.engine.state import NOBODY, REFEREE, who
from rules.tabletop.course.attributes import copy_attributes
from rules.tabletop.course.effects import Effect, Pause, Step, refuse_generator, resume
from rules.tabletop.course.guessing import guess
from rules.tabletop.course.results import Contest
from rules.tabletop.course.teams import introduction
from rules.tabletop.course.views import view_of
from rules.tabletop.parts.cards import Card
from rules.tabletop.parts.journal import CHOICE, ENDED, PAUSED
from rules.tabletop.parts.moves import Move, cards_in, placed, plain
from rules.tabletop.parts.tabletop import Tabletop
from rules.tabletop.parts.taps import gestures
from rules.tabletop.parts.zones import Zone

if TYPE_CHECKING:
    from rules.tabletop.setup import Kit


class Running(Contest):
    """The engine's State for an author's game. `rules` is their AuthorState."""

    __slots__ = ("_drawn", "effect", "pause", "revealed", "rules", "sealed", "then", "turn_seat")
    # The component of each supply pile, by the pile's number. Only a simulated game notes them.
    supplies: Mapping[int, int] = MappingProxyType({})

    def __init__(self, kit: "Kit", rng: Rng, events: list[dict[str, Any]] | None) -> None:
        super().__init__(kit, rng, events)
        # The seat whose turn it is. After ask(), `seat` may be another one.
        self.turn_seat = 0
        # A sealed choice under way: each seat's move or None, and the method that follows.
        self.sealed: dict[int, int | None] = {}
        self.then = ""
        # The last sealed moves, which the rules may have told to everyone.
        self.revealed: list[int | None] = []
        # The effect that waits for a choice. A clone has only its pause, until it is answered.
        self.pause: Pause | None = None
        self.effect: Effect | None = None
        # Caches the last random move, which is nearly always the next one applied.
        self._drawn: tuple[int, Move] = (-1, ())
        self.rules = object.__new__(kit.rules)
        self.rules._game, self.rules.players, self.rules.settings = self, kit.players, kit.settings

    def __getstate__(self) -> dict[str, Any]:
        """Adds the slots, which a compiled base leaves out, so that a Match can be copied."""
        slots = {name: getattr(self, name) for name in (*Tabletop.__slots__, *Running.__slots__)}
        return cast(dict[str, Any], super().__getstate__()) | slots | {"effect": None, "tape": None}

    # Playing

    def begin(self) -> None:
        if self.kit.teams and self.events is not None:
            self.tell("teams", introduction(self.kit.teams), {"teams": self.kit.teams})
        if "setup" in self.kit.pausing:
            Effect(self, *self.steps_to(NOBODY, 0)).begin(self._calls({}, "setup"))
        else:
            refuse_generator(self.rules.setup(), self.kit.pausing)
        self.journal.append(PAUSED if self.pause else ENDED)

    def to_move(self) -> list[int]:
        if self.seat == NOBODY:
            return []
        return [seat for seat, move in self.sealed.items() if move is None] or [self.seat]

    def legal_moves(self, seat: int) -> list[int]:
        if self.pause:
            return list(self.pause.moves)
        numbering = self.kit.numbering
        moves = list(self.rules.moves(seat))
        try:
            known = numbering.numbers.get
            return [known(move) or numbering.number(move) for move in moves]
        except TypeError:
            # A move is unhashable. Numbering them one by one raises an error that names it.
            return [numbering.number(move) for move in moves]

    def random_move(self, seat: int, rng: Rng) -> int:
        if self.pause:
            return list(self.pause.moves)[rng.below(len(self.pause.moves))]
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

    def move_of(self, seat: int, number: int) -> Move:
        """Returns the tuple of a legal move."""
        if self.pause:
            return placed(self.pause.moves[number], self.parts)
        move = self.kit.numbering.moves.get(number)
        if move is None:
            # The number is not cached in this process, so find it among the legal moves.
            to_number = self.kit.numbering.number
            return next(each for each in self.rules.moves(seat) if to_number(each) == number)
        return move if move in self.kit.numbering.numbers else placed(move, self.parts)

    def _act(self, seat: int, move: Move) -> Any:
        """Calls a move's action. One that has choices only returns its generator."""
        if self.usage is not None:
            for each in move:
                if type(each) is Card:
                    self.use(each._component, seat)
                elif type(each) in (str, Zone) and each is not move[0]:
                    self._use_named(each, seat)
        self.journal.append((CHOICE, seat, move))
        action = getattr(self.rules, move[0])
        # A call with * is slower, and most moves have one argument.
        return action(seat, move[1]) if len(move) == 2 else action(seat, *move[1:])

    def offer_opening(self) -> None:
        """Notes the supply piles: those of nobody's that begin with copies of a single card."""
        self.supplies = {
            part._number: part._cards[0]._component
            for part in self.parts
            if type(part) is Zone and part.owner is None and len(part._cards) > 1
            if all(card._component == part._cards[0]._component for card in part._cards)
        }

    def _use_named(self, named: str | Zone, seat: int) -> None:
        """Counts a card that a move names by its name, or by its supply pile."""
        if isinstance(named, str):
            component = self.kit.component_named.get(named)
        else:
            component = self.supplies.get(named._number)
        if component is not None:
            self.use(component, seat)

    def apply(self, seat: int, move: int) -> None:
        if self.pause:
            self._answer(self.pause, seat, move)
        elif self.sealed:
            self._seal_move(seat, move)
        else:
            number, chosen = self._drawn
            if number != move:
                chosen = self.move_of(seat, move)
            if chosen[0] in self.kit.pausing:
                Effect(self, *self.steps_to(seat, move)).begin(self._calls({seat: chosen}, ""))
            elif (returned := self._act(seat, chosen)) is not None:
                refuse_generator(returned, self.kit.pausing)
        self.journal.append(PAUSED if self.pause else ENDED)
        if self.usage is not None and self.seat == NOBODY:
            self.offer_seen()
            self.let_go()
            self.rules._game = proxy(self)

    def _answer(self, pause: Pause, seat: int, number: int) -> None:
        effect = self.effect or resume(self, pause)
        move = self.move_of(seat, number)
        for card in cards_in(move):
            self.use(card._component, seat)
        for each in move[1:] if self.usage is not None else ():
            if type(each) in (str, Zone):
                self._use_named(each, seat)
        self.journal.append((CHOICE, seat, move))
        effect.answer(seat, number)

    def steps_to(self, seat: int, move: int) -> tuple["Running", list[Step]]:
        """Returns the game before the effect or sealed choice under way, and the moves since.

        The last of them is this move, which has not been made.
        """
        rng = self.rng.clone()
        if self.pause:
            return self.pause.start, [*self.pause.steps, Step(seat, move, rng)]
        start = self.clone()
        made = [Step(other, each, rng) for other, each in self.sealed.items() if each is not None]
        if made:
            start.sealed, start.seat = dict.fromkeys(self.sealed), min(self.sealed)
        return start, [*made, Step(seat, move, rng)]

    def seal(self, then: str, seats: Iterable[int]) -> None:
        if not isinstance(then, str) or not callable(getattr(self.rules, then, None)):
            raise TypeError(f'ask_all needs the name of a method, such as "reveal", not {then!r}.')
        if self.seat != NOBODY:
            if seats != range(self.players):
                seats = sorted(map(self.checked, seats))
            self.sealed, self.then = dict.fromkeys(seats), then
            if not self.sealed:
                raise ValueError("ask_all needs at least one seat.")
            self.seat = next(iter(self.sealed))

    def _seal_move(self, seat: int, move: int) -> None:
        if self.events is not None:
            self.tell("sealed", f"{who(seat)} has chosen.", {})
            self.tell("sealed", f"Your choice: {self.label(seat, move)}.", {}, [seat])
        sealed = self.sealed | {seat: move}
        for other, chosen in sealed.items():
            if chosen is None:
                self.sealed, self.seat = sealed, other
                return
        moves = {other: self.move_of(other, chosen or 0) for other, chosen in sealed.items()}
        pausing, then, effect = self.kit.pausing, self.then, None
        if pausing and not pausing.isdisjoint([then, *(each[0] for each in moves.values())]):
            effect = Effect(self, *self.steps_to(seat, move))
        self.revealed = list(sealed.values())
        self.sealed, self.then, self.seat = {}, "", self.turn_seat
        if effect:
            effect.begin(self._calls(moves, then))
        else:
            for returned in self._calls(moves, then):
                if returned is not None:
                    refuse_generator(returned, self.kit.pausing)

    def _calls(self, moves: dict[int, Move], then: str) -> Iterator[Any]:
        """Calls each move's action and then the method `then`, and yields what each returns."""
        for seat, move in moves.items():
            yield self._act(seat, move)
        if then and self.seat != NOBODY:
            yield getattr(self.rules, then)()

    # What a viewer is told

    def view(self, viewer: int) -> dict[str, Any]:
        return view_of(self, viewer)

    def decision(self, seat: int) -> str:
        return "Choice" if self.pause else "Sealed choice" if self.sealed else "Move"

    def label(self, seat: int, move: int) -> str:
        if self.pause:
            return self.pause.labels[move]
        name, *arguments = self.move_of(seat, move)
        return str(getattr(self.rules, name).label.format(*arguments))

    def move_details(self, seat: int, move: int) -> dict[str, Any]:
        name, *arguments = self.move_of(seat, move)
        return {"action": name, **gestures(tuple(arguments))}

    def why_not(self, seat: int, move: int) -> str:
        return "" if self.allows(seat, move) else "The rules do not allow that now."

    # What a bot needs

    def clone(self) -> "Running":
        twin = Running(self.kit, self.rng.clone(), None)
        twin.rules._game = proxy(twin)
        twin._copy(self)
        return twin

    def become(self, other: "Running") -> None:
        """Takes on another game's position, and keeps its own generator, log and usage counts."""
        vars(self.rules).clear()
        self.effect, self.tape, self._drawn = None, None, (-1, ())
        self._copy(other)

    def _copy(self, original: "Running") -> None:
        self.copy_progress(original)
        self.turn_seat, self.won, self.ending = original.turn_seat, original.won, original.ending
        self.sealed, self.then = original.sealed.copy(), original.then
        self.revealed, self.pause = original.revealed, original.pause
        self.copy_parts(original)
        copy_attributes(original.rules, self.rules, self.parts)

    def shuffle_hidden(self, viewer: int, rng: Rng) -> None:
        if self.pause:
            if viewer != REFEREE:
                self.become(guess(self.pause, viewer, rng))
            return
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
        if self.pause:
            snapshot["effect"] = [[step.seat, step.move] for step in self.pause.steps]
        return snapshot
