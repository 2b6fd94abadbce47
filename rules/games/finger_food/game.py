"""Finger Food, as the platform sees it."""

from rules.faces import Face
from rules.game import Chance, Component, Game, Metric, Section
from rules.games.finger_food.blueprint import Blueprint
from rules.games.finger_food.faces import board_face
from rules.games.finger_food.generator import generate
from rules.games.finger_food.planning import Planned, planned
from rules.games.finger_food.rulebook import rulebook
from rules.games.finger_food.settings import PRESETS, FoodSettings
from rules.games.finger_food.squares import SQUARES, Square
from rules.games.finger_food.state import FoodSetup
from rules.layouts import FRESH
from rules.problems import Problem, Refused
from rules.rulesets import Ruleset
from rules.state import Setup

SAMPLE_SEED = 1


def _planned(ruleset: Ruleset) -> Planned:
    # Every seed has the same blueprint.
    settings = ruleset.typed_settings(FoodSettings).model_copy(update={"layout_seed": FRESH})
    return planned(settings, ruleset.rows(SQUARES.name, Square))


def blueprint(ruleset: Ruleset) -> Blueprint:
    found = _planned(ruleset)
    if found.blueprint is None:
        raise Refused(*found.problems)
    return found.blueprint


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
    sheets = (SQUARES,)
    metrics = (
        Metric("machines_used", "Machines used"),
        Metric("money_spent", "Money spent"),
        Metric("recipes_completed", "Recipes completed"),
        Metric("passes", "Passes"),
        Metric("fingers_unplaced", "Fingers left unplaced"),
    )
    board = "boards/finger-food.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        return list(_planned(ruleset).problems)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        settings, plan = ruleset.typed_settings(FoodSettings), blueprint(ruleset)
        seed = settings.layout_seed
        return FoodSetup(
            plan,
            generate(plan, seed) if isinstance(seed, int) else None,
            players,
            settings.fingers_two_players if players == 2 else settings.fingers,
            settings.show_scores,
            settings.turn_limit,
        )

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(ruleset.typed_settings(FoodSettings), blueprint(ruleset))

    def faces(self, ruleset: Ruleset) -> list[Face]:
        """Where each game has a fresh board, a sample stands for them."""
        seed, plan = ruleset.typed_settings(FoodSettings).layout_seed, blueprint(ruleset)
        if isinstance(seed, int):
            return [board_face(generate(plan, seed), plan.wobble, f"Board {seed}")]
        return [board_face(generate(plan, SAMPLE_SEED), plan.wobble, "A sample board")]

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component(row.kind, row.name) for row in ruleset.rows(SQUARES.name, Square)]

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        settings = ruleset.typed_settings(FoodSettings)
        if not settings.recipe_book or settings.layout_seed != FRESH:
            return []
        return [
            Chance(
                "the sign of each recipe after the first",
                {"bad": settings.negative_recipes, "good": 1 - settings.negative_recipes},
                lambda events: [
                    "bad" if points < 0 else "good"
                    for points in events[0]["details"]["recipes"][1:]
                ],
            )
        ]


GAME = FingerFood()
