"""The bots, which play any game, and `bot_named`, which makes one from a name like "mcts:500"."""

from rules.bots.base import Bot, RandomBot
from rules.bots.greedy import GreedyBot
from rules.bots.mcts import MctsBot
from rules.problems import Refused, quoted, suggestion

BOT_NAMES = ("random", "greedy", "mcts")
DEFAULT_ITERATIONS = 200
MAX_ITERATIONS = 100_000

__all__ = ["BOT_NAMES", "Bot", "MctsBot", "bot_named"]


def bot_named(name: str) -> Bot:
    kind, colon, budget = name.partition(":")
    if kind == "mcts":
        budget = budget if colon else str(DEFAULT_ITERATIONS)
        if budget.isdecimal() and len(budget) < 10 and 0 < int(budget) <= MAX_ITERATIONS:
            return MctsBot(int(budget))
        raise Refused(f"The bot {quoted(name)} needs from 1 to {MAX_ITERATIONS:,} iterations.")
    if name == "greedy":
        return GreedyBot()
    if name == "random":
        return RandomBot()
    raise Refused(f"There is no bot {quoted(name)}. {suggestion(name, BOT_NAMES)}")
