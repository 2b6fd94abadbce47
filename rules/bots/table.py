"""The table of bots, from which `bot_named` makes one by a name like "mcts:500"."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from rules.bots.base import Bot, RandomBot
from rules.bots.greedy import GreedyBot
from rules.bots.learning.weights import Weights
from rules.bots.mcts import MctsBot
from rules.bots.strategies.binding import Binding
from rules.bots.strategies.following import ListBot
from rules.bots.strategies.functions import FunctionBot
from rules.bots.strategies.lists import ListStrategy
from rules.bots.strategies.matching import Cards
from rules.bots.strategies.naming import PREFIX, Strategies, Strategy, strategy_named
from rules.engine.reading import Reader
from rules.problems import Problem, Refused, quoted, suggestion

if TYPE_CHECKING:
    from rules.bots.learning.bot import LearnedBot
    from rules.rulesets import Ruleset


@dataclass(frozen=True)
class Briefing:
    """What a bot is told before it plays. Only some need one."""

    ruleset: "Ruleset"
    players: int
    weights: Weights | None = None
    # The designer's own, beside any that the game ships with.
    strategies: Strategies = field(default_factory=dict)

    @cached_property
    def reader(self) -> Reader:
        return self.ruleset.game.reader(self.ruleset, self.players)

    def strategy(self, name: str) -> Strategy:
        return strategy_named(name, self.strategies, self.ruleset.game)

    def player_of(self, name: str) -> str:
        """Names the bot that a list leaves its other choices to. Any other bot is its own."""
        strategy = self.strategy(name) if name.startswith(PREFIX) else None
        return strategy.otherwise if isinstance(strategy, ListStrategy) else name


@dataclass(frozen=True)
class Budget:
    """What the number after a bot's name counts, and how large it may be."""

    unit: str
    usual: int
    most: int


@dataclass(frozen=True)
class BotKind:
    name: str
    # Raise it whenever the same seed would give other choices.
    revision: int
    # What a designer should know to choose it.
    summary: str
    make: Callable[[int, Briefing | None], Bot]
    budget: Budget | None = None
    # Whether its briefing must have weights.
    learns: bool = False
    # What the lobby calls it, if it offers it.
    level: str = ""

    def with_budget(self, size: int) -> str:
        return f"{self.name}:{size}" if self.budget else self.name


def _learned(_: int, briefing: Briefing | None) -> "LearnedBot":
    from rules.bots.learning.models import learned_bot

    assert briefing
    assert briefing.weights
    return learned_bot(briefing.weights, briefing.ruleset, briefing.reader)


def _guided(iterations: int, briefing: Briefing | None) -> Bot:
    from rules.bots.guided import GuidedBot

    return GuidedBot(iterations, _learned(0, briefing))


BOTS = {
    kind.name: kind
    for kind in (
        BotKind(
            "random",
            1,
            "makes any legal move: the quickest, and good for finding faults",
            lambda *_: RandomBot(),
            level="Easy",
        ),
        BotKind(
            "greedy",
            2,
            "takes what looks best one move ahead",
            lambda *_: GreedyBot(),
            level="Medium",
        ),
        BotKind(
            "mcts",
            2,
            "searches some moves ahead: slow, and good at tactics",
            lambda size, _: MctsBot(size),
            Budget("iterations", 200, 100_000),
        ),
        BotKind(
            "learned",
            1,
            "trains on this game first, for some seconds: good at long plans",
            _learned,
            learns=True,
        ),
        BotKind(
            "guided",
            1,
            "searches with the learned bot as its guide: the strongest, and the slowest",
            _guided,
            Budget("iterations", 200, 100_000),
            learns=True,
            level="Hard",
        ),
    )
}
BOT_NAMES = tuple(BOTS)
LEARNER = "learned"
# The most that a bot searches at a table. It does less where that would take too long.
TABLE_BUDGET = 2000
LEVELS = {kind.with_budget(TABLE_BUDGET): kind.level for kind in BOTS.values() if kind.level}
# It takes a seat for which no bot was chosen, and moves for a person whose time is up.
USUAL_BOT = "greedy"
# It plays at a table for a bot that is not yet trained.
STAND_IN = f"mcts:{TABLE_BUDGET}"
# The usual bots that need no training, from the weakest and quickest.
UNTRAINED = ("random", "greedy", "mcts:25", "mcts:100", "mcts:400")
# The row of every "strategy:NAME". `bot_named` makes those, since it takes the name.
STRATEGY = BotKind("strategy", 1, "Plays as its designer says", lambda *_: Bot())


def read_bot(name: str) -> tuple[BotKind, int]:
    """Returns the row of the bot with this name, and its budget or 0."""
    if name.startswith(PREFIX):
        return STRATEGY, 0
    first, colon, size = name.partition(":")
    kind = BOTS.get(first)
    if kind is None or (colon and kind.budget is None):
        raise Refused(f"There is no bot {quoted(name)}. {suggestion(name, BOT_NAMES)}")
    if kind.budget is None:
        return kind, 0
    size = size if colon else str(kind.budget.usual)
    if size.isdecimal() and len(size) < 10 and 0 < int(size) <= kind.budget.most:
        return kind, int(size)
    limit = f"from 1 to {kind.budget.most:,} {kind.budget.unit}"
    raise Refused(f"The bot {quoted(name)} needs {limit}.")


def learns(name: str) -> bool:
    """Says whether this names a bot that must be trained. Any other text does not."""
    kind = BOTS.get(name.partition(":")[0])
    return bool(kind and kind.learns)


def revisions_of(names: Iterable[str]) -> dict[str, int]:
    """Returns the revision of each kind of bot that is named. It passes over any other text."""
    kinds = [name.partition(":")[0] for name in names]
    # Every bot that learns plays with the learner's weights.
    kinds += [LEARNER] * any(map(learns, kinds))
    rows = BOTS | {STRATEGY.name: STRATEGY}
    return {kind: rows[kind].revision for kind in kinds if kind in rows}


def has_habits(name: str) -> bool:
    """Says whether a report describes how this bot plays."""
    return learns(name) or name.startswith(PREFIX)


def mistakes_in(strategy: ListStrategy, ruleset: "Ruleset") -> list[Problem]:
    """Lists the columns and the bot that a list names, and that do not exist."""
    problems = list(Cards(ruleset).mistakes(strategy))
    try:
        if read_bot(strategy.otherwise)[0] is STRATEGY:
            raise Refused(f"Name a bot here, not a strategy: {', '.join(BOT_NAMES)}.")
    except Refused as error:
        problems.append(Problem(str(error), line=strategy.otherwise_line))
    return problems


def check_bot(name: str, briefing: Briefing) -> None:
    """Refuses a name that gives no bot in this game."""
    if name not in BOTS and name in (*briefing.strategies, *briefing.ruleset.game.strategies):
        raise Refused(f"There is no bot {quoted(name)}. Did you mean {quoted(PREFIX + name)}?")
    strategy = briefing.strategy(name) if read_bot(name)[0] is STRATEGY else None
    if isinstance(strategy, ListStrategy) and (found := mistakes_in(strategy, briefing.ruleset)):
        raise Refused(*(replace(each, file=strategy.file or name) for each in found))


def _strategy_bot(name: str, briefing: Briefing | None) -> Bot:
    if briefing is None:
        raise Refused("A strategy plays only in simulations.")
    strategy, cards = briefing.strategy(name), Cards(briefing.ruleset)
    if isinstance(strategy, ListStrategy):
        binding = Binding(strategy, cards, briefing.players)
        return ListBot(binding, briefing.reader, bot_named(strategy.otherwise, briefing))
    return FunctionBot(strategy, cards, briefing.reader)


def bot_named(name: str, briefing: Briefing | None = None) -> Bot:
    if name.startswith(PREFIX):
        return _strategy_bot(name, briefing)
    kind, budget = read_bot(name)
    return kind.make(budget, briefing)
