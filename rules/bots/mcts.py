# playbench: compile
"""Information-set Monte Carlo tree search, for any number of players.

One tree of moves serves every deal of the hidden pieces, and each seat in it plays for its side.
Three choices make a few hundred iterations count:
- a playout stops once every seat has had another turn, and is judged by the game's estimate, unless
  that tells nothing yet or the end is near (see `horizons.py`);
- the first moves are tried on the same deals and dice, and the worse half is dropped each round;
- a node gains children only as fast as it gains visits.
"""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.bots.base import Bot
from rules.bots.breathing import OutOfTime, breathe
from rules.bots.horizons import a_round, turns_ahead
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

EXPLORATION: Final = 0.35
# Wins and losses vary more than estimates do, so playouts to the end need more.
EXPLORATION_TO_THE_END: Final = 0.7
# Unfinished playouts are valued from DOUBT to 1 - DOUBT, where a loss is 0 and a win is 1.
DOUBT: Final = 0.1
# An end after more than a round counts for this much less than one that is at hand. The estimate
# adds up to half as much to such an end, and to one that all seats share.
DELAY: Final = 0.05
ITERATIONS_A_CANDIDATE: Final = 10
MAX_PLAYOUT: Final = 1000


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
    def __init__(self, state: State, turns: i64) -> None:
        """Playouts last for `turns`, or with 0 to the end."""
        self.horizon = state.turns + turns if turns else state.turn_limit
        self.late = state.turns + a_round(state)
        self.exploration = EXPLORATION if turns else EXPLORATION_TO_THE_END
        # Estimates have no fixed scale, so leads are scaled between the lowest and highest seen.
        self.lowest = math.inf
        self.highest = -math.inf
        self.largest_end = 0.0

    def value(self, node: Node) -> float:
        span = self.highest - self.lowest
        above = node.leads - node.undecided * self.lowest if node.undecided else 0.0
        standing = above / span if span > 0.0 else node.undecided / 2.0
        total = node.wins + DOUBT * node.undecided + (1.0 - 2.0 * DOUBT) * standing
        if node.end_leads:
            total += DELAY / 2.0 * node.end_leads / self.largest_end
        return total / node.visits

    def iterate(self, state: State, first: Node, rng: Rng) -> None:
        path = [first]
        node = first
        state.apply(first.seat, first.move)
        while node.visits and self.goes_on(state):
            node = self.select(node, state, rng)
            path.append(node)
            state.apply(node.seat, node.move)
        for _ in range(MAX_PLAYOUT):
            if not self.goes_on(state):
                break
            state.apply(state.seat, state.random_move(state.seat, rng))
        self.back_up(path, state)

    def goes_on(self, state: State) -> bool:
        return state.seat != NOBODY and state.turns < self.horizon

    def select(self, parent: Node, state: State, rng: Rng) -> Node:
        seat = state.seat
        moves = state.distinct_moves(seat)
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


def _shortlist(state: State, seat: i64, moves: list[int], size: i64, rng: Rng) -> list[int]:
    """Returns the `size` moves that look best one move ahead, when there are too many to search."""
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
    return [moves[look[2]] for look in sorted(looks)[:size]]


@final
class MctsBot(Bot):
    def __init__(self, iterations: i64) -> None:
        self.iterations = iterations

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        moves = moves.copy()
        if len(moves) == 1:
            return moves[0]
        rng.shuffle(moves)
        room: i64 = max(2, self.iterations // ITERATIONS_A_CANDIDATE)
        if len(moves) > room:
            moves = _shortlist(state, seat, moves[: 2 * self.iterations], room, rng)
        try:
            probing = rng.clone()
            search = Search(state, turns_ahead(state.redeal(seat, probing), seat, probing))
        except OutOfTime:
            return moves[0]
        nodes = [Node(seat, move) for move in moves]
        left = self.iterations
        while len(nodes) > 1:
            rounds: i64 = (len(nodes) - 1).bit_length()
            try:
                for _ in range(max(1, left // (rounds * len(nodes)))):
                    deal, dice = state.redeal(seat, rng), rng.spawn()
                    for node in nodes:
                        search.iterate(deal.clone(), node, dice.clone())
                    left -= len(nodes)
                    breathe()
            except OutOfTime:
                tried = [node for node in nodes if node.visits]
                return max(tried, key=search.value).move if tried else nodes[0].move
            nodes.sort(key=search.value, reverse=True)
            nodes = nodes[: (len(nodes) + 1) // 2]
        return nodes[0].move
