"""Plays random games for the checks to inspect, within a budget of moves."""

import json
import math
import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from rules.bots import Bot
from rules.checks.variations import random_ruleset
from rules.checks.watchdog import Example, Fault, Trail
from rules.drawing.templates.showing import undressed
from rules.engine.rng import BOT_STREAM, Rng, seeded
from rules.engine.state import NOBODY, SPECTATOR, Setup, State
from rules.fields import as_text
from rules.problems import Refused
from rules.rulesets import Ruleset, preset
from rules.tabletop.course.adapter import Running
from rules.viewing import MAX_MOVE, named
from rules.written_game import WrittenGame

NAMES = [f"Seat {seat}" for seat in range(100)]
MAX_MOVES_A_TURN = 2000
# Against the budget, a move costs 1, plus 1 for every WIDE legal moves in its position.
WIDE = 16
# Inspecting a position costs as much as this many moves.
LOOK = 10


def viewers(state: State) -> list[int]:
    return [*range(state.players), SPECTATOR]


def viewer_name(viewer: int) -> str:
    return "a spectator" if viewer == SPECTATOR else f"seat {viewer}"


def is_paused(state: State) -> bool:
    """Whether a Python game waits for a choice in the middle of an effect."""
    return isinstance(state, Running) and state.pause is not None


def text_of(data: Any) -> str:
    """Returns data as JSON text, so that NaN compares equal and later moves cannot change it."""
    return json.dumps(data, sort_keys=True, default=repr)


@dataclass(frozen=True)
class Case:
    """Everything needed to reproduce one random game."""

    preset: str
    ruleset: Ruleset
    players: int
    seed: int
    index: int = 0
    # After this many moves, play stops at the end of the turn, so no game takes all the time.
    longest: int = 5000
    # The ruleset that is being checked, of which this one may have other settings.
    checked: Ruleset | None = None

    @property
    def first_seat(self) -> int:
        """A programmer counts seats from 0, and an author of written rules as the table does."""
        return 1 if isinstance(self.ruleset.game, WrittenGame) else 0

    def changes(self) -> dict[str, str]:
        usual = (self.checked or preset(self.ruleset.game, self.preset)).settings.model_dump()
        settings = self.ruleset.settings.model_dump()
        return {name: as_text(value) for name, value in settings.items() if value != usual[name]}

    def example(self, steps: list[tuple[int, int]]) -> Example:
        return Example(self.players, self.seed, self.index, self.changes(), steps)

    def __str__(self) -> str:
        changes = [f"{name} = {value or 'none'}" for name, value in self.changes().items()]
        seed = f"{self.seed}, game {self.index}" if self.index else self.seed
        settings = f" with {', '.join(changes)}" if changes else ""
        return f"Preset {self.preset}{settings}; players {self.players}; seed {seed}"

    def retold(self, steps: list[tuple[int, int]]) -> str:
        """Replays these moves and returns their labels, stopping early if the game raises."""
        labels, names = [], NAMES[self.first_seat :]
        with suppress(Exception):
            state = self.ruleset.prepare(self.players).start(seeded(self.seed, self.index), None)
            for made, (seat, move) in enumerate(steps, 1):
                label = named(state.label(seat, move), names)
                labels.append(f"seat {seat + self.first_seat}: {label}")
                if made < len(steps):
                    state.apply(seat, move)
        return "; ".join(labels)


class Play:
    """One game of random moves. It raises a Fault if the game jams or a turn never ends."""

    def __init__(
        self, case: Case, trail: Trail, setup: Setup | None = None, listen: bool = True
    ) -> None:
        trail.begin_game(case)
        self.case = case
        self.trail = trail
        self.setup = setup or case.ruleset.prepare(case.players)
        self.events: list[dict[str, Any]] = []
        self.state = self.setup.start(
            seeded(case.seed, case.index), self.events if listen else None
        )
        self.chooser = seeded(case.seed, case.index, BOT_STREAM)
        self.cost = 1.0

    def moves(self) -> Iterator[tuple[int, int]]:
        """Yields each seat and move just before it is made."""
        state, turn, turn_began, weight = self.state, -1, 0, 1.0
        for made in count():
            if state.seat == NOBODY or (state.turns != turn and made >= self.case.longest):
                return
            if state.turns != turn:
                turn, turn_began = state.turns, made
            if made - turn_began >= MAX_MOVES_A_TURN:
                raise Fault(f"One turn has lasted {MAX_MOVES_A_TURN:,} moves. Call end_turn.")
            seat = self._seat()
            # Listing the moves may be the slow part of a game, so do it only now and then.
            if made % 7 == 0:
                weight = 1 + len(self.legal_moves(seat)) / WIDE
            move = state.random_move(seat, self.chooser)
            if abs(move) > MAX_MOVE:
                raise Fault(f"The move {move} is over the limit of 2**53.")
            yield seat, move
            self.trail.add(seat, move)
            self.cost += weight
            state.apply(seat, move)

    def finish(self) -> "Play":
        for _ in self.moves():
            pass
        return self

    def legal_moves(self, seat: int) -> list[int]:
        if moves := self.state.legal_moves(seat):
            return moves
        raise Fault(f"The game is not over, and seat {seat} is to move, but has no legal move.")

    def _seat(self) -> int:
        seats = self.state.to_move()
        if self.state.seat not in seats:
            raise Fault(f"`seat` is {self.state.seat}, but to_move() gives {seats}.")
        return seats[self.chooser.below(len(seats))] if len(seats) > 1 else seats[0]


class Bench:
    """Supplies one check of one preset with random games, which are the same on every run."""

    def __init__(
        self,
        preset: str,
        ruleset: Ruleset,
        bots: Mapping[str, Bot],
        trail: Trail,
        effort: float,
        seed: str,
    ) -> None:
        self.preset = preset
        self.ruleset = ruleset
        self.game = ruleset.game
        self.bots = bots
        self.trail = trail
        self.effort = effort
        self.random = random.Random(seed)

    def undressed(self) -> "Bench":
        """Returns a bench with the plain faces."""
        plain = copy(self)
        plain.ruleset = undressed(self.ruleset)
        return plain

    def seed(self) -> int:
        return self.random.randrange(1_000_000)

    def rng(self) -> Rng:
        return seeded(self.seed(), stream=BOT_STREAM)

    def case(self, ruleset: Ruleset, players: int) -> Case:
        return Case(self.preset, ruleset, players, self.seed(), checked=self.ruleset)

    def usual_case(self) -> Case:
        return self.case(self.ruleset, self.ruleset.usual_players())

    def siblings(self) -> list[str]:
        """Returns the other presets that have these very rules. Those of a written game do not."""
        names = [] if isinstance(self.game, WrittenGame) else self.game.presets
        return [name for name in names if name != self.preset]

    def cases(self) -> Iterator[Case]:
        """Yields cases for every player count, alternating the preset and random settings."""
        for number in count():
            self.trail.begin()
            ruleset = random_ruleset(self.ruleset, self.random) if number % 2 else self.ruleset
            if number % 6 == 3:
                # A low turn limit tests games cut off with secrets still in play, which are rare.
                with suppress(Refused):
                    ruleset = ruleset.changed({"turn_limit": self.random.randint(1, 8)})
            counts = ruleset.player_counts()
            yield self.case(ruleset, counts[number // 2 % len(counts)])

    def games(self, budget: float) -> Iterator[Play]:
        """Yields games to play until the budget is spent and every player count has had two.

        A light check of written rules, which their author waits for, may leave out some counts.
        """
        spent, at_least = 0.0, 2 * len(self.ruleset.player_counts())
        if isinstance(self.game, WrittenGame) and self.effort < 1:
            at_least = math.ceil(at_least * self.effort)
        for number, case in enumerate(self.cases()):
            if spent >= budget * self.effort and number >= at_least:
                return
            play = Play(replace(case, longest=max(250, int(budget * self.effort / 2))), self.trail)
            yield play
            spent += play.cost

    def looks(self, play: Play) -> Iterator[tuple[int, int]]:
        """Plays a game, and yields a sample of its moves: all of the first, then ever fewer."""
        for made, step in enumerate(play.moves(), 1):
            if self.random.random() * made < 8:
                play.cost += LOOK
                yield step

    def positions(self, budget: float) -> Iterator[State]:
        """Yields a sample of the positions of many games, including each game's first and last."""
        for play in self.games(budget):
            for _ in self.looks(play):
                yield play.state
            yield play.state
