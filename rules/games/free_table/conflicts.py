"""Why settings and sheets that are each valid may make no game together."""

from rules.games.free_table.box import box_of
from rules.games.free_table.faces import deck_names, unknown_columns
from rules.games.free_table.settings import CARDS
from rules.problems import Problem
from rules.rulesets import Ruleset

MAX_CARDS = 1000

MAX_DECKS = 12


def conflicts(ruleset: Ruleset, players: int) -> list[Problem]:
    settings, rows, _ = box_of(ruleset)
    sizes = {
        "cards": (sum(row.copies for row in rows), MAX_CARDS),
        "decks": (len(deck_names(rows)), MAX_DECKS),
    }
    return unknown_columns(settings, rows) + [
        Problem(f"There are {size:,} {what}, over the limit of {most:,}.", sheet=CARDS.name)
        for what, (size, most) in sizes.items()
        if size > most
    ]
