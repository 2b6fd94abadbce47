# playbench: compile
"""The bot `guided`: search with the learned bot as its guide.

The guide names the moves worth trying, and one that it likes less must make up for that by its
results on the same deals. A search of one round, judged by the estimate, is good at tactics and
blind to what pays later. So its move is only put forward, and the guide then plays that and its own
best moves to the game's end, unless training has shown that the estimate can be trusted.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.bots.base import CLONE_WORK
from rules.bots.breathing import OutOfTime, breathe
from rules.bots.horizons import NEAR_THE_END, TO_THE_END
from rules.bots.learning.bot import MOST_LOOKS, LearnedBot
from rules.bots.learning.practice import margin
from rules.bots.mcts import MctsBot, Race
from rules.bots.trees import DELAY, DOUBT, Evaluator, Node, Search
from rules.engine.rng import Rng
from rules.engine.state import State

# The share of the priors that is spread evenly, so that the guide's blind spots are searched too.
EVEN: Final = 0.15
PLAYOUT_TEMPERATURE: Final = 0.4
# Results run from 0 to 1. A move is expected to fall short of the guide's best by so much for each
# point of its rating, up to a most.
A_POINT: Final = 0.012
MOST_POINTS: Final = 8.0
# How far off that may be: for a move that only pays in the end, and for one that shows its worth.
FAR_SPREAD: Final = 0.04
NEAR_SPREAD: Final = 0.15
# Added to the squares of a move's differences, so that a few like results prove nothing.
LEAST_SQUARES: Final = 0.05
# The share of the margin in a result. It tells more than a bare win does.
MARGIN: Final = 0.5
ITERATIONS_A_FINALIST: Final = 60


@final
class Guide(Evaluator):
    """The learned bot, in every seat of the games that one seat imagines."""

    def __init__(self, learned: LearnedBot, seat: i64) -> None:
        self.start = learned.quick()
        self.start.temperature = PLAYOUT_TEMPERATURE
        # What the others have done may be a secret, so they are taken to have done the same.
        for memory in self.start.memories:
            memory.deeds = learned.memories[seat].deeds
        self.bot = self.start

    def begin(self) -> None:
        breathe()
        self.bot = self.start.fork()

    def priors(self, state: State, moves: list[int], rng: Rng) -> list[float]:
        if len(moves) == 1:
            return [1.0]
        ratings = self.bot.rate(state, state.seat, moves, rng)
        best = max(ratings)
        odds = [math.exp(rating - best) for rating in ratings]
        total = sum(odds)
        return [(1.0 - EVEN) * each / total + EVEN / len(moves) for each in odds]

    def apply(self, state: State, seat: i64, move: i64) -> None:
        # The real options are tried in a deal that may lack one.
        if state.allows(seat, move):
            self.bot.note(state, seat, move)
        state.apply(seat, move)

    def play_on(self, state: State, rng: Rng) -> None:
        seat = state.seat
        move = self.bot.choose(state, seat, rng)
        self.bot.note(state, seat, move)
        state.apply(seat, move)


def _weighed(expected: float, spread: float, found: float, error: float) -> float:
    """Moves an expectation towards a finding, the further the smaller its squared `error` is."""
    return expected + (found - expected) * spread**2 / (spread**2 + error)


def _mean_and_error(gains: list[float]) -> tuple[float, float]:
    if not gains:
        return 0.0, math.inf
    mean = sum(gains) / len(gains)
    return mean, (LEAST_SQUARES + sum([(each - mean) ** 2 for each in gains])) / len(gains) ** 2


def _or_even(worth: float) -> float:
    return 0.5 if math.isnan(worth) else worth


@final
class GuidedRace(Race):
    """Ranks moves by their likely gain over the one of which most is expected."""

    def __init__(
        self, search: Search, seat: i64, hopes: dict[int, float], spread: float, graded: float
    ) -> None:
        """`hopes` has each move's expected gain. `graded` is the margin's share in a result."""
        super().__init__(search, [Node(seat, move) for move in hopes])
        self.hopes = hopes
        self.spread = spread
        self.graded = graded
        # For each deal: the end's worth, or NaN if there was none, and how far ahead the seat was.
        self.results: dict[int, list[tuple[float, float]]] = {move: [] for move in hopes}
        self.lowest = math.inf
        self.highest = -math.inf

    def try_each(self, deal: State, dice: Rng) -> None:
        ends = [self.search.iterate(deal, node, dice.clone()) for node in self.nodes]
        seat, whole = self.nodes[0].seat, self.search.whole
        # Time may run out in here too, and a deal must count for all the moves or for none.
        aheads = [margin(end, seat) if whole else end.lead(seat) for end in ends]
        worths = [end.end_worth(seat) if end.decided() else math.nan for end in ends]
        for index, node in enumerate(self.nodes):
            self.results[node.move].append((worths[index], aheads[index]))
        self.lowest = min([self.lowest, *aheads])
        self.highest = max([self.highest, *aheads])

    def _value(self, result: tuple[float, float]) -> float:
        worth, ahead = result
        span = self.highest - self.lowest
        standing = DOUBT + (1.0 - 2.0 * DOUBT) * ((ahead - self.lowest) / span if span else 0.5)
        if math.isnan(worth):
            return standing
        return worth + self.graded * (standing - worth) if self.search.whole and span else worth

    def gain(self, move: int, other: int) -> tuple[float, float]:
        """Returns a move's mean gain over another on the same deals, and its squared error."""
        pairs = zip(self.results[move], self.results[other], strict=False)
        return _mean_and_error([self._value(own) - self._value(its) for own, its in pairs])

    def proven_gain(self, move: int, other: int) -> float:
        """Returns the gain that is beyond doubt by wins and losses alone, with no estimate."""
        pairs = zip(self.results[move], self.results[other], strict=False)
        mean, error = _mean_and_error([_or_even(own[0]) - _or_even(its[0]) for own, its in pairs])
        return max(0.0, mean - 2.0 * math.sqrt(error))

    def rank(self) -> None:
        hopes = self.hopes
        first = max([int(node.move) for node in self.nodes], key=hopes.__getitem__)
        likely: dict[Node, float] = {}
        for node in self.nodes:
            found, error = self.gain(node.move, first)
            likely[node] = _weighed(hopes[node.move] - hopes[first], self.spread, found, error)
        self.nodes.sort(key=likely.__getitem__, reverse=True)


@final
class Advice:
    """What a seat has gained in this game where a short search differed from the guide."""

    def __init__(self) -> None:
        self.gain = -A_POINT
        self.spread = FAR_SPREAD

    def learn(self, found: float, error: float) -> None:
        # One decision also differs from the rest.
        error += FAR_SPREAD**2
        self.gain = _weighed(self.gain, self.spread, found, error)
        self.spread = 1.0 / math.sqrt(1.0 / self.spread**2 + 1.0 / error)


@final
class GuidedBot(MctsBot):
    def __init__(self, iterations: i64, learned: LearnedBot) -> None:
        super().__init__(iterations)
        self.learned = learned
        self.advice: dict[int, Advice] = {}

    def restart(self) -> None:
        self.learned.restart()
        self.advice.clear()

    def note(self, state: State, seat: i64, move: i64) -> None:
        self.learned.note(state, seat, move)

    def search(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        hopes = self._hopes(state, seat, moves, rng)
        try:
            turns = self.turns_ahead(state, seat, rng)
        except OutOfTime:
            return next(iter(hopes))
        race = GuidedRace(Search(state, turns, Evaluator()), seat, hopes, NEAR_SPREAD, DELAY)
        advised = self.run(race, state, self.iterations, rng)
        if turns == NEAR_THE_END or self.learned.look_scale:
            return advised
        return self._final(state, seat, race, advised, rng)

    def _hopes(self, state: State, seat: i64, moves: list[int], rng: Rng) -> dict[int, float]:
        """Returns the guide's best moves in order, each with its expected gain over the first."""
        learned = self.learned
        learned.most_looks = max(MOST_LOOKS, 2 * self.iterations)
        if learned.look_scale:
            self.looked += (CLONE_WORK + 1) * min(len(moves), learned.most_looks)
        ratings = learned.rate(state, seat, moves, rng)
        rated = {move: ratings[index] for index, move in enumerate(moves)}
        ranked, room = sorted(moves, key=rated.__getitem__, reverse=True), self.room()
        kept = ranked[:room]
        if len(moves) > room > 3 and not learned.look_scale:
            # Moves that differ only in where they go may all be alike to such a guide.
            kept = ranked[: room // 2] + self.shortlist(state, seat, moves, rng)[: room // 2]
        best = rated[ranked[0]]
        return {move: -A_POINT * min(best - rated[move], MOST_POINTS) for move in kept}

    def _final(self, state: State, seat: i64, first: GuidedRace, advised: int, rng: Rng) -> i64:
        """Plays the guide's best moves, and the one that the first race advises, to the end."""
        moves = list(first.hopes)[: max(2, self.iterations // ITERATIONS_A_FINALIST)]
        hopes = {move: first.hopes[move] for move in moves}
        advice = self.advice.setdefault(seat, Advice())
        if advised != moves[0]:
            hopes[advised] = advice.gain + first.proven_gain(advised, moves[0])
        search = Search(state, TO_THE_END, Guide(self.learned, seat))
        race = GuidedRace(search, seat, hopes, FAR_SPREAD, MARGIN)
        move = self.run(race, state, self.iterations // 2, rng)
        if advised != moves[0]:
            found, error = race.gain(advised, moves[0])
            advice.learn(found, error)
        return move
