# playbench: compile
"""The bot `guided`: search with the learned bot as its guide.

The guide names the moves worth trying, and one that it likes less must make up for that by its
results on the same deals. How the moves are tried depends on what training found:
- if the game's estimate helped the guide, they are searched as `mcts` does;
- if not, the guide plays every seat to the game's end, since a purchase may pay only then.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.bots.base import CLONE_WORK
from rules.bots.breathing import OutOfTime, breathe
from rules.bots.horizons import TO_THE_END
from rules.bots.learning.bot import LearnedBot
from rules.bots.learning.practice import margin
from rules.bots.mcts import MctsBot, Race
from rules.bots.trees import DOUBT, Evaluator, Node, Search
from rules.engine.rng import Rng
from rules.engine.state import State

# The share of the priors that is spread evenly, so that the guide's blind spots are searched too.
EVEN: Final = 0.15
PLAYOUT_TEMPERATURE: Final = 0.4
KNOBS: Final = [0.015, 0.04, 0.01, 0.15, 0.5, 0.0]
# A difference between two moves is taken to vary by at least this much, for want of samples.
LEAST_SQUARES: Final = 0.05
MOST_GAP: Final = 8.0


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


@final
class GuidedRace(Race):
    def __init__(self, search: Search, nodes: list[Node], ratings: list[float]) -> None:
        super().__init__(search, nodes)
        self.ratings = {node: ratings[index] for index, node in enumerate(nodes)}
        # For each deal: the end's worth, or NaN if there was none, and how far ahead the seat was.
        self.results: dict[Node, list[tuple[float, float]]] = {node: [] for node in nodes}

    def try_each(self, deal: State, dice: Rng) -> None:
        found: list[tuple[float, float]] = []
        for node in self.nodes:
            end, seat = self.search.iterate(deal, node, dice.clone()), node.seat
            ahead = margin(end, seat) if self.search.whole else end.lead(seat)
            found.append((end.end_worth(seat) if end.decided() else math.nan, ahead))
        for index, node in enumerate(self.nodes):
            self.results[node].append(found[index])

    def _values(self) -> list[list[float]]:
        """Returns each move's results, from 0 to 1."""
        aheads = [ahead for node in self.nodes for _, ahead in self.results[node]]
        lowest, span = min(aheads), max(aheads) - min(aheads)
        # A margin tells more than a bare win, but only a far end leaves room for it to matter.
        graded = KNOBS[4] if self.search.whole else 0.0
        values: list[list[float]] = []
        for node in self.nodes:
            values.append([])
            for worth, ahead in self.results[node]:
                standing = DOUBT + (1.0 - 2.0 * DOUBT) * ((ahead - lowest) / span if span else 0.5)
                ended = worth + graded * (standing - worth)
                values[-1].append(standing if math.isnan(worth) else ended)
        return values

    def rank(self) -> None:
        """Ranks by the likely gain over the guide's choice, given its rating and the results."""
        nodes = sorted(self.nodes, key=self.ratings.__getitem__, reverse=True)
        self.nodes = nodes
        if not self.results[nodes[0]]:
            return
        values, gains = self._values(), dict[Node, float]()
        worth, doubt = (KNOBS[0], KNOBS[1]) if self.search.whole else (KNOBS[2], KNOBS[3])
        for index, node in enumerate(nodes):
            changes = [value - values[0][deal] for deal, value in enumerate(values[index])]
            count = float(len(changes))
            mean = sum(changes) / count
            error = (LEAST_SQUARES + sum([(each - mean) ** 2 for each in changes])) / count**2
            expected = -worth * min(self.ratings[nodes[0]] - self.ratings[node], MOST_GAP)
            gains[node] = expected + (mean - expected) * doubt**2 / (doubt**2 + error)
        self.nodes = sorted(nodes, key=gains.__getitem__, reverse=True)


@final
class GuidedBot(MctsBot):
    def __init__(self, iterations: i64, learned: LearnedBot) -> None:
        super().__init__(iterations)
        self.learned = learned

    def restart(self) -> None:
        self.learned.restart()

    def note(self, state: State, seat: i64, move: i64) -> None:
        self.learned.note(state, seat, move)

    def race(self, state: State, seat: i64, moves: list[int], rng: Rng) -> Race:
        learned = self.learned
        learned.most_looks = max(learned.most_looks, 2 * self.iterations)
        ratings = learned.rate(state, seat, moves, rng)
        places = sorted(range(len(moves)), key=ratings.__getitem__, reverse=True)[: self.room()]
        search = Search(state, TO_THE_END, Guide(learned, seat))
        if learned.look_scale or KNOBS[5]:
            self.looked += (CLONE_WORK + 1) * min(len(moves), learned.most_looks)
            try:
                search = Search(
                    state,
                    self.turns_ahead(state, seat, rng),
                    Evaluator() if KNOBS[5] < 2 else Guide(learned, seat),
                )
            except OutOfTime:
                places = places[:1]
        nodes = [Node(seat, moves[place]) for place in places]
        return GuidedRace(search, nodes, [ratings[place] for place in places])
