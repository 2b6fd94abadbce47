"""Finger Food, as the platform sees it."""

from collections.abc import Iterable, Sequence

from rules.drawing.faces import Face
from rules.engine.state import Setup
from rules.fields import Row
from rules.game import Chance, Component, Game, Section
from rules.games.finger_food.box import box_of
from rules.games.finger_food.chances import chances
from rules.games.finger_food.conflicts import conflicts, excesses
from rules.games.finger_food.faces import faces
from rules.games.finger_food.freezing import rows_of
from rules.games.finger_food.metrics import METRICS
from rules.games.finger_food.preparing import set_up
from rules.games.finger_food.rulebook import rulebook
from rules.games.finger_food.settings import BOARD, PRESETS, SQUARES, FoodSettings
from rules.problems import Problem
from rules.rulesets import Ruleset


class FingerFood(Game):
    slug = "finger-food"
    name = "Finger Food"
    designer = "Pandaqi"
    summary = "One generated page is the whole game: put your fingers on the tastiest squares."
    revision = 1
    players = (2, 6)
    usual_players = 3
    has_secrets = False
    settings = FoodSettings
    presets = PRESETS
    sheets = (SQUARES, BOARD)
    metrics = METRICS
    board = "boards/finger-food.js"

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
        return [Component(row.kind, row.name) for row in box_of(ruleset).squares]

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        box = box_of(ruleset)
        return {} if box.frozen else {BOARD.name: list(rows_of(box.pinned() or box.sample()))}

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return chances(box_of(ruleset))


GAME = FingerFood()
