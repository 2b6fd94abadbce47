# playbench: compile
"""The bot `learned`, which plays by its network."""

import math
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from rules.bots.base import Bot
from rules.bots.breathing import OutOfTime
from rules.bots.learning.network import Network
from rules.engine.reading import Meaning, Seen
from rules.engine.rng import Rng
from rules.engine.state import State

# It chooses at random between moves that it rates nearly alike, so that its games differ.
TEMPERATURE: Final = 0.15
# The moves that it tries, if it looks ahead.
MOST_LOOKS: Final = 32
# What a look counts for at worst, in units of `look_scale`, and what it adds for a won game.
WORST_LOOK: Final = -4.0
WON_LOOK: Final = 4.0
# After it has made one move so often in a turn, it tires of it. Some turns can go on for ever.
PATIENCE: Final = 20
_WORDS: Final = 4294967296.0


@final
class Memory:
    """What one seat has done."""

    def __init__(self, deeds: Seen) -> None:
        self.deeds = deeds
        self.turn: i64 = -1
        self.moves_in_turn: i64 = 0
        # How often it has made each move, by its meaning, once a turn has grown long.
        self.repeats: dict[int, int] | None = None


@final
class Options:
    """The moves of one decision, with what the bot makes of each. The first `count` are in use."""

    def __init__(self) -> None:
        self.count: i64 = 0
        self.moves = vec[i64]()
        self.meanings = vec[i64]()
        # The logarithm of one more than how often the seat has made such a move.
        self.times = vec[float]()
        self.spares = vec[float]()
        self.looks = vec[float]()
        self.ratings = vec[float]()
        # The standard deviation of the leads that the looks found.
        self.spread = 0.0

    def add(self, move: i64, meaning: i64, times: float, spare: float, rating: float) -> None:
        at = self.count
        if at == len(self.moves):
            self.moves = append(self.moves, 0)
            self.meanings = append(self.meanings, 0)
            self.times = append(self.times, 0.0)
            self.spares = append(self.spares, 0.0)
            self.looks = append(self.looks, 0.0)
            self.ratings = append(self.ratings, 0.0)
        self.moves[at], self.meanings[at] = move, meaning
        self.times[at], self.spares[at] = times, spare
        self.looks[at], self.ratings[at] = 0.0, rating
        self.count = at + 1

    def keep(self, places: list[int]) -> None:
        self.count = 0
        for at in sorted(places):
            move, meaning = self.moves[at], self.meanings[at]
            self.add(move, meaning, self.times[at], self.spares[at], self.ratings[at])

    def draw(self, temperature: float, rng: Rng) -> i64:
        """Returns a place at random, by the softmax of the ratings."""
        ratings, best = self.ratings, self.ratings[0]
        for place in range(1, self.count):
            best = max(best, ratings[place])
        total = 0.0
        for place in range(self.count):
            total += math.exp((ratings[place] - best) / temperature)
        left = total * float(rng.word()) / _WORDS
        for place in range(self.count - 1):
            left -= math.exp((ratings[place] - best) / temperature)
            if left < 0.0:
                return place
        return self.count - 1


def _gumbel(rng: Rng) -> float:
    return -math.log(-math.log((float(rng.word()) + 0.5) / _WORDS))


@final
class LearnedBot(Bot):
    def __init__(self, network: Network, look_scale: float) -> None:
        self.network = network
        self.look_scale = look_scale
        self.most_looks: i64 = MOST_LOOKS
        self.temperature = TEMPERATURE
        self.options = Options()
        self.memories = [Memory(Seen()) for _ in range(network.reader.players)]

    def restart(self) -> None:
        for memory in self.memories:
            memory.deeds.clear()
            memory.turn = -1

    def fork(self) -> "LearnedBot":
        """Returns a bot with a copy of this one's memory, for a game that is only imagined."""
        twin = LearnedBot(self.network, self.look_scale)
        twin.most_looks, twin.temperature = self.most_looks, self.temperature
        twin.options = self.options
        for seat in range(len(self.memories)):
            twin.memories[seat].deeds = self.memories[seat].deeds.copy()
        return twin

    def quick(self) -> "LearnedBot":
        """Returns a fork that never looks ahead."""
        twin = self.fork()
        twin.look_scale = 0.0
        return twin

    def note(self, state: State, seat: i64, move: i64) -> None:
        meaning, memory = self.network.reader.meaning(state, seat, move), self.memories[seat]
        self.network.count_deed(meaning, memory.deeds)
        if memory.turn != state.turns:
            memory.turn, memory.moves_in_turn, memory.repeats = state.turns, 0, None
        memory.moves_in_turn += 1
        if memory.moves_in_turn > PATIENCE:
            repeats = memory.repeats = memory.repeats or {}
            repeats[meaning.index] = repeats.get(meaning.index, 0) + 1

    def pick(self, state: State, seat: i64, moves: list[int], rng: Rng) -> i64:
        if len(moves) == 1:
            return moves[0]
        self.weigh(state, seat, moves, rng)
        return self.options.moves[self.options.draw(self.temperature, rng)]

    def rate(self, state: State, seat: i64, moves: list[int], rng: Rng) -> list[float]:
        """Returns each move's logit. Any that it did not look at are rated below all others."""
        self.weigh(state, seat, moves, rng)
        options = self.options
        rated = {int(options.moves[at]): options.ratings[at] for at in range(options.count)}
        least = min(rated.values()) - 1.0
        return [rated.get(move, least) for move in moves]

    def weigh(self, state: State, seat: i64, moves: list[int], rng: Rng) -> None:
        """Fills `options` with the moves, or those that it looked at, and their ratings."""
        network, memory, options = self.network, self.memories[seat], self.options
        network.reader.observe(state, seat, network.seen)
        network.take_in(memory.deeds)
        repeats = memory.repeats if memory.turn == state.turns else None
        options.count = 0
        for each in moves:
            move: i64 = each
            meaning: Meaning = network.reader.meaning(state, seat, move)
            made = memory.deeds.get(network.deed(meaning))
            times = math.log(1.0 + made) if made else 0.0
            spare = network.spare(meaning)
            rating = network.rating(meaning, times, spare)
            if repeats is not None:
                rating -= float(max(0, repeats.get(meaning.index, 0) - PATIENCE))
            options.add(move, meaning.index, times, spare, rating)
        if self.look_scale:
            if options.count > self.most_looks:
                ranked = [(options.ratings[at] + _gumbel(rng), at) for at in range(options.count)]
                options.keep([at for _, at in sorted(ranked)[-self.most_looks :]])
            self._look(state, seat, rng)

    def _look(self, state: State, seat: i64, rng: Rng) -> None:
        """Tries each option in one deal, and adds to its rating by the lead that it gives."""
        options, leads, ends = self.options, list[float](), list[float]()
        try:
            deal = state.redeal(seat, rng)
            for at in range(options.count):
                after = deal.clone()
                after.apply(seat, options.moves[at])
                leads.append(after.lead(seat))
                ends.append(after.end_appeal(seat) if after.decided() else 0.0)
        except OutOfTime:
            return
        best, mean = max(leads), sum(leads) / len(leads)
        options.spread = math.sqrt(sum([(lead - mean) ** 2 for lead in leads]) / len(leads))
        for at in range(options.count):
            look = max(WORST_LOOK, (leads[at] - best) / self.look_scale) + WON_LOOK * ends[at]
            meaning = self.network.reader.meanings[options.meanings[at]]
            options.looks[at] = look
            options.ratings[at] += look * self.network.trust_in_look(meaning)
