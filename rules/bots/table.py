"""The table of bots, from which `bot_named` makes one by a name like "mcts:500"."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from rules.bots.base import Bot, RandomBot
from rules.bots.greedy import GreedyBot
from rules.bots.learning.weights import Weights
from rules.bots.mcts import MctsBot
from rules.engine.reading import Reader
from rules.problems import Refused, quoted, suggestion

if TYPE_CHECKING:
    from rules.rulesets import Ruleset


@dataclass(frozen=True)
class Briefing:
    """What a bot is told before it plays. Only some need one."""

    ruleset: "Ruleset"
    players: int
    weights: Weights | None = None

    @cached_property
    def reader(self) -> Reader:
        return self.ruleset.game.reader(self.ruleset, self.players)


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


def _learned(_: int, briefing: Briefing | None) -> Bot:
    from rules.bots.learning.models import learned_bot

    assert briefing
    assert briefing.weights
    return learned_bot(briefing.weights, briefing.ruleset, briefing.reader)


BOTS = {
    kind.name: kind
    for kind in (
        BotKind(
            "random",
            1,
            "makes any legal move: the quickest, and good for finding faults",
            lambda *_: RandomBot(),
        ),
        BotKind("greedy", 1, "takes what looks best one move ahead", lambda *_: GreedyBot()),
        BotKind(
            "mcts",
            1,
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
    )
}
BOT_NAMES = tuple(BOTS)
LEARNER = "learned"
# The usual bots that need no training, from the weakest and quickest.
UNTRAINED = ("random", "greedy", "mcts:25", "mcts:100", "mcts:400")


def read_bot(name: str) -> tuple[BotKind, int]:
    """Returns the row of the bot with this name, and its budget or 0."""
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
    kinds = (name.partition(":")[0] for name in names)
    return {kind: BOTS[kind].revision for kind in kinds if kind in BOTS}


def bot_named(name: str, briefing: Briefing | None = None) -> Bot:
    kind, budget = read_bot(name)
    return kind.make(budget, briefing)
