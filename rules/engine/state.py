# playbench: compile
"""The vocabulary that every game's state speaks."""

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

# As a metric: this game has none.
NO_VALUE: Final = float("nan")

_JSON: Final = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def who(seat: int) -> str:
    """Stands for a seat's player in any text. The viewer's filter puts the name in."""
    return f"\x02{seat}\x03"


def mean(total: i64, count: i64) -> float:
    return float(total) / float(count) if count else NO_VALUE


def highest(points: list[int]) -> list[int]:
    """The seats with the most."""
    best = max(points)
    return [seat for seat, each in enumerate(points) if each == best]


@final
class Outcome:
    """No winners and no cut-off means that everybody lost."""

    def __init__(self, winners: list[int], cut_off: bool, scores: list[float] | None) -> None:
        self.winners = winners
        self.cut_off = cut_off
        self.scores = scores


@mypyc_attr(allow_interpreted_subclasses=True)
class State(ABC):
    """One game in progress. Moves are ints; all else that leaves a state is plain JSON data."""

    def __init__(
        self, players: i64, turn_limit: i64, rng: Rng, events: list[dict[str, Any]] | None
    ) -> None:
        self.players = players
        self.turn_limit = turn_limit
        self.rng = rng
        # None while nobody listens. Test it before putting an event together.
        self.events = events
        # None unless a simulation counts this game's components.
        self.usage: Usage | None = None
        # A seat that is to move, or NOBODY.
        self.seat: i64 = 0
        self.turns: i64 = 0
        self.cut_off = False

    # Playing

    def to_move(self) -> list[int]:
        """Override this where several seats decide at once, and keep `seat` one of them."""
        return [] if self.seat == NOBODY else [self.seat]

    @abstractmethod
    def legal_moves(self, seat: i64) -> list[int]:
        """The moves of a seat that is to move."""

    def distinct_moves(self, seat: i64) -> list[int]:
        """The legal moves that a bot compares: one of each set that lead to equal games."""
        return self.legal_moves(seat)

    def random_move(self, seat: i64, rng: Rng) -> i64:
        """A legal move, drawn uniformly. Override this where there is a faster way."""
        moves = self.legal_moves(seat)
        if not moves:
            raise ValueError(f"Seat {seat} is to move, and has no legal move.")
        return moves[rng.below(len(moves))]

    def allows(self, seat: i64, move: int) -> bool:
        """Whether a move (any int) is legal. Override this where listing them all is slow."""
        return move in self.legal_moves(seat)

    def asks_anew(self, seat: i64, before: "State") -> bool:
        """Whether another seat's move has made this seat's choice stale. Both are to move.

        A game whose moves name what they touch may say no, and leave it to `allows`.
        """
        return self.legal_moves(seat) != before.legal_moves(seat)

    @abstractmethod
    def apply(self, seat: i64, move: i64) -> None:
        """Make a move that is known to be legal."""

    def end_turn(self, next_seat: i64) -> None:
        """Count a turn and pass play on, to NOBODY if the rules end the game."""
        self.turns += 1
        if next_seat != NOBODY and self.turns >= self.turn_limit:
            self.cut_off = True
            next_seat = NOBODY
        self.seat = next_seat

    def tell(
        self, kind: str, text: str, details: dict[str, Any], viewers: list[int] | None = None
    ) -> None:
        """Log an event for everyone, or only for these viewers (seats, and SPECTATOR)."""
        if self.events is not None:
            self.events.append({"kind": kind, "text": text, "details": details, "viewers": viewers})

    # The end

    @abstractmethod
    def winners(self) -> list[int]:
        """Asked once the rules have ended the game."""

    def scores(self) -> list[float] | None:
        return None

    def outcome(self) -> Outcome | None:
        if self.seat != NOBODY:
            return None
        return Outcome([] if self.cut_off else self.winners(), self.cut_off, self.scores())

    def metrics(self) -> list[float]:
        """Values in the order of the game's `metrics`; NO_VALUE where this game has none."""
        return []

    # Components, each by its place in the game's `components`

    def offer(self, component: i64) -> None:
        """It has shown up: dealt, drawn or laid out."""
        usage = self.usage
        if usage is not None:
            usage.uses[component].offered += 1

    def use(self, component: i64, seat: i64) -> None:
        """A seat has played, taken or chosen it."""
        usage = self.usage
        if usage is not None:
            use = usage.uses[component]
            use.used += 1
            use.users |= 1 << seat

    def earn(self, component: i64, points: i64) -> None:
        """One piece of it has scored these points."""
        usage = self.usage
        if usage is not None:
            use = usage.uses[component]
            use.scored += 1
            use.points += points

    def offer_opening(self) -> None:  # noqa: B027 (a game need not count components)
        """Offer what the deal has brought into play. Counting begins only after it."""

    def card_counts(self) -> dict[str, list[int]]:
        """For a finished table's record: how often each card was drawn, played and discarded."""
        return {}

    # What a viewer is told

    @abstractmethod
    def view(self, viewer: i64) -> dict[str, Any]:
        """All that a seat, the SPECTATOR or the REFEREE can see."""

    def same_view(self, seat: i64, other: i64) -> bool:
        """True only where two seats' views are sure to be equal. A table then makes just one."""
        return False

    def decision(self, seat: i64) -> str:
        """The kind of choice that a seat is asked for, in a few words that hold no secret."""
        return "Move"

    def listed_moves(self, seat: i64) -> list[int]:
        """Where there are hundreds, one legal move for each family, which its details describe."""
        return self.legal_moves(seat)

    @abstractmethod
    def label(self, seat: i64, move: i64) -> str:
        """A legal move in words, for the seat that may make it."""

    def move_details(self, seat: i64, move: i64) -> dict[str, Any]:
        """Further fields of a legal move, for the game's board."""
        return {}

    def example_move(self, seat: i64, rng: Rng) -> i64:
        """The next move of a rulebook's example turn."""
        return self.random_move(seat, rng)

    @abstractmethod
    def why_not(self, seat: i64, move: i64) -> str:
        """Why a seat that is to move may not make this move (any int), or "" if it may."""

    # What a bot needs

    @abstractmethod
    def clone(self) -> "State":
        """An independent copy, generator included, that nobody listens to."""

    def copy_progress(self, original: "State") -> None:
        """The part of a clone that all games share."""
        self.seat = original.seat
        self.turns = original.turns
        self.cut_off = original.cut_off

    @abstractmethod
    def estimate(self, seat: i64) -> float:
        """How well a seat stands, on any scale; higher is better. Bots compare it between seats."""

    def shuffle_hidden(self, viewer: i64, rng: Rng) -> None:  # noqa: B027 (open games have none)
        """Deal anew what the viewer cannot know.

        Sort the hidden pieces before shuffling them: the result must not depend on where they were.
        """

    def redeal(self, viewer: i64, rng: Rng) -> "State":
        """A copy that the viewer cannot tell from this state, with other secrets and dice."""
        twin = self.clone()
        twin.rng = rng.spawn()
        twin.shuffle_hidden(viewer, rng)
        return twin

    # What the checks need

    @abstractmethod
    def snapshot(self) -> Any:
        """Everything of the game's own that a move can change, hidden or not."""

    @abstractmethod
    def pieces(self) -> list[str]:
        """A name for each component, wherever it is now. No move may change their count."""

    def digest(self) -> str:
        whole = [self.seat, self.turns, self.cut_off, self.rng.words(), self.snapshot()]
        return hashlib.blake2b(_JSON.encode(whole).encode(), digest_size=12).hexdigest()


@mypyc_attr(allow_interpreted_subclasses=True)
class Setup(ABC):
    """A ruleset for a number of players, copied into plain fields once and shared by its games."""

    @abstractmethod
    def start(self, rng: Rng, events: list[dict[str, Any]] | None) -> State:
        """Deal a new game, which logs its events to the list if one is given."""
