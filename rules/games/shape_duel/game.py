"""Shape Duel, as the platform sees it."""

from collections.abc import Iterable

from rules.drawing.faces import Face
from rules.engine.arenas import Arena
from rules.engine.state import Setup
from rules.game import Chance, Component, Game, Section
from rules.games.shape_duel.arena import DuelArena
from rules.games.shape_duel.box import box_of
from rules.games.shape_duel.chances import chances
from rules.games.shape_duel.conflicts import conflicts
from rules.games.shape_duel.faces import faces
from rules.games.shape_duel.metrics import METRICS
from rules.games.shape_duel.preparing import set_up
from rules.games.shape_duel.rulebook import rulebook
from rules.games.shape_duel.settings import CHARACTERS, PRESETS, DuelSettings
from rules.problems import Problem
from rules.rulesets import Ruleset


class ShapeDuel(Game):
    slug = "shape-duel"
    name = "Shape Duel"
    designer = "Nicky Reinert"
    summary = "Turn up your top card, pick an opponent, and let geometry and the dice settle it."
    revision = 1
    players = (2, 6)
    usual_players = 4
    has_secrets = True
    settings = DuelSettings
    presets = PRESETS
    sheets = (CHARACTERS,)
    metrics = METRICS
    variations = ("characters.age=1..49", "characters.reciprocal=1..29")
    board = "boards/shape-duel.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return conflicts(ruleset, players)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return set_up(box_of(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(box_of(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(*box_of(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component("character", row.name) for row in box_of(ruleset).characters]

    def arena(self, ruleset: Ruleset) -> Arena:
        box = box_of(ruleset)
        return DuelArena(box.cards(), box.fight_rules())

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return chances(box_of(ruleset))


GAME = ShapeDuel()
