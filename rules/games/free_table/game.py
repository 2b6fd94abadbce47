"""Free Table, as the platform sees it."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import Any

from rules.faces import Face
from rules.game import Chance, Game, Metric, Section
from rules.games.free_table import faces, names
from rules.games.free_table.layout import Layout
from rules.games.free_table.settings import CARDS, PRESETS, FreeCard, FreeSettings
from rules.games.free_table.state import FreeSetup
from rules.problems import Problem
from rules.prose import sections
from rules.rulesets import Ruleset
from rules.state import Setup

MAX_CARDS = 1000
MAX_DECKS = 12

HOW_TO = Section(
    "At this table",
    [
        "The table does not know the rules, so keep them as you would with real cards. Anyone can "
        "act at any time, and the log shows who did what.",
        "Tap a card or a pile to see what you can do with it. Tap a die to roll it, and a counter "
        "to change it.",
        "Only you see and touch your hand, and the face-down cards in front of you.",
        "When the game is over, one of you declares the result.",
    ],
)


def _parts(ruleset: Ruleset) -> tuple[FreeSettings, tuple[FreeCard, ...]]:
    return ruleset.typed_settings(FreeSettings), ruleset.rows(CARDS.name, FreeCard)


def _rolls(die: int, events: list[dict[str, Any]]) -> Iterator[Hashable]:
    for event in events:
        yield from (face for which, face in event["details"].get("rolled", ()) if which == die)


class FreeTable(Game):
    slug = "free-table"
    name = "Free Table"
    designer = "you"
    summary = "Your own cards on a shared table, with no code: the players keep the rules."
    revision = 1
    players = (1, 8)
    usual_players = 2
    has_secrets = True
    has_bots = False
    settings = FreeSettings
    presets = PRESETS
    sheets = (CARDS,)
    metrics = (Metric("cards_drawn", "Cards drawn"), Metric("cards_played", "Cards played"))
    board = "boards/free-table.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        settings, rows = _parts(ruleset)
        sizes = {
            "cards": (sum(row.copies for row in rows), MAX_CARDS),
            "decks": (len(faces.deck_names(rows)), MAX_DECKS),
        }
        return faces.unknown_columns(settings, rows) + [
            Problem(f"There are {size:,} {what}, over the limit of {most:,}.", sheet=CARDS.name)
            for what, (size, most) in sizes.items()
            if size > most
        ]

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return FreeSetup(Layout(*_parts(ruleset), players))

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return [*sections(_parts(ruleset)[0].rules), HOW_TO]

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces.faces(*_parts(ruleset))

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return [
            Chance(die.name, dict.fromkeys(range(len(die.faces)), 1), partial(_rolls, number))
            for number, die in enumerate(names.dice(_parts(ruleset)[0].dice))
        ]


GAME = FreeTable()
