"""One course of self-play, with or without looking ahead."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from librt.vecs import vec

from rules.bots.learning import traits
from rules.bots.learning.batch import Batch, Floats
from rules.bots.learning.bot import LearnedBot
from rules.bots.learning.knobs import K
from rules.bots.learning.network import LOOK, Network
from rules.bots.learning.practice import Record
from rules.bots.learning.pupil import Pupil
from rules.bots.learning.weights import Weights
from rules.engine.reading import Reader
from rules.engine.rng import Rng, seeded
from rules.engine.state import Setup, State
from rules.rulesets import Ruleset

_DEALS, _CHOICES = 0x50000001, 0x60000001
MOST_MOVES = 2000
LOOKS = 8
PLACES = 5


@dataclass(frozen=True)
class School:
    ruleset: Ruleset
    players: int
    seed: int

    @cached_property
    def setup(self) -> Setup:
        return self.ruleset.prepare(self.players)

    @cached_property
    def reader(self) -> Reader:
        return self.ruleset.game.reader(self.ruleset, self.players)

    @cached_property
    def sides(self) -> list[int]:
        teams = self.ruleset.game.teams(self.ruleset, self.players)
        first = {seat: team[0] for team in teams for seat in team}
        return [first.get(seat, seat) for seat in range(self.players)]

    def deal(self, game: int) -> tuple[State, Rng]:
        state = self.setup.start(seeded(self.seed, game, _DEALS), None)
        return state, seeded(self.seed, game, _CHOICES)


def _named(names: traits.Names, rows: Floats) -> dict[str, list[float]]:
    return dict(zip(names.index, rows.round(PLACES + 3).tolist(), strict=False))


class Course:
    def __init__(self, school: School, start: Weights, looks: bool, games: int, work: int) -> None:
        self.school, self.most_games, self.most_work = school, games, work
        self.games = self.work = 0
        self.look_scale = (start.look_scale or 1.0) if looks else 0.0
        self.columns = traits.measures(school.ruleset) | start.columns
        self.moves = traits.Names(start.moves, traits.MAX_MOVE_TRAITS)
        self.sights = traits.Names(start.sights, traits.MAX_SIGHT_TRAITS)
        self.pupil = Pupil(school.sides)
        if start.moves:
            self.pupil.grow(len(self.moves), len(self.sights))
            self.pupil.a["moves"][:] = [start.moves[name] for name in self.moves.index]
            self.pupil.a["moves"] *= K.warm
            self.pupil.a["sights"][:] = [start.sights[name] for name in self.sights.index]
        if looks:
            self.pupil.a["moves"][0, LOOK] = K.look

    @cached_property
    def _bot(self) -> LearnedBot:
        namer = traits.TraitNamer(self.school.ruleset, self.columns, self.moves, self.sights)
        bot = LearnedBot(Network(self.school.reader, namer), self.look_scale)
        bot.most_looks = LOOKS
        return bot

    @property
    def progress(self) -> float:
        return min(1.0, max(self.games / self.most_games, self.work / self.most_work))

    def step(self) -> None:
        bot, record, pupil = self._bot, Record(), self.pupil
        bot.look_scale = self.look_scale
        bot.network.moves.set_weights(vec[float](pupil.a["moves"].ravel()))
        bot.network.sights.set_weights(vec[float](pupil.a["sights"].ravel()))
        for _ in range(K.batch):
            state, rng = self.school.deal(self.games)
            record.play(state, bot, MOST_MOVES, rng)
            self.games += 1
            if record.work > self.most_work / 30:
                break
        self.work += record.work
        pupil.learn(
            Batch.of(record, len(self.moves), len(self.sights)), self.progress, self.school.seed
        )
        if self.look_scale and record.spread > 0:
            self.look_scale += (record.spread / len(record.taken) - self.look_scale) / pupil.steps

    def weights(self) -> Weights:
        moves, sights = self.pupil.result()
        rows = _named(self.moves, moves), _named(self.sights, sights)
        return Weights(*rows, self.columns, self.look_scale, self.games)

    def to_data(self) -> dict[str, Any]:
        plain = ("most_games", "most_work", "games", "work", "look_scale", "columns")
        return {
            "plain": {name: getattr(self, name) for name in plain},
            "moves": list(self.moves.index),
            "sights": list(self.sights.index),
            "pupil": self.pupil.to_data(),
        }

    @classmethod
    def from_data(cls, school: School, data: Mapping[str, Any]) -> "Course":
        course = cls(school, Weights(), False, 1, 1)
        vars(course).update(data["plain"])
        course.moves = traits.Names(data["moves"], traits.MAX_MOVE_TRAITS)
        course.sights = traits.Names(data["sights"], traits.MAX_SIGHT_TRAITS)
        course.pupil.load(data["pupil"])
        return course
