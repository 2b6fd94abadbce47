"""Free Table, as the platform sees it."""

from collections.abc import Iterable

from rules.drawing.faces import Face
from rules.engine.state import Setup
from rules.game import Chance, Game, Section
from rules.games.free_table.box import box_of
from rules.games.free_table.chances import chances
from rules.games.free_table.conflicts import conflicts
from rules.games.free_table.faces import faces
from rules.games.free_table.metrics import METRICS
from rules.games.free_table.preparing import set_up
from rules.games.free_table.rulebook import rulebook
from rules.games.free_table.settings import CARDS, PRESETS, FreeSettings
from rules.problems import Problem
from rules.rulesets import Ruleset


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
    metrics = METRICS
    board = "boards/free-table.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return conflicts(ruleset, players)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return set_up(box_of(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(box_of(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(*box_of(ruleset))

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return chances(box_of(ruleset))


GAME = FreeTable()
