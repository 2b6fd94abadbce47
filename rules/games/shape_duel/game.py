"""Shape Duel: its description, and the functions that make it up."""

from rules.game import Component
from rules.games.built_in import BuiltInGame, Functions
from rules.games.shape_duel.arena import DuelArena
from rules.games.shape_duel.box import Contents, box_of
from rules.games.shape_duel.chances import chances
from rules.games.shape_duel.conflicts import conflicts
from rules.games.shape_duel.faces import faces
from rules.games.shape_duel.metrics import METRICS
from rules.games.shape_duel.preparing import set_up
from rules.games.shape_duel.rulebook import rulebook
from rules.games.shape_duel.settings import CHARACTERS, PRESETS, DuelSettings


class ShapeDuel(BuiltInGame[Contents]):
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
    functions = Functions[Contents](
        box_of=box_of,
        conflicts=conflicts,
        prepare=set_up,
        rulebook=rulebook,
        faces=lambda box: faces(*box),
        chances=chances,
        components=lambda box: [Component("character", row.name) for row in box.characters],
        arena=lambda box: DuelArena(box.cards(), box.fight_rules()),
    )


GAME = ShapeDuel()
