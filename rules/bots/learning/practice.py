# playbench: compile
"""Plays the games of a training, and writes down each decision for `improving.py`."""

import math
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from rules.bots.learning.bot import LearnedBot, Options
from rules.bots.learning.network import ALWAYS, INPUTS, Rows, deed_item, sight_item
from rules.engine import endings
from rules.engine.reading import Seen
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

# Of more moves, a random few are weighed, since training needs many games more than good ones.
MOST_OPTIONS: Final = 48
# A seat's decisions are judged together, a turn at a time or in stretches of this many.
STRETCH: Final = 8
# What a move costs beside its options, in the units of `Reader.look_cost`.
MOVE_COST: Final = 6
_WORDS: Final = 2.0**32
# Most batches fit in this, and are never copied to a larger place.
_ROOM: Final = 1_500_000
PULLS: Final = 1 + INPUTS
# An option that was all but certain to be taken, or not to be, teaches nothing.
LEAST_PULL: Final = 0.002


@final
class Sparse:
    """A matrix, row by row, in the form that SciPy calls CSR. Each trait has `width` columns."""

    def __init__(self, width: i64) -> None:
        self.width = width
        self.ends = vec[i32]([0])
        self.columns = vec[i32](capacity=_ROOM)
        self.values = vec[float](capacity=_ROOM)
        # The row that is being added up: its first `_count` traits, and all traits' sums.
        self.sums = vec[float]()
        self._traits = vec[i64]()
        self._count: i64 = 0
        self._in_row = vec[i64]()

    def place_of(self, trait: i64) -> i64:
        """Puts a trait in the row, and returns where its columns begin in `sums`."""
        while trait >= len(self._in_row):
            self._in_row, self._traits = append(self._in_row, 0), append(self._traits, 0)
            self.sums = extend(self.sums, vec[float]([0.0] * self.width))
        if not self._in_row[trait]:
            self._in_row[trait] = 1
            self._traits[self._count] = trait
            self._count += 1
        return trait * self.width

    def add_item(self, rows: Rows, item: i64, value: float) -> None:
        for place in range(rows.starts[item], rows.ends[item]):
            if amount := rows.amounts[place] * value:
                at = self.place_of(rows.traits[place])
                self.sums[at] += amount

    def end_row(self) -> None:
        columns, values, sums = self.columns, self.values, self.sums
        for place in range(self._count):
            trait = self._traits[place]
            self._in_row[trait] = 0
            for column in range(trait * self.width, (trait + 1) * self.width):
                if sums[column]:
                    columns, values = append(columns, i32(column)), append(values, sums[column])
                    sums[column] = 0.0
        self.columns, self.values, self._count = columns, values, 0
        self.ends = append(self.ends, i32(len(columns)))


def margin(state: State, seat: i64) -> float:
    """Returns how far a seat is ahead at the end: by the score, or else by the estimate."""
    scores = state.scores()
    if scores is None or min(scores) == max(scores):
        return state.lead(seat)
    return endings.lead(scores, state.teams(), seat)


@final
class Record:
    """The decisions of a batch of games, in which there was more than one move."""

    def __init__(self, all_sights: bool = False, slips: float = 0.0) -> None:
        # The share of moves that are random, so that the bot also meets play unlike its own.
        self.slips = slips
        # Whether every decision has its sights written down, or only the first of each stretch.
        self.all_sights = all_sights
        # For each decision: its sights' traits, its position, its stretch, and how much less likely
        # than usual its choice was.
        self.sights = Sparse(1)
        self.positions = vec[float]()
        self.stretch = vec[i64]()
        self.surprises = vec[float]()
        # And its pulls: how the traits of its choice differed from the expected ones. Each trait
        # has PULLS columns: by itself, and times each of the move's inputs.
        self.pulls = Sparse(PULLS)
        self.looks: i64 = 0
        # For each stretch: its first decision, its game and seat as one number, the seat's lead
        # as it began, and the moves of the game by then.
        self.first = vec[i64]()
        self.player = vec[i64]()
        self.leads = vec[float]()
        self.moments = vec[i64]()
        # For each seat of each game: its margin and its result at the end, and the game's moves.
        self.margins = vec[float]()
        self.results = vec[float]()
        self.lengths = vec[i64]()
        # Sums over the decisions: the entropy of the choice, the most that it could be, and the
        # spread of the looks.
        self.entropy = self.most_entropy = self.spread = 0.0
        self.work: i64 = 0

    def play(self, state: State, bot: LearnedBot, most_moves: i64, rng: Rng) -> None:
        """Plays one game, in which the bot has every seat."""
        players, reader = state.players, bot.network.reader
        stretches, turns = vec[i64]([-1] * players), vec[i64]([-1] * players)
        left = vec[i64]([0] * players)
        made: i64 = 0
        looked = self.looks
        bot.restart()
        while state.seat != NOBODY and made < most_moves:
            seat = state.seat
            moves = state.distinct_moves(seat)
            self.work += MOVE_COST + len(moves)
            move: i64 = moves[0]
            if len(moves) > 1 and float(rng.word()) < self.slips * _WORDS:
                move = moves[rng.below(len(moves))]
            elif len(moves) > 1:
                if turns[seat] != state.turns or not left[seat]:
                    stretches[seat], turns[seat], left[seat] = len(self.first), state.turns, STRETCH
                    self._begin_stretch(state, seat, made)
                left[seat] -= 1
                self.stretch = append(self.stretch, stretches[seat])
                move = self._decide(state, seat, bot, moves, rng)
            bot.note(state, seat, move)
            state.apply(seat, move)
            made += 1
        self.work += reader.work_of(state) * (made + self.looks - looked) // max(made, 1)
        for seat in range(players):
            self.margins = append(self.margins, margin(state, seat))
            self.results = append(self.results, state.end_worth(seat) if state.decided() else 0.0)
            self.lengths = append(self.lengths, made)

    def _begin_stretch(self, state: State, seat: i64, made: i64) -> None:
        self.first = append(self.first, len(self.surprises))
        self.player = append(self.player, len(self.margins) + seat)
        # This may depend on secrets. It serves only to judge the decisions afterwards.
        self.leads = append(self.leads, state.lead(seat))
        self.moments = append(self.moments, made)

    def _decide(self, state: State, seat: i64, bot: LearnedBot, moves: list[int], rng: Rng) -> i64:
        listed: i64 = len(moves)
        if listed > MOST_OPTIONS:
            moves = moves.copy()
            rng.shuffle_top(moves, MOST_OPTIONS)
            moves = moves[:MOST_OPTIONS]
        bot.weigh(state, seat, moves, rng)
        options, network = bot.options, bot.network
        if bot.look_scale:
            self.spread += options.spread
            self.looks += options.tried
            self.work += (options.tried + 2) * (network.reader.look_cost + listed // 2)
        taken = options.draw(1.0, rng)
        self._write_pulls(network.moves, options, taken)
        self.positions = extend(self.positions, network.position)
        if self.all_sights or self.first[len(self.first) - 1] == len(self.surprises) - 1:
            self._sum_sights(network.sights, network.seen, bot.memories[seat].deeds)
        self.sights.end_row()
        return options.moves[taken]

    def _write_pulls(self, rows: Rows, options: Options, taken: i64) -> None:
        pulls, ratings, inputs = self.pulls, options.ratings, options.inputs
        total = expected = 0.0
        for at in range(options.count):
            total += math.exp(ratings[at] - ratings[taken])
        for at in range(options.count):
            chance = math.exp(ratings[at] - ratings[taken]) / total
            expected += chance * ratings[at]
            pull, meaning = 1.0 - chance if at == taken else -chance, options.meanings[at]
            if abs(pull) < LEAST_PULL:
                continue
            for place in range(rows.starts[meaning], rows.ends[meaning]):
                first, amount = pulls.place_of(rows.traits[place]), rows.amounts[place] * pull
                sums = pulls.sums
                sums[first] += amount
                for column in range(INPUTS):
                    sums[first + 1 + column] += amount * inputs[at * INPUTS + column]
        pulls.end_row()
        self.entropy += math.log(total) + ratings[taken] - expected
        self.most_entropy += math.log(float(options.count))
        self.surprises = append(self.surprises, expected - ratings[taken])

    def _sum_sights(self, rows: Rows, seen: Seen, deeds: Seen) -> None:
        self.sights.add_item(rows, ALWAYS, 1.0)
        for place in range(seen.count):
            self.sights.add_item(rows, sight_item(seen.sights[place]), seen.values[place])
        for place in range(deeds.count):
            self.sights.add_item(rows, deed_item(deeds.sights[place]), deeds.values[place])
