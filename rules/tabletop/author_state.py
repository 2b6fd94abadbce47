"""The class that authors subclass as `playbench.State`. It hides the engine, which may change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from rules.engine.state import NOBODY
from rules.tabletop.author_parts import AuthorParts
from rules.tabletop.course.effects import FORGOTTEN, Choice, Label
from rules.tabletop.parts.cards import Card
from rules.tabletop.parts.journal import RANDOMIZED

if TYPE_CHECKING:
    from rules.tabletop.course.adapter import Running

F = TypeVar("F", bound=Callable[..., Any])


def action(label: str) -> Callable[[F], F]:
    """Marks a method as a move. The label is formatted with its arguments: "Play {0}"."""
    if not isinstance(label, str):
        raise TypeError('An action needs a label, as in @action("Play {0}").')

    def mark(method: F) -> F:
        method.label = label  # type: ignore[attr-defined]
        return method

    return mark


class AuthorState(AuthorParts, ABC):
    """One game in progress. Attributes may hold parts, cards, and plain data that is no secret."""

    __slots__ = ("players", "settings")
    _game: "Running"
    players: int
    settings: Any

    # Methods that the author writes

    @abstractmethod
    def setup(self) -> Any:
        """Makes the parts, and deals."""

    @abstractmethod
    def moves(self, seat: int) -> Iterable[tuple[Any, ...]]:
        """Returns a seat's legal moves, each a tuple of an action's name and its arguments."""

    def score(self, seat: int) -> float | None:
        return None

    def estimate(self, seat: int) -> float:
        """Rates how well a seat stands, for bots. The default is the score."""
        return self.score(seat) or 0

    def prompt(self, seat: int) -> str:
        return ""

    def why_not(self, seat: int, card: Card) -> str:
        """Returns the message for a player who taps a card that starts no move."""
        return ""

    def metrics(self) -> Mapping[str, float]:
        return {}

    # The course of the game

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def turns(self) -> int:
        return self._game.turns

    def random(self, bound: int) -> int:
        """Returns a random number from 0 to bound - 1. The `random` module would break replays."""
        if not 0 < bound <= 2**31:
            raise ValueError(f"random() needs a bound from 1 to 2**31, not {bound}.")
        game = self._game
        game.journal.append(RANDOMIZED)
        value = game.rng.below(bound)
        return game.tape.number(bound, value) if game.tape else value

    def say(self, text: str, *, to: int | None = None) -> None:
        """Writes a line in everyone's log, or only in the log of the seat `to`."""
        game = self._game
        if game.events is not None:
            game.tell("say", text, {}, None if to is None else [to])

    def end_turn(self, next_seat: int | None = None) -> None:
        game = self._game
        if game.seat != NOBODY:
            after = (game.turn_seat + 1) % self.players
            game.turn_seat = after if next_seat is None else game.checked(next_seat)
            game.end_turn(game.turn_seat)

    def ask(self, seat: int) -> None:
        """Gives the next move to a seat, within the same turn."""
        game = self._game
        if game.seat != NOBODY:
            game.seat = game.checked(seat)

    def ask_all(self, then: str, seats: Iterable[int] | None = None) -> None:
        """Starts a sealed choice: all seats, or the given ones, choose a move at once in secret.

        Their actions then run in seat order, and after them the method named `then`.
        """
        self._game.seal(then, self.seats if seats is None else seats)

    def choose(
        self, seat: int, options: Iterable[Any], prompt: str = "", label: Label = None
    ) -> Choice:
        """Asks a seat in the middle of an action: `card = yield self.choose(seat, hand, "Which?")`.

        The answer is one of the options, or None at once if there are none.
        """
        game = self._game
        if game.effect is None or game.effect.unasked:
            raise TypeError(FORGOTTEN)
        if isinstance(options, str | set | frozenset):
            raise TypeError(f"choose() needs options in an order, such as a list, not {options!r}.")
        game.effect.unasked = choice = Choice(game.checked(seat), list(options), str(prompt), label)
        return choice

    def finish(self, winners: Iterable[int] | None = None, *, draw: bool = False) -> None:
        """Ends the game. Unless `winners` is given, the seats with the highest score win.

        A winner's whole team wins.
        """
        self._game.finish(winners, draw)
