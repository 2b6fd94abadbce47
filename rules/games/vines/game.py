"""Vines, as the platform sees it."""

from collections.abc import Hashable, Iterable
from typing import Any

from rules.faces import Face
from rules.game import Chance, Component, Game, Metric, Section
from rules.games.vines.conflicts import conflicts
from rules.games.vines.faces import faces
from rules.games.vines.pieces import FINISHER, REWARD_KINDS
from rules.games.vines.preparing import Parts, rules_of
from rules.games.vines.record import LARGE, MEDIUM
from rules.games.vines.rulebook import rulebook
from rules.games.vines.settings import OBJECTS, OBSTACLES, PRESETS, REWARDS, TILES, VinesSettings
from rules.games.vines.state import VinesSetup
from rules.problems import Problem
from rules.rulesets import Ruleset
from rules.state import Setup

METRICS = (
    Metric("level", "Level reached"),
    Metric("tiles_placed", "Tiles placed"),
    Metric("boxed_in", "Ended boxed in", share=True),
    Metric("out_of_tiles", "Ended out of tiles", share=True),
    Metric("segments_closed", "Segments closed"),
    Metric("flowers", "Flowers"),
    Metric("tiles_discarded", "Tiles discarded"),
    Metric("fruit_points", "Points from fruit"),
    Metric("tendril_points", "Points from tendrils"),
    Metric("leaf_points", "Points from leaves"),
    Metric("flower_points", "Points from buds and flowers"),
    Metric("points_lost", "Points lost to bugs"),
    Metric("reach_small", f"Sun spots in reach, under {MEDIUM} tiles", share=True),
    Metric("reach_medium", f"Sun spots in reach, {MEDIUM} to {LARGE - 1} tiles", share=True),
    Metric("reach_large", f"Sun spots in reach, from {LARGE} tiles", share=True),
    *(
        metric
        for kind in REWARD_KINDS
        for metric in (
            Metric(f"chose_{kind}", f"Rewards chosen: {kind}"),
            Metric(f"score_after_{kind}", f"Points scored after choosing {kind}"),
        )
    ),
    Metric("branches", "Branches dealt"),
    Metric("branch_spread", "Spread of branches between runs of tiles"),
    Metric("finishers", "Finishers dealt"),
    Metric("finisher_spread", "Spread of finishers between runs of tiles"),
)


def _details(events: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [event["details"] for event in events if event["kind"] == kind]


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
        return conflicts(Parts.of(ruleset))

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        return VinesSetup(rules_of(Parts.of(ruleset)))

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(Parts.of(ruleset))

    def faces(self, ruleset: Ruleset) -> Iterable[Face]:
        return faces(Parts.of(ruleset))

    def components(self, ruleset: Ruleset) -> list[Component]:
        parts = Parts.of(ruleset)
        tiles = [Component("tile", row.name) for row in parts.tiles]
        return tiles + [Component("reward", row.name) for row in parts.rewards]

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        rules = rules_of(Parts.of(ruleset))
        offer = Chance(
            "the first reward of an offer",
            {reward.row: int(reward.weight) for reward in rules.rewards},
            lambda events: [each["rows"][0] for each in _details(events, "offer")],
        )
        dealing = rules.dealing
        if dealing.in_batches or (rules.deals == 1 and dealing.throw_a_bone):
            return [offer]
        weights: dict[Hashable, float] = {
            tile.row: chance * int(tile.weight) / sum(int(each.weight) for each in tiles)
            for chance, tiles in zip(dealing.chances(0), dealing.tiles, strict=True)
            for tile in tiles
            if tile.group != FINISHER
        }
        deal = Chance(
            "the first deal", weights, lambda events: _details(events, "deal")[0]["tiles"]
        )
        return [offer, deal]


GAME = Vines()
