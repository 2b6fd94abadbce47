"""Plays one game in which some seats may not take a thing up, or must."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rules.bots.playouts import ENDLESS, MOVE_LIMIT
from rules.engine.reading import MINE, Seen
from rules.engine.rng import BOT_STREAM, Rng, seeded
from rules.engine.state import NOBODY, State
from simulations.balance.uptake import Role, Takings
from simulations.play.plans import Plan

# A turn with more barred choices than this goes round in circles, so the bar is lifted in it.
MOST_BARS_A_TURN = 100


@dataclass(frozen=True)
class Rule:
    """What some seats may not take up unless they must, or must take at `forced` first chances.

    All seats are barred from the things in `without`.
    """

    name: str = ""
    seats: Collection[int] = ()
    forced: int = 0
    without: frozenset[str] = frozenset()


@dataclass
class Choices:
    """What was open to each side of one game, and what it took. Only real choices count."""

    offered: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    taken: Counter[tuple[str, int]] = field(default_factory=Counter)
    # What a side took up because it had to.
    musts: set[tuple[str, int]] = field(default_factory=set)
    # Each choice among things, as what was on offer and what was taken.
    menus: Counter[tuple[frozenset[str], frozenset[str]]] = field(default_factory=Counter)
    # For each thing, a move that takes it up, and its role there.
    moves: dict[str, tuple[str, Role | None]] = field(default_factory=dict)
    # The game's moves, and for each first take, how many came before and the bots' generator then.
    made: list[int] = field(default_factory=list)
    forks: dict[tuple[str, int], tuple[int, Rng]] = field(default_factory=dict)


class Table:
    """The bots and the setup of a plan's first variant."""

    def __init__(self, plan: Plan) -> None:
        self.seed, ruleset = plan.seed, plan.rulesets[0]
        self.setup = ruleset.prepare(plan.players)
        self.bots = plan.seated(0, 0)
        self.takings = Takings(ruleset, plan.players)
        self.sides = sides_of(plan)
        self._side = {seat: at for at, side in enumerate(self.sides) for seat in side}

    def start(self, game: int) -> State:
        return self.setup.start(seeded(self.seed, game), None)

    def _things(self, state: State, seat: int, move: int) -> dict[str, Role | None]:
        return self.takings.of(self.takings.reader.meaning(state, seat, move))

    def moves(
        self, state: State, game: int, rule: Rule, choices: Choices | None = None
    ) -> Iterator[int]:
        """Plays the game, and yields each move once it is made.

        A bot first chooses freely, so the game is the free one until the rule makes a difference.
        """
        for bot in self.bots:
            bot.restart()
        return self._go_on(state, seeded(self.seed, game, BOT_STREAM), rule, choices)

    def _go_on(self, state: State, rng: Rng, rule: Rule, choices: Choices | None) -> Iterator[int]:
        things = self._things
        own = rule.without if rule.forced else rule.without | {rule.name}
        bars = [own if seat in rule.seats else rule.without for seat in range(state.players)]
        owed = rule.forced
        bitten: Counter[int] = Counter()
        for _ in range(MOVE_LIMIT):
            if (seat := state.seat) == NOBODY:
                return
            bot, barred = self.bots[seat], bars[seat]
            before = rng.clone() if choices else rng
            move = bot.choose(state, seat, rng)
            if barred and not barred.isdisjoint(things(state, seat, move)):
                moves = state.distinct_moves(seat)
                allowed = [each for each in moves if barred.isdisjoint(things(state, seat, each))]
                bitten[state.turns] += 1
                if allowed and bitten[state.turns] <= MOST_BARS_A_TURN:
                    move = bot.pick(state, seat, allowed, rng)
            if owed and seat in rule.seats:
                moves = state.distinct_moves(seat)
                if wanted := [each for each in moves if rule.name in things(state, seat, each)]:
                    owed -= 1
                    move = move if move in wanted else bot.pick(state, seat, wanted, rng)
            if choices:
                self._note(choices, state, seat, move, before)
                choices.made.append(move)
            bot.note(state, seat, move)
            state.apply(seat, move)
            yield move
        raise RuntimeError(ENDLESS)

    def _note(self, choices: Choices, state: State, seat: int, move: int, rng: Rng) -> None:
        takings, side, moves = self.takings, self._side[seat], state.distinct_moves(seat)
        counts: dict[str, int] = {}
        for each in moves:
            meaning = takings.reader.meaning(state, seat, each)
            for name, role in takings.of(meaning).items():
                counts[name] = counts.get(name, 0) + 1
                if name not in choices.moves:
                    choices.moves[name] = meaning.name, role
        offered = frozenset(name for name in counts if counts[name] < len(moves))
        choices.musts.update((name, side) for name in counts if name not in offered)
        if not offered:
            return
        taken = offered.intersection(self._things(state, seat, move))
        choices.menus[offered, taken] += 1
        for name in offered:
            choices.offered[name].add(side)
        for name in taken:
            choices.taken[name, side] += 1
            choices.forks.setdefault((name, side), (len(choices.made), rng))

    def play(self, game: int, rule: Rule, choices: Choices | None = None) -> State:
        state = self.start(game)
        for _ in self.moves(state, game, rule, choices):
            pass
        return state

    def play_barred(self, game: int, name: str, side: int, free: Choices) -> State:
        """Plays as `play` would, but repeats the free game's moves until the side takes it."""
        state, (count, rng) = self.start(game), free.forks[name, side]
        for bot in self.bots:
            bot.restart()
        for move in free.made[:count]:
            self.bots[state.seat].note(state, state.seat, move)
            state.apply(state.seat, move)
        for _ in self._go_on(state, rng.clone(), Rule(name, self.sides[side]), None):
            pass
        return state

    def dealt(self, game: int) -> set[tuple[str, str, int]]:
        """Returns what each side sees as its own before anybody chooses: (name, place, side)."""
        state, reader, seen, found = self.start(game), self.takings.reader, Seen(), set()
        for seat in range(state.players if state.seat != NOBODY else 0):
            reader.observe(state, seat, seen)
            for sight in (reader.sights[seen.sights[at]] for at in range(seen.count)):
                place, _, name = sight.name.partition(": ")
                if sight.card >= 0:
                    place, name = sight.place, reader.cards[sight.card]
                if place.startswith(f"{MINE} ") and name[:1].isalpha():
                    found.add((name, place.removeprefix(f"{MINE} "), self._side[seat]))
        return found

    def results(self, state: State) -> tuple[list[float], float | None]:
        """Returns each side's share of the win, and the mean score if there is one.

        Where sides contest a game that none wins, they share it.
        """
        outcome, sides = state.outcome(), self.sides
        assert outcome is not None
        won = [float(side[0] in outcome.winners) for side in sides]
        if len(sides) > 1:
            won = [each / sum(won) if any(won) else 1 / len(sides) for each in won]
        return won, sum(outcome.scores) / len(outcome.scores) if outcome.scores else None


def sides_of(plan: Plan) -> list[list[int]]:
    """Returns the teams, or each seat alone. A solo or co-operative game has one side."""
    return plan.teams[0] or [[seat] for seat in range(plan.players)]
