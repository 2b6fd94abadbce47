# playbench: compile
"""The bot `learned`, which plays by its network."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from rules.bots.base import Bot
from rules.bots.breathing import OutOfTime
from rules.bots.learning.network import INPUTS, LOOK, Network
from rules.engine.reading import Seen
from rules.engine.rng import Rng
from rules.engine.state import NOBODY, State

# It chooses at random between moves that it rates nearly alike, so that its games differ.
TEMPERATURE: Final = 0.15
# The moves that it tries, if it looks ahead.
MOST_LOOKS: Final = 32
MOST_ANSWERS: Final = 6
MOST_REPLIES: Final = 12
# What a look counts for at worst, in units of `look_scale`, and what it adds for a won game.
WORST_LOOK: Final = -4.0
WON_LOOK: Final = 4.0
# How much of a loss it is to leave a rival a winning move.
THREAT: Final = -0.5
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
        self.ratings = vec[float]()
        # INPUTS for each.
        self.inputs = vec[float]()
        # How many moves the looks tried, and the standard deviation of the leads that they found.
        self.tried: i64 = 0
        self.spread = 0.0

    def make_room(self, count: i64) -> None:
        self.count = count
        if count > len(self.moves):
            self.moves, self.meanings = vec[i64]([0] * (2 * count)), vec[i64]([0] * (2 * count))
            self.ratings = vec[float]([0.0] * (2 * count))
            self.inputs = vec[float]([0.0] * (2 * count * INPUTS))

    def keep(self, places: list[int]) -> None:
        self.count = len(places)
        for to, at in enumerate(sorted(places)):
            self.moves[to], self.meanings[to] = self.moves[at], self.meanings[at]
            self.ratings[to] = self.ratings[at]
            for column in range(INPUTS):
                self.inputs[to * INPUTS + column] = self.inputs[at * INPUTS + column]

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


def _let_others_answer(state: State, seat: i64, turn: i64, rng: Rng) -> None:
    """Plays on at random while others decide within the turn, or the seat has no choice."""
    for _ in range(MOST_ANSWERS):
        if state.seat == NOBODY or state.turns != turn:
            return
        if state.seat == seat and len(state.distinct_moves(seat)) > 1:
            return
        state.apply(state.seat, state.random_move(state.seat, rng))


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
        options.make_room(len(moves))
        for at in range(options.count):
            move: i64 = moves[at]
            meaning = network.reader.meaning(state, seat, move)
            rating = network.rating(meaning, memory.deeds, options.inputs, at * INPUTS)
            if repeats is not None:
                rating -= float(max(0, repeats.get(meaning.index, 0) - PATIENCE))
            options.moves[at], options.meanings[at] = move, meaning.index
            options.ratings[at] = rating
        if self.look_scale:
            if options.count > self.most_looks:
                ranked = [(options.ratings[at] + _gumbel(rng), at) for at in range(options.count)]
                options.keep([at for _, at in sorted(ranked)[-self.most_looks :]])
            self._look(state, seat, rng)

    def _look(self, state: State, seat: i64, rng: Rng) -> None:
        """Tries each option in one deal, and adds to its rating by the lead that it gives."""
        options, afters = self.options, list[State]()
        try:
            deal, dice = state.redeal(seat, rng), rng.spawn()
            for at in range(options.count):
                afters.append(deal.clone())
                afters[-1].apply(seat, options.moves[at])
                _let_others_answer(afters[-1], seat, deal.turns, dice.clone())
            leads = [after.lead(seat) for after in afters]
            ends = [after.end_appeal(seat) if after.decided() else 0.0 for after in afters]
            options.tried = options.count
            # With no lead to go by, the best use of a look is to see a rival's winning reply.
            if not any(leads) and options.count <= MOST_REPLIES:
                ends = [ends[at] or self._threat(after, seat) for at, after in enumerate(afters)]
        except OutOfTime:
            return
        if not all(abs(lead) < 1e100 for lead in leads):
            leads = [0.0] * len(leads)
        best, mean = max(leads), sum(leads) / len(leads)
        options.spread = math.sqrt(sum([(lead - mean) ** 2 for lead in leads]) / len(leads))
        for at in range(options.count):
            look = max(WORST_LOOK, (leads[at] - best) / self.look_scale) + WON_LOOK * ends[at]
            options.inputs[at * INPUTS + LOOK] = look
            options.ratings[at] += look * self.network.trust_in_look(options.meanings[at])

    def _threat(self, state: State, seat: i64) -> float:
        """Returns THREAT if the next player can win at once, at the seat's cost, and else 0."""
        rival = state.seat
        replies = [] if rival in (seat, NOBODY) else state.distinct_moves(rival)
        for reply in replies if len(replies) <= MOST_REPLIES else []:
            after = state.clone()
            after.apply(rival, reply)
            self.options.tried += 1
            if after.decided() and after.end_appeal(seat) < 0.0 < after.end_appeal(rival):
                return THREAT
        return 0.0
