"""One course of self-play: batches of games, with a step of the weights after each."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from librt.vecs import vec

from rules.bots.learning import critic, senses, traits
from rules.bots.learning.batch import Batch, Floats
from rules.bots.learning.bot import LearnedBot
from rules.bots.learning.improving import improve
from rules.bots.learning.network import Network
from rules.bots.learning.practice import Record
from rules.bots.learning.pupil import Pupil
from rules.bots.learning.school import MOST_MOVES, School
from rules.bots.learning.weights import Weights

# A batch has at least so many games, unless they are too slow for that.
LEAST_GAMES = 8
# Quick games go on until this share of the work is done, up to so many times their number.
LEAST_WORK, MOST_GAMES = 0.55, 5
# It looks at fewer moves than in play, to afford more games.
LOOKS = 8
# A batch's share of the course is BATCH * (FIRST_BATCH + progress), which makes about 38 of them.
BATCH, FIRST_BATCH = 0.04, 0.3
# The result is the mean of the weights over this last share of the course.
AVERAGED = 0.25
# At first, choices keep this share of the entropy of random ones, or the weights are made SOFTER.
LEAST_ENTROPY, SOFTER = 0.6, 0.7
PLACES = 6
ROOM = 31 * 2**20


def _named(names: traits.Names, rows: Floats) -> dict[str, list[float]]:
    rounded = zip(names.index, rows.round(PLACES).tolist(), strict=False)
    return {name: row for name, row in rounded if any(row)}


class Course:
    """It ends after `work`, or sooner after about `games`."""

    def __init__(self, school: School, start: Weights, games: int, work: int) -> None:
        self.school, self.most_games, self.most_work = school, games, work
        self.games = self.work = self.decisions = 0
        # All of the weights but their rows, which the pupil has.
        self.frame = replace(start, moves={}, sights={})
        # Sorted, since a database may have stored the names in an order of its own.
        self.moves = traits.Names(sorted(start.moves), traits.MAX_MOVE_TRAITS)
        self.sights = traits.Names(sorted(start.sights), traits.MAX_SIGHT_TRAITS)
        self.pupil = Pupil()
        self.pupil.grow(moves=len(self.moves), sights=len(self.sights))
        for name, row in start.moves.items():
            self.pupil.moves[self.moves.index[name]] = row
        for name, row in start.sights.items():
            self.pupil.sights[self.sights.index[name]] = row

    @cached_property
    def _bot(self) -> LearnedBot:
        namer = traits.TraitNamer(self.school.ruleset, self.frame, self.moves, self.sights)
        bot = LearnedBot(Network(self.school.reader, namer), self.frame.look_scale)
        bot.most_looks = LOOKS
        return bot

    @property
    def progress(self) -> float:
        return min(1.0, self._share(self.games, self.work))

    def _share(self, games: int, work: int) -> float:
        """Says how much of the course so many games, with so much work, make up."""
        by_games, by_work = games / self.most_games, work / self.most_work
        return max(by_work, min(by_games, by_work / LEAST_WORK), by_games / MOST_GAMES)

    @property
    def _slips(self) -> float:
        """Gives about one random move in a game."""
        return min(0.25, self.games / self.decisions) if self.decisions else 0.0

    def step(self) -> None:
        # Once glibc has freed a block this large, it keeps smaller ones for reuse. Fresh pages for
        # each batch's arrays would otherwise take a sixth of the time.
        np.empty(ROOM, np.uint8)
        choosing = senses.has_room(self.pupil) and self.pupil.batches % 3 == 2
        record = self._practise(Record(choosing, self._slips))
        if len(record.stretch):
            self._learn(Batch.of(record, len(self.moves), len(self.sights)), choosing)
            # In a game with little luck it would soon always play the same game, and learn no more.
            if record.entropy < LEAST_ENTROPY * (1 - self.progress) * record.most_entropy:
                self.pupil.moves *= SOFTER

    def _practise(self, record: Record) -> Record:
        bot = self._bot
        bot.network.moves.set_weights(vec[float](self.pupil.moves.ravel()))
        bot.network.sights.set_weights(vec[float](self.pupil.sights.ravel()))
        # The first lessons are easy to see, so their batches are smaller.
        share = BATCH * (FIRST_BATCH + self.progress)
        games = 0
        while self._share(games, record.work) < share or (
            games < LEAST_GAMES and int(record.work) < share * self.most_work
        ):
            state, rng = self.school.deal(self.games + games)
            record.play(state, bot, MOST_MOVES, rng)
            games += 1
        self.games += games
        self.work += record.work
        self.decisions += len(record.stretch)
        return record

    def _learn(self, batch: Batch, choosing: bool) -> None:
        pupil = self.pupil
        pupil.batches += 1
        pupil.grow(moves=len(self.moves), sights=len(self.sights))
        openings, rewards = senses.Openings.of(pupil, batch), critic.rewards_of(pupil, batch)
        advantages = critic.advantages(pupil, batch, openings, rewards, self.school.sides)
        unexplained = improve(pupil.moves, batch, advantages, senses.in_use(pupil), self.progress)
        senses.teach(pupil, batch, openings, rewards)
        if choosing:
            senses.point_more(pupil, batch, unexplained)
        if self.progress > 1 - AVERAGED:
            pupil.summed += 1
            pupil.summed_moves += pupil.moves

    def weights(self) -> Weights:
        pupil = self.pupil
        moves = pupil.summed_moves / pupil.summed if pupil.summed else pupil.moves
        return replace(
            self.frame,
            moves=_named(self.moves, moves),
            sights=_named(self.sights, pupil.sights),
            games=self.frame.games + self.games,
        )

    def to_data(self) -> dict[str, Any]:
        return {
            "counts": [self.most_games, self.most_work, self.games, self.work, self.decisions],
            "frame": self.frame.to_data(),
            "moves": list(self.moves.index),
            "sights": list(self.sights.index),
            "pupil": self.pupil.to_data(),
        }

    @classmethod
    def from_data(cls, school: School, data: Mapping[str, Any]) -> "Course":
        course = cls(school, Weights.from_data(data["frame"]), *data["counts"][:2])
        course.games, course.work, course.decisions = data["counts"][2:]
        course.moves = traits.Names(data["moves"], traits.MAX_MOVE_TRAITS)
        course.sights = traits.Names(data["sights"], traits.MAX_SIGHT_TRAITS)
        course.pupil = Pupil.from_data(data["pupil"])
        return course
