"""Finger Food: its description, and the functions that make it up."""

from collections.abc import Sequence

from rules.fields import Row
from rules.game import Component
from rules.games.built_in import BuiltInGame, Functions
from rules.games.finger_food.box import Contents, box_of
from rules.games.finger_food.chances import chances
from rules.games.finger_food.conflicts import conflicts, excesses
from rules.games.finger_food.faces import faces
from rules.games.finger_food.freezing import rows_of
from rules.games.finger_food.metrics import METRICS
from rules.games.finger_food.preparing import set_up
from rules.games.finger_food.rulebook import rulebook
from rules.games.finger_food.settings import BOARD, PRESETS, SQUARES, FoodSettings


def _components(box: Contents) -> list[Component]:
    return [Component(row.kind, row.name) for row in box.squares]


def _generated_sheets(box: Contents) -> dict[str, Sequence[Row]]:
    return {} if box.frozen else {BOARD.name: list(rows_of(box.pinned() or box.sample()))}


class FingerFood(BuiltInGame[Contents]):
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
    functions = Functions[Contents](
        box_of=box_of,
        conflicts=conflicts,
        prepare=set_up,
        rulebook=rulebook,
        faces=faces,
        chances=chances,
        excesses=excesses,
        components=_components,
        generated_sheets=_generated_sheets,
    )


GAME = FingerFood()
