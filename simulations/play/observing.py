"""Counts how the bots that learn or follow a strategy play, for the report to describe."""

from collections.abc import Mapping

from rules.bots.base import Bot
from rules.bots.habits import Observed
from rules.bots.strategies.following import ListBot
from rules.bots.strategies.functions import FunctionBot
from rules.bots.table import has_habits
from simulations.play.plans import Plan
from simulations.play.tallies import Tally


class Observer:
    """Holds one variant's bots for a chunk of games."""

    def __init__(self, plan: Plan, variant: int) -> None:
        self._bots = {name: plan.bot(variant, name) for name in plan.bots}
        self._until, briefing = plan.observed, plan.briefing(variant)
        self._observed = {
            name: Observed(bot, briefing.reader)
            for name, bot in self._bots.items()
            if self._until and has_habits(name)
        }

    def bots(self, first: int) -> Mapping[str, Bot]:
        """Returns the bots for a batch that starts at this seed. They play alike either way."""
        return self._bots | self._observed if first < self._until else self._bots

    def add_counts(self, tally: Tally) -> None:
        for name, observed in self._observed.items():
            tally.habits[name] = observed.take_counts()
            if isinstance(bot := observed.bot, ListBot | FunctionBot):
                tally.lines[name] = bot.take_counts()
