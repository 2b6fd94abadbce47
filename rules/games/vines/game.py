"""Vines: its description, and the functions that make it up."""

from rules.game import Component
from rules.games.built_in import BuiltInGame, Functions
from rules.games.vines.box import Contents, box_of
from rules.games.vines.chances import chances
from rules.games.vines.conflicts import conflicts, excesses
from rules.games.vines.faces import faces
from rules.games.vines.metrics import METRICS
from rules.games.vines.preparing import set_up
from rules.games.vines.rulebook import rulebook
from rules.games.vines.settings import OBJECTS, OBSTACLES, PRESETS, REWARDS, TILES, VinesSettings


def _components(box: Contents) -> list[Component]:
    tiles = [Component("tile", row.name) for row in box.tiles]
    return tiles + [Component("reward", row.name) for row in box.rewards]


class Vines(BuiltInGame[Contents]):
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
    functions = Functions[Contents](
        box_of=box_of,
        conflicts=conflicts,
        prepare=set_up,
        rulebook=rulebook,
        faces=faces,
        chances=chances,
        excesses=excesses,
        components=_components,
    )


GAME = Vines()
