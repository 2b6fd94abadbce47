"""Finds settings and sheets that are each valid, but together make no playable game."""

from rules.games.shape_duel.box import box_of
from rules.problems import Problem
from rules.rulesets import Ruleset

MAX_DECK = 10_000


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    box = box_of(ruleset)
    size, stack = box.deck_size(), box.settings.stack_size
    if size > MAX_DECK:
        message = f"The deck would hold {size:,} cards, over the limit of {MAX_DECK:,}."
        return [Problem(message, setting="siblings")]
    if size < players * stack:
        message = (
            f"Too few cards: {players} players with {stack} each need {players * stack}, "
            f"and the deck has {size}."
        )
        return [Problem(message, setting="stack_size")]
    return []
