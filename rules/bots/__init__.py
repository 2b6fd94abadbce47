"""The bots, which play any game. `table.py` lists them, and makes one from its name."""

from rules.bots.base import Bot, RandomBot
from rules.bots.mcts import MctsBot
from rules.bots.table import BOT_NAMES, bot_named

__all__ = ["BOT_NAMES", "Bot", "MctsBot", "RandomBot", "bot_named"]
