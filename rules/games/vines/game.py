"""Vines, as the platform sees it."""

from collections.abc import Iterable

from rules.drawing.faces import Face
from rules.engine.state import Setup
from rules.game import Chance, Component, Game, Section
from rules.games.vines.box import box_of
from rules.games.vines.chances import chances
from rules.games.vines.conflicts import conflicts, excesses
from rules.games.vines.faces import faces
from rules.games.vines.metrics import METRICS
from rules.games.vines.preparing import set_up
from rules.games.vines.rulebook import rulebook
from rules.games.vines.settings import OBJECTS, OBSTACLES, PRESETS, REWARDS, TILES, VinesSettings
from rules.problems import Problem
from rules.rulesets import Ruleset


class Vines(Game):
    slug = "vines"
    name = "Vines"
    designer = "Kate Killick"
    summary = "Grow a plant from curved tiles, reach for the sun, and never box yourself in."
    revision = 1
    players = (1, 1)
    usual_players = 1
    has_secrets = True
    settings = VinesSettings
    presets = PRESETS
    sheets = (TILES, OBJECTS, OBSTACLES, REWARDS)
    metrics = METRICS
    board = "boards/vines.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return conflicts(ruleset, players)

    def excesses(self, ruleset: Ruleset) -> list[Problem]:
        return excesses(box_of(ruleset))

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return set_up(box_of(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(box_of(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(box_of(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        box = box_of(ruleset)
        tiles = [Component("tile", row.name) for row in box.tiles]
        return tiles + [Component("reward", row.name) for row in box.rewards]

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return chances(box_of(ruleset))


GAME = Vines()
