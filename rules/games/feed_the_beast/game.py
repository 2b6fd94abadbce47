"""Feed the Beast, as the platform sees it."""

from collections.abc import Iterable, Sequence

from rules.drawing.faces import Face
from rules.engine.state import Setup
from rules.fields import Row
from rules.game import Chance, Component, Game, Section
from rules.games.feed_the_beast.box import box_of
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
from rules.problems import Problem
from rules.rulesets import Ruleset


class FeedTheBeast(Game):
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

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return conflicts(ruleset, players)

    def excesses(self, ruleset: Ruleset) -> list[Problem]:
        return excesses(box_of(ruleset)[1])

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return set_up(*box_of(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(*box_of(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(*box_of(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        settings, box = box_of(ruleset)
        menus = [] if is_fresh(settings, box) else deck_of(settings, box)
        return [*box.components, *(Component("menu", menu.name) for menu in menus)]

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        return generated_sheets(*box_of(ruleset))

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        return chances(box_of(ruleset)[1])


GAME = FeedTheBeast()
