# playbench: compile
"""The base classes of every game's rules: State, a game in progress, and Setup, which deals one."""

import hashlib
import json
from abc import ABC, abstractmethod
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from rules.engine.rng import Rng
from rules.engine.usage import Usage

NOBODY: Final = -1  # as the seat to move: the game is over

# Viewers other than a seat.
SPECTATOR: Final = -1
REFEREE: Final = -2  # sees everything; never a viewer of a game under way

# The value of a metric that does not apply to the game just played.
NO_VALUE: Final = float("nan")

_JSON: Final = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def who(seat: int) -> str:
    """Returns a placeholder for a seat's player, which rules/viewing.py replaces with the name."""
    return f"\x02{seat}\x03"


def mean(total: i64, count: i64) -> float:
    return float(total) / float(count) if count else NO_VALUE


def highest(points: list[int]) -> list[int]:
    """Returns the seats that have the most points."""
    best = max(points)
    return [seat for seat, each in enumerate(points) if each == best]


@final
class Outcome:
    """The result of a finished game. With no winners, cut-off or draw, everybody lost."""

    def __init__(
        self, winners: list[int], cut_off: bool, scores: list[float] | None, draw: bool = False
    ) -> None:
        self.winners = winners
        self.cut_off = cut_off
        self.scores = scores
        self.draw = draw


@mypyc_attr(allow_interpreted_subclasses=True)
class State(ABC):
    """One game in progress. Moves are ints; all else that leaves a state is plain JSON data."""

    def __init__(
        self, players: i64, turn_limit: i64, rng: Rng, events: list[dict[str, Any]] | None
    ) -> None:
        self.players = players
        self.turn_limit = turn_limit
        self.rng = rng
        # The game's log, or None if none is kept. Check for None before building an event.
        self.events = events
        # None unless a simulation counts this game's components.
        self.usage: Usage | None = None
        # A seat that is to move, or NOBODY.
        self.seat: i64 = 0
        self.turns: i64 = 0
        self.cut_off = False

    # Playing

    def to_move(self) -> list[int]:
        """Returns the seats that may move now.

        Override this where several seats decide at once, and keep `seat` one of them.
        """
        return [] if self.seat == NOBODY else [self.seat]

    @abstractmethod
    def legal_moves(self, seat: i64) -> list[int]:
        """Returns the legal moves of a seat that is to move."""

    def distinct_moves(self, seat: i64) -> list[int]:
        """Returns the legal moves that bots compare, keeping one of any that are equivalent."""
        return self.legal_moves(seat)

    def random_move(self, seat: i64, rng: Rng) -> i64:
        """Returns a uniformly random legal move. Override this where there is a faster way."""
        moves = self.legal_moves(seat)
        if not moves:
            raise ValueError(f"Seat {seat} is to move, and has no legal move.")
        return moves[rng.below(len(moves))]

    def allows(self, seat: i64, move: int) -> bool:
        """Whether a move (any int) is legal. Override this where listing them all is slow."""
        return move in self.legal_moves(seat)

    def asks_anew(self, seat: i64, before: "State") -> bool:
        """Whether another seat's move since `before` has made this seat's pending choice stale.

        Both seats were to move. A game whose moves name the pieces that they touch may return
        False, and rely on `allows`.
        """
        return self.legal_moves(seat) != before.legal_moves(seat)

    @abstractmethod
    def apply(self, seat: i64, move: i64) -> None:
        """Makes a move that is known to be legal."""

    def end_turn(self, next_seat: i64) -> None:
        """Counts a turn and passes play to `next_seat`, which is NOBODY if the game is over."""
        self.turns += 1
        if next_seat != NOBODY and self.turns >= self.turn_limit:
            self.cut_off = True
            next_seat = NOBODY
        self.seat = next_seat

    def tell(
        self, kind: str, text: str, details: dict[str, Any], viewers: list[int] | None = None
    ) -> None:
        """Logs an event for everyone, or only for these viewers (seats, and SPECTATOR)."""
        if self.events is not None:
            self.events.append({"kind": kind, "text": text, "details": details, "viewers": viewers})

    # The end

    @abstractmethod
    def winners(self) -> list[int]:
        """Returns the winning seats. Called only after the rules have ended the game."""

    def scores(self) -> list[float] | None:
        return None

    def teams(self) -> list[list[int]]:
        """Returns the seats that win and lose together, as `Game.teams` does."""
        return []

    def outcome(self) -> Outcome | None:
        if self.seat != NOBODY:
            return None
        return Outcome([] if self.cut_off else self.winners(), self.cut_off, self.scores())

    def metrics(self) -> list[float]:
        """Returns a value for each of `Game.metrics`, or NO_VALUE for one that does not apply."""
        return []

    # Usage counts for reports. A component is an index into `Game.components()`.

    def offer(self, component: i64) -> None:
        """Counts that a component came into play: it was dealt, drawn or laid out."""
        usage = self.usage
        if usage is not None:
            usage.uses[component].offered += 1

    def use(self, component: i64, seat: i64) -> None:
        """Counts that a seat played, took or chose a component."""
        usage = self.usage
        if usage is not None:
            use = usage.uses[component]
            use.used += 1
            use.users |= 1 << seat

    def earn(self, component: i64, points: i64) -> None:
        """Counts the points that one copy of a component scored."""
        usage = self.usage
        if usage is not None:
            use = usage.uses[component]
            use.scored += 1
            use.points += points

    def offer_opening(self) -> None:  # noqa: B027 (a game need not count components)
        """Calls `offer` for the components of the opening deal, which precedes the counting."""

    def card_counts(self) -> dict[str, list[int]]:
        """Returns how often each card was drawn, played and discarded, for a finished table."""
        return {}

    # What a viewer is told

    @abstractmethod
    def view(self, viewer: i64) -> dict[str, Any]:
        """Returns all that a seat, the SPECTATOR or the REFEREE can see."""

    def same_view(self, seat: i64, other: i64) -> bool:
        """Whether two seats' views are sure to be equal, so that a table need build only one."""
        return False

    def decision(self, seat: i64) -> str:
        """Names the kind of choice that a seat faces, in a few words that reveal no secret."""
        return "Move"

    def listed_moves(self, seat: i64) -> list[int]:
        """Returns the moves to send to a player's board: by default, all the legal moves.

        A game with hundreds may send one of each family, and describe the rest in `move_details`.
        """
        return self.legal_moves(seat)

    @abstractmethod
    def label(self, seat: i64, move: i64) -> str:
        """Describes a legal move in words, for the seat that may make it."""

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        """Returns extra fields of a legal move, for the game's board in the browser."""
        return {}

    def example_move(self, seat: i64, rng: Rng) -> i64:
        """Picks the next move of the rulebook's example turn."""
        return self.random_move(seat, rng)

    @abstractmethod
    def why_not(self, seat: i64, move: i64) -> str:
        """Returns why a seat that is to move may not make this move (any int), or "" if it may."""

    # What a bot needs

    @abstractmethod
    def clone(self) -> "State":
        """Returns an independent copy, with its own copy of the generator and no event log."""

    def copy_progress(self, original: "State") -> None:
        """Copies the fields that every game has from `original`. A game's `clone` calls this."""
        self.seat = original.seat
        self.turns = original.turns
        self.cut_off = original.cut_off

    @abstractmethod
    def estimate(self, seat: i64) -> float:
        """Rates a seat's standing on any scale, higher being better. Bots compare seats by it."""

    def lead(self, seat: i64) -> float:
        """Returns a seat's estimate minus the mean estimate of the other seats."""
        others = 0.0
        for other in range(self.players):
            if other != seat:
                others += self.estimate(other)
        return self.estimate(seat) - (others / float(self.players - 1) if others else 0.0)

    def decided(self) -> bool:
        """Whether the rules have ended the game, so that bots judge it by who won.

        False in a solo game, where a bot always plays for the estimate.
        """
        return self.seat == NOBODY and self.players > 1 and not self.cut_off

    def end_worth(self, seat: i64) -> float:
        """Rates a decided game for a seat, from 0 for a loss to 1 for a sole win."""
        winners = self.winners()
        return 1.0 / len(winners) if seat in winners else 0.0

    def end_appeal(self, seat: i64) -> float:
        """Rates a decided game against playing on, which is 0: from -1 for a loss to 1."""
        worth = self.end_worth(seat)
        return worth if worth else -1.0

    def shuffle_hidden(self, viewer: i64, rng: Rng) -> None:  # noqa: B027 (open games have none)
        """Reshuffles, in place, everything that the viewer cannot know.

        Sort the hidden pieces before shuffling them: the result must not depend on where they were.
        """

    def redeal(self, viewer: i64, rng: Rng) -> "State":
        """Returns a copy that looks the same to the viewer, with new secrets and future dice."""
        twin = self.clone()
        twin.rng = rng.spawn()
        twin.shuffle_hidden(viewer, rng)
        return twin

    # What the checks need

    @abstractmethod
    def snapshot(self) -> Any:
        """Returns, as JSON data, everything game-specific that a move can change, hidden or not."""

    @abstractmethod
    def pieces(self) -> list[str]:
        """Returns the name of every piece, wherever it is now. No move may add or remove one."""

    def digest(self) -> str:
        whole = [self.seat, self.turns, self.cut_off, self.rng.words(), self.snapshot()]
        return hashlib.blake2b(_JSON.encode(whole).encode(), digest_size=12).hexdigest()


@mypyc_attr(allow_interpreted_subclasses=True)
class Setup(ABC):
    """Starts games of one ruleset and player count, and holds the data that they all share.

    The ruleset is copied into plain fields once, and not for each game.
    """

    @abstractmethod
    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        """Deals a new game, which logs its events to the list if one is given."""
