"""Trains the learned bot for one ruleset and number of players, a short step at a time.

Earlier weights are tried first, and kept if they beat random play. A third of the way through the
course, a trial decides whether looking ahead is worth its price. If so, a course with it follows.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from rules.bots.base import RandomBot
from rules.bots.learning import trials
from rules.bots.learning.bot import LearnedBot
from rules.bots.learning.course import Course
from rules.bots.learning.models import learned_bot
from rules.bots.learning.network import FIRST_FREE, FREE, LOOK, POSITION, WIDTH
from rules.bots.learning.practice import Record
from rules.bots.learning.prices import find_prices
from rules.bots.learning.school import MOST_MOVES, School
from rules.bots.learning.traits import EVERY, measures
from rules.bots.learning.weights import Weights
from rules.rulesets import Ruleset

GAMES = 4000
# In the units of `Reader.look_cost`, of which a core does about a million a second.
WORK = 8_000_000
LOOKING_WORK = 10_000_000
TRIAL_WORK = 1_000_000
MOST_PAIRS = 300
FORK = 1 / 3
# What looking ahead must gain, in standard deviations of a game, before it has been practised.
WORTH_LOOKING = 0.05
TRUST_IN_LOOKS = 3.0
# Earlier weights are made less sure of themselves, or a card that was poor would never be tried.
DOUBT = 0.5
# The free senses that earlier weights keep. The others are pointed anew.
KEPT_SENSES = 3

TRYING_START, BEGINNING, TRYING_LOOKS, ENDING = (
    "trying start",
    "beginning",
    "trying looks",
    "ending",
)


# Finding the loaded libraries takes some milliseconds.
_thread_pools = cache(ThreadpoolController)


def _loosened(weights: Weights) -> Weights:
    dropped = range(FIRST_FREE + KEPT_SENSES, POSITION)
    moves = {
        name: [0.0 if at in dropped else DOUBT * each for at, each in enumerate(row)]
        for name, row in weights.moves.items()
    }
    sights = {
        name: [each if at < FREE + KEPT_SENSES else 0.0 for at, each in enumerate(row)]
        for name, row in weights.sights.items()
    }
    return replace(weights, moves=moves, sights=sights)


def _looking(weights: Weights, scale: float) -> Weights:
    """Returns weights that begin by going mostly by their looks."""
    weights = _loosened(weights)
    every = weights.moves.get(EVERY, [0.0] * WIDTH)
    moves = weights.moves | {EVERY: [*every[: POSITION + LOOK], TRUST_IN_LOOKS]}
    return replace(weights, moves=moves, look_scale=scale)


class Training:
    """`effort` scales its games and its work. Equal arguments give equal weights."""

    def __init__(
        self,
        ruleset: Ruleset,
        players: int,
        seed: int = 1,
        start: Weights | None = None,
        effort: float = 1.0,
    ) -> None:
        self.school, self.effort = School(ruleset, players, seed), effort
        self.stage = TRYING_START if start else BEGINNING
        self.course: Course | None = None
        # The weights on trial, the pairs of games so far, and what one game of theirs costs.
        self.challenger = start
        self.pairs: list[trials.Pair] = []
        self.game_work: int = 0

    @property
    def progress(self) -> float:
        if self.course is None:
            return 0.0
        before = FORK if self.course.frame.games else 0.0
        progress = before + (1 - before) * self.course.progress
        return progress if self.stage == ENDING else min(progress, FORK)

    @property
    def done(self) -> bool:
        return self.stage == ENDING and self.course is not None and self.course.progress >= 1

    def weights(self) -> Weights:
        return self.course.weights() if self.course else Weights()

    def step(self) -> None:
        if self.stage in (TRYING_START, TRYING_LOOKS):
            self._try()
        elif self.course is None:
            self._begin(Weights())
        elif self.stage == BEGINNING and self.course.progress >= FORK:
            self._measure_looks()
        else:
            # More threads would add in another order, and give other weights in more time.
            with _thread_pools().limit(limits=1):
                self.course.step()

    def _course(self, start: Weights) -> Course:
        work = LOOKING_WORK if start.looks else WORK
        games = GAMES * (1 - FORK if start.games else 1)
        return Course(self.school, start, *(math.ceil(n * self.effort) for n in (games, work)))

    def _begin(self, start: Weights) -> None:
        columns = measures(self.school.ruleset)
        prices = find_prices(self.school, sorted(columns))
        start = replace(start, columns=columns | start.columns, prices=prices, games=0)
        self.course = self._course(start)
        self.stage = ENDING if start.looks else BEGINNING

    def _bot(self, weights: Weights) -> LearnedBot:
        return learned_bot(weights, self.school.ruleset, self.school.reader)

    def _sample(self, weights: Weights) -> Record:
        """Plays a few games with these weights, and notes what one costs."""
        bot, record, games = self._bot(weights), Record(), 0
        while not games or (games < 8 and len(record.stretch) < 50):
            state, rng = self.school.deal(games)
            record.play(state, bot, MOST_MOVES, rng)
            games += 1
        self.game_work = int(record.work) // games + 1
        return record

    def _measure_looks(self) -> None:
        weights = self.weights()
        record = self._sample(replace(weights, look_scale=1.0))
        scale = float(record.spread) / float(max(len(record.stretch), 1))
        # With no estimate, a look still shows a move that ends the game.
        self.challenger = _looking(weights, scale if 0 < scale < math.inf else 1.0)
        self.stage, self.pairs = TRYING_LOOKS, []

    def _try(self) -> None:
        assert self.challenger
        if not self.game_work:
            self._sample(self.challenger)
        starting = self.stage == TRYING_START
        bots = self._bot(self.challenger), RandomBot() if starting else self._bot(self.weights())
        most = max(2, min(MOST_PAIRS * self.effort, TRIAL_WORK * self.effort / self.game_work))
        for _ in range(math.ceil(most / 20)):
            self.pairs.append(trials.play_pair(self.school, *bots, len(self.pairs)))
        better = trials.verdict(self.pairs, WORTH_LOOKING, len(self.pairs) >= most)
        if better is None:
            return
        if starting:
            self._begin(_loosened(self.challenger) if better else Weights())
        else:
            # A bot that always draws with itself can still miss a win or a threat against others.
            better = better or trials.tells_nothing(self.pairs)
            self.course = self._course(self.challenger) if better else self.course
            self.stage = ENDING
        self.challenger, self.pairs = None, []

    def to_data(self) -> dict[str, Any]:
        """Returns a checkpoint, as JSON data. It holds only for this revision of the bot."""
        return {
            "given": [self.school.players, self.school.seed, None, self.effort],
            "stage": [self.stage, self.pairs, self.game_work],
            "course": self.course and self.course.to_data(),
            "challenger": self.challenger and self.challenger.to_data(),
        }

    @classmethod
    def from_data(cls, ruleset: Ruleset, data: Mapping[str, Any]) -> "Training":
        training = cls(ruleset, *data["given"])
        training.stage, pairs, training.game_work = data["stage"]
        training.pairs = list(pairs)
        training.course = data["course"] and Course.from_data(training.school, data["course"])
        training.challenger = data["challenger"] and Weights.from_data(data["challenger"])
        return training


def train(
    ruleset: Ruleset, players: int, seed: int = 1, start: Weights | None = None, effort: float = 1.0
) -> Weights:
    training = Training(ruleset, players, seed, start, effort)
    while not training.done:
        training.step()
    return training.weights()
