"""Feed the Beast, as the platform sees it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from rules.faces import Face
from rules.fields import Row
from rules.game import Chance, Component, Game, Metric, Section
from rules.games.feed_the_beast import preparing
from rules.games.feed_the_beast.faces import faces
from rules.games.feed_the_beast.preparing import deck_of, is_fresh, opened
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
from rules.state import Setup


def _first_hand(events: list[dict[str, Any]]) -> Iterator[Hashable]:
    """Drawn without putting back, which only makes it more even than independent draws."""
    for food, count in enumerate(events[0]["details"]["hands"][0]):
        yield from [food] * count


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
    metrics = (
        Metric("right_food_share", "Feedings with right food", share=True),
        Metric("upgrades", "Upgrades"),
        Metric("downgrades", "Downgrades"),
        Metric("resets", "Resets"),
        Metric("menu_changes", "Menu changes"),
        Metric("state_changes", "State changes"),
        Metric("beast_recipe_share", "Right food for the beast's recipe", share=True),
        Metric("skipped_turns", "Skipped turns"),
        Metric("supply_ran_out", "Games where a tier ran out", share=True, shortage=True),
        Metric("beast_won", "Games lost to the beast", share=True),
    )
    board = "boards/feed-the-beast.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return preparing.conflicts(*opened(ruleset), players)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return preparing.set_up(*opened(ruleset), players)

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(*opened(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(*opened(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        settings, box = opened(ruleset)
        menus = [] if is_fresh(settings, box) else deck_of(settings, box)
        return [*box.components, *(Component("menu", menu.name) for menu in menus)]

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        settings, box = opened(ruleset)
        if box.menus:
            return {}
        return {MENUS.name: [preparing.frozen(menu, box) for menu in deck_of(settings, box)]}

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        foods = opened(ruleset)[1].foods
        weights: dict[Hashable, float] = {
            food: foods.copies[food] for food in range(foods.count) if foods.tier(food) == 1
        }
        return [Chance("the deal", weights, _first_hand)]


GAME = FeedTheBeast()
