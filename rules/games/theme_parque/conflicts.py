"""Finds settings and sheets that are each valid, but together make no playable game."""

from rules.games.theme_parque.box import box_of
from rules.games.theme_parque.settings import ITEMS
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    try:
        box = box_of(ruleset)
    except Refused as error:
        return error.problems
    hand, market = box.settings.hand_size, box.settings.market_size
    if len(box.dominoes) <= players * hand + market:
        message = (
            f"Too few dominoes: {players} hands of {hand}, a market of {market} and one to "
            f"draw need {players * hand + market + 1}, and the deck has {len(box.dominoes)}."
        )
        return [Problem(message, setting="hand_size")]
    if not any(item.scorable for item in box.halves()):
        return [Problem("The deck has no attraction or stall to claim.", sheet=ITEMS.name)]
    return []
