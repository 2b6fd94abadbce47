"""Feed the Beast: its description, and the functions that make it up."""

from rules.game import Component
from rules.games.built_in import BuiltInGame, Functions
from rules.games.feed_the_beast.box import Contents, box_of
from rules.games.feed_the_beast.chances import chances
from rules.games.feed_the_beast.conflicts import conflicts, excesses
from rules.games.feed_the_beast.faces import faces
from rules.games.feed_the_beast.freezing import generated_sheets
from rules.games.feed_the_beast.metrics import METRICS
from rules.games.feed_the_beast.preparing import deck_of, is_fresh, set_up
from rules.games.feed_the_beast.rulebook import rulebook
from rules.games.feed_the_beast.settings import (
    ACTIONS,
    BEASTS,
    FOODS,
    MENUS,
    PRESETS,
    VICTIMS,
    BeastSettings,
)

Box = tuple[BeastSettings, Contents]


def _components(settings: BeastSettings, box: Contents) -> list[Component]:
    menus = [] if is_fresh(settings, box) else deck_of(settings, box)
    return [*box.components, *(Component("menu", menu.name) for menu in menus)]


class FeedTheBeast(BuiltInGame[Box]):
    slug = "feed-the-beast"
    name = "Feed the Beast"
    designer = "Pandaqi"
    summary = "Feed a fussy beast what its menu asks for, and be the first with an empty hand."
    revision = 1
    players = (2, 6)
    usual_players = 4
    has_secrets = True
    settings = BeastSettings
    presets = PRESETS
    sheets = (FOODS, ACTIONS, MENUS, BEASTS, VICTIMS)
    metrics = METRICS
    board = "boards/feed-the-beast.js"
    functions = Functions[Box](
        box_of=box_of,
        conflicts=conflicts,
        prepare=lambda box, players: set_up(*box, players),
        rulebook=lambda box: rulebook(*box),
        faces=lambda box: faces(*box),
        chances=lambda box: chances(box[1]),
        excesses=lambda box: excesses(box[1]),
        components=lambda box: _components(*box),
        generated_sheets=lambda box: generated_sheets(*box),
    )


GAME = FeedTheBeast()
