# playbench: compile
"""The tree of a search. One serves every deal, and each seat in it plays for its side."""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.bots.base import CLONE_WORK
from rules.bots.horizons import NEAR_THE_END, TO_THE_END, a_round
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

EXPLORATION: Final = 0.35
# Wins and losses vary more than estimates do, so playouts to the end need more.
EXPLORATION_TO_THE_END: Final = 0.7
# The weight of an evaluator's priors against results.
TRUST_IN_PRIORS: Final = 1.5
# Unfinished playouts are valued from DOUBT to 1 - DOUBT, where a loss is 0 and a win is 1.
DOUBT: Final = 0.1
# An end after more than a round counts for this much less than one that is at hand. The estimate
# adds up to half as much to such an end, and to one that all seats share.
DELAY: Final = 0.05
MAX_PLAYOUT: Final = 1000


class Evaluator:
    """What a search knows of good play. This one knows nothing, and plays at random."""

    def begin(self) -> None:
        """Starts another imagined game."""

    def priors(self, state: State, moves: list[int], rng: Rng) -> list[float]:
        """Returns how likely each move of the seat to move is to be the best, or []."""
        return []

    def apply(self, state: State, seat: i64, move: i64) -> None:
        state.apply(seat, move)

    def play_on(self, state: State, rng: Rng) -> None:
        """Makes one move of a playout."""
        state.apply(state.seat, state.random_move(state.seat, rng))


@final
class Node:
    """A node of the search tree: one seat's move, and that seat's results in playouts after it."""

    def __init__(self, seat: i64, move: i64) -> None:
        self.seat = seat
        self.move = move
        self.children: list[Node] = []
        self.visits = 0.0
        # How often the move was legal when its parent was visited.
        self.available = 1.0
        # Wins in playouts that ended the game; then the count and summed leads of the rest.
        self.wins = 0.0
        self.undecided = 0.0
        self.leads = 0.0
        # The summed leads of the ends that the estimate adds to.
        self.end_leads = 0.0


@final
class Search:
    def __init__(self, state: State, turns: i64, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.whole = turns in (TO_THE_END, NEAR_THE_END)
        self.horizon = state.turn_limit if self.whole else state.turns + turns
        self.late = state.turns + a_round(state)
        self.exploration = EXPLORATION_TO_THE_END if self.whole else EXPLORATION
        # Estimates have no fixed scale, so leads are scaled between the lowest and highest seen.
        self.lowest = math.inf
        self.highest = -math.inf
        self.largest_end = 0.0
        self.looked: i64 = 0

    def value(self, node: Node) -> float:
        span = self.highest - self.lowest
        above = node.leads - node.undecided * self.lowest if node.undecided else 0.0
        standing = above / span if span > 0.0 else node.undecided / 2.0
        total = node.wins + DOUBT * node.undecided + (1.0 - 2.0 * DOUBT) * standing
        if node.end_leads:
            total += DELAY / 2.0 * node.end_leads / self.largest_end
        return total / node.visits

    def iterate(self, deal: State, first: Node, rng: Rng) -> State:
        """Plays one imagined game after a first move, and returns where it stopped."""
        state, evaluator = deal.clone(), self.evaluator
        path = [first]
        node = first
        evaluator.begin()
        evaluator.apply(state, first.seat, first.move)
        while node.visits and self.goes_on(state):
            node = self.select(node, state, rng)
            path.append(node)
            evaluator.apply(state, node.seat, node.move)
        self.looked += CLONE_WORK + len(path)
        for _ in range(MAX_PLAYOUT):
            if not self.goes_on(state):
                break
            evaluator.play_on(state, rng)
            self.looked += 1
        self.back_up(path, state)
        return state

    def goes_on(self, state: State) -> bool:
        return state.seat != NOBODY and state.turns < self.horizon

    def select(self, parent: Node, state: State, rng: Rng) -> Node:
        moves = state.distinct_moves(state.seat)
        priors = self.evaluator.priors(state, moves, rng)
        if priors:
            return self._by_priors(parent, state.seat, moves, priors)
        return self._by_results(parent, state.seat, moves, rng)

    def _by_results(self, parent: Node, seat: i64, moves: list[int], rng: Rng) -> Node:
        """Chooses by UCB. A node gains children only as fast as it gains visits."""
        best: Node | None = None
        best_score = -math.inf
        known: list[int] = []
        for child in parent.children:
            move: int = child.move
            if child.seat == seat and move in moves:
                known.append(move)
                child.available += 1.0
                bonus = self.exploration * math.sqrt(math.log(child.available) / child.visits)
                score = self.value(child) + bonus
                if best is None or score > best_score:
                    best, best_score = child, score
        if best is not None and len(known) >= min(len(moves), int(2.0 * math.sqrt(parent.visits))):
            return best
        while (untried := moves[rng.below(len(moves))]) in known:
            pass
        parent.children.append(Node(seat, untried))
        return parent.children[-1]

    def _by_priors(self, parent: Node, seat: i64, moves: list[int], priors: list[float]) -> Node:
        """Chooses by PUCT. An untried move is taken to be as good as the mean of those tried."""
        known = {int(child.move): child for child in parent.children if child.seat == seat}
        total = visits = 0.0
        for node in known.values():
            total += self.value(node) * node.visits
            visits += node.visits
        usual, reach = total / max(visits, 1.0), TRUST_IN_PRIORS * math.sqrt(parent.visits)
        best, best_score = moves[0], -math.inf
        for index, move in enumerate(moves):
            child, bonus = known.get(move), reach * priors[index]
            score = (
                usual + bonus if child is None else self.value(child) + bonus / (1 + child.visits)
            )
            if score > best_score:
                best, best_score = move, score
        if best in known:
            return known[best]
        parent.children.append(Node(seat, best))
        return parent.children[-1]

    def back_up(self, path: list[Node], state: State) -> None:
        over = state.decided()
        late = over and state.turns > self.late
        graded = late or (over and len(state.winners()) in (0, state.players))
        seat: i64 = NOBODY
        result = lead = 0.0
        for node in path:
            if node.seat != seat:
                seat = node.seat
                result = state.end_worth(seat) if over else state.lead(seat)
                if late:
                    result += DELAY * (1.0 - 2.0 * result)
                if graded:
                    lead = state.lead(seat)
                    self.largest_end = max(self.largest_end, abs(lead))
            node.visits += 1.0
            if over:
                node.wins += result
                node.end_leads += lead
            else:
                node.undecided += 1.0
                node.leads += result
                self.lowest = min(self.lowest, result)
                self.highest = max(self.highest, result)
