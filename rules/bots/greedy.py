# playbench: compile
"""The greedy bot, which searches to the end of its own turn and takes the best lead."""

import math
from typing import Final, final

from mypy_extensions import i64

from rules.bots.base import CLONE_WORK, REDEAL_WORK, Bot
from rules.bots.breathing import OutOfTime
from rules.bots.horizons import Scout
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

# Positions searched for one decision. A larger turn is sampled, but every first move is tried.
BUDGET: Final = 1000
MAX_DEALS: Final = 4
# The search stops after this many moves, because some turns can loop for ever.
MAX_DEPTH: Final = 40
WIN: Final = 1e9


@final
class TurnSearch:
    def __init__(self, seat: i64, turn: i64, rng: Rng) -> None:
        self.seat = seat
        self.turn = turn
        self.rng = rng
        self.positions: i64 = 0
        self.looked: i64 = 0

    def after(self, before: State, move: i64, budget: i64, depth: i64) -> float:
        """Returns the value of the best end of the turn that this move can lead to.

        Other seats that must move within the turn do so at random.
        """
        state = before.clone()
        state.apply(self.seat, move)
        self.positions += 1
        self.looked += CLONE_WORK + 1
        while state.seat != NOBODY and state.turns == self.turn and depth < MAX_DEPTH:
            depth += 1
            if state.seat == self.seat:
                moves = state.distinct_moves(self.seat)
                if len(moves) > 1 and budget > 1:
                    return self.best_of(state, moves, budget, depth)
            state.apply(state.seat, state.random_move(state.seat, self.rng))
            self.looked += 1
        if state.decided():
            return state.end_appeal(self.seat) * WIN + state.lead(self.seat)
        return state.lead(self.seat)

    def best_of(self, state: State, legal: list[int], budget: i64, depth: i64) -> float:
        count: i64 = min(len(legal), budget)
        moves = legal.copy()
        self.rng.shuffle_top(moves, count)
        end = self.positions + budget
        best = -2 * WIN
        for index in range(count):
            # The budget that one move leaves unspent goes to the remaining moves.
            share = (end - self.positions) // (count - index)
            best = max(best, self.after(state, moves[index], share, depth))
        return best


@final
class GreedyBot(Bot):
    def __init__(self) -> None:
        self.looked: i64 = 0

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        moves = moves.copy()
        if len(moves) == 1:
            return moves[0]
        rng.shuffle(moves)
        search = TurnSearch(seat, state.turns, rng)
        values = [0.0] * len(moves)
        for done in range(MAX_DEALS):
            found: list[float] = []
            try:
                deal = state.redeal(seat, rng)
                search.looked += REDEAL_WORK
                for move in moves:
                    found.append(search.after(deal, move, BUDGET // len(moves), 0))
            except OutOfTime:
                # Only moves that were tried equally often can be compared.
                values = values if done or not found else found
                return moves[values.index(max(values))]
            for index, value in enumerate(found):
                values[index] += value
            if search.positions > BUDGET // MAX_DEALS:
                break
        self.looked += search.looked
        if min(values) == max(values) and abs(values[0]) < WIN / 4:
            values = self._chances(state, seat, moves, rng.clone()) or values
        return moves[values.index(max(values))]

    def _chances(self, state: State, seat: i64, moves: list[int], rng: Rng) -> list[float]:
        """Rates moves by random games, if all have a common goal and no estimate shows the way."""
        chances, until = [0.0] * len(moves), self.looked + BUDGET
        try:
            while self.looked < until:
                scout, dice = Scout(state, seat, rng), rng.spawn()
                for index, move in enumerate(moves):
                    chances[index] += scout.common_fate(move, dice.clone())
                    if math.isnan(chances[index]):
                        self.looked += scout.looked
                        return []
                self.looked += scout.looked
        except OutOfTime:
            return []
        return chances
