# playbench: compile
"""Information-set Monte Carlo tree search, for any number of players.

Two choices make a few hundred iterations count:
- a playout stops once every seat has had another turn, and is judged by the game's estimate, unless
  that tells nothing yet or the end is near (see `horizons.py`);
- the first moves are tried on the same deals and dice, and the worse half is dropped each round.
"""

from typing import Final

from mypy_extensions import i64

from rules.bots.base import CLONE_WORK, REDEAL_WORK, Bot
from rules.bots.breathing import OutOfTime, breathe
from rules.bots.horizons import Scout
from rules.bots.trees import Evaluator, Node, Search
from rules.engine.rng import Rng
from rules.engine.state import State

ITERATIONS_A_CANDIDATE: Final = 10


class Race:
    """The first moves that are still in the running."""

    def __init__(self, search: Search, nodes: list[Node]) -> None:
        self.search = search
        self.nodes = nodes

    def try_each(self, deal: State, dice: Rng) -> None:
        for node in self.nodes:
            self.search.iterate(deal, node, dice.clone())

    def rank(self) -> None:
        """Puts the best first."""
        tried = [node for node in self.nodes if node.visits]
        self.nodes = sorted(tried, key=self.search.value, reverse=True) or self.nodes

    def winner(self, state: State, iterations: i64, rng: Rng) -> i64:
        seat = self.nodes[0].seat
        while len(self.nodes) > 1:
            count: i64 = len(self.nodes)
            rounds: i64 = (len(self.nodes) - 1).bit_length()
            try:
                for _ in range(max(1, iterations // (rounds * count))):
                    self.try_each(state.redeal(seat, rng), rng.spawn())
                    self.search.looked += REDEAL_WORK
                    iterations -= count
                    breathe()
            except OutOfTime:
                self.rank()
                break
            self.rank()
            self.nodes = self.nodes[: (count + 1) // 2]
        return self.nodes[0].move


class MctsBot(Bot):
    def __init__(self, iterations: i64) -> None:
        self.iterations = iterations
        self.looked: i64 = 0

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        if len(moves) == 1:
            return moves[0]
        moves = moves.copy()
        rng.shuffle(moves)
        return self.search(state, seat, moves, rng)

    def search(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        """Picks one of several moves, which are in a random order."""
        if len(moves) > self.room():
            moves = self.shortlist(state, seat, moves, rng)
        if len(moves) == 1:
            return moves[0]
        try:
            search = Search(state, self.turns_ahead(state, seat, rng), Evaluator())
        except OutOfTime:
            return moves[0]
        race = Race(search, [Node(seat, move) for move in moves])
        return self.run(race, state, self.iterations, rng)

    def run(self, race: Race, state: State, iterations: i64, rng: Rng) -> i64:
        move = race.winner(state, iterations, rng)
        self.looked += race.search.looked
        return move

    def room(self) -> i64:
        return max(2, self.iterations // ITERATIONS_A_CANDIDATE)

    def turns_ahead(self, state: State, seat: i64, rng: Rng) -> i64:
        scout = Scout(state, seat, rng.clone())
        turns = scout.turns_ahead()
        self.looked += scout.looked
        return turns

    def shortlist(self, state: State, seat: i64, moves: list[int], rng: Rng) -> list[int]:
        """Returns the moves that look best one move ahead, when there are too many to search."""
        moves = moves[: 2 * self.iterations]
        self.looked += REDEAL_WORK + (CLONE_WORK + 1) * len(moves)
        deal = state.redeal(seat, rng)
        looks: list[tuple[float, float, int]] = []
        try:
            for index, move in enumerate(moves):
                after = deal.clone()
                after.apply(seat, move)
                result = after.end_worth(seat) - 0.1 if after.decided() else 0.0
                looks.append((-result, -after.lead(seat), index))
        except OutOfTime:
            return [moves[min(looks)[2] if looks else 0]]
        return [moves[look[2]] for look in sorted(looks)[: self.room()]]
