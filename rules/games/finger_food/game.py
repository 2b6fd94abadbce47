"""Finger Food, as the platform sees it."""

from collections.abc import Sequence

from rules.faces import Face
from rules.fields import Row
from rules.game import Chance, Component, Game, Metric, Section
from rules.games.finger_food.blueprint import Blueprint
from rules.games.finger_food.board import Board
from rules.games.finger_food.faces import board_face
from rules.games.finger_food.freezing import BOARD, BoardRow, board_of, rows_of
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


def _pinned(ruleset: Ruleset) -> Board | None:
    """The board of every game, from the sheet or else from a seed."""
    seed, plan = ruleset.typed_settings(FoodSettings).layout_seed, blueprint(ruleset)
    if rows := ruleset.rows(BOARD.name, BoardRow):
        return board_of(plan, rows)
    return generate(plan, seed) if isinstance(seed, int) else None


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
    metrics = (
        Metric("machines_used", "Machines used"),
        Metric("money_spent", "Money spent"),
        Metric("recipes_completed", "Recipes completed"),
        Metric("passes", "Passes"),
        Metric("fingers_unplaced", "Fingers left unplaced"),
    )
    board = "boards/finger-food.js"

    def conflicts(self, ruleset: Ruleset, players: int) -> list[Problem]:
        try:
            board_of_sheet = ruleset.sheets[BOARD.name] and _pinned(ruleset)
        except Refused as error:
            return error.problems
        return [] if board_of_sheet else list(_planned(ruleset).problems)

    def prepare(self, ruleset: Ruleset, players: int) -> Setup:
        settings, plan = ruleset.typed_settings(FoodSettings), blueprint(ruleset)
        return FoodSetup(
            plan,
            _pinned(ruleset),
            players,
            settings.fingers_two_players if players == 2 else settings.fingers,
            settings.show_scores,
            settings.turn_limit,
        )

    def rulebook(self, ruleset: Ruleset) -> list[Section]:
        return rulebook(ruleset.typed_settings(FoodSettings), blueprint(ruleset), _pinned(ruleset))

    def faces(self, ruleset: Ruleset) -> list[Face]:
        """Where each game has a fresh board, a sample stands for them."""
        plan = blueprint(ruleset)
        if board := _pinned(ruleset):
            return [board_face(board, plan.wobble, f"Board {board.seed}")]
        return [board_face(generate(plan, SAMPLE_SEED), plan.wobble, "A sample board")]

    def components(self, ruleset: Ruleset) -> list[Component]:
        return [Component(row.kind, row.name) for row in ruleset.rows(SQUARES.name, Square)]

    def generated_sheets(self, ruleset: Ruleset) -> dict[str, Sequence[Row]]:
        if ruleset.sheets[BOARD.name]:
            return {}
        board = _pinned(ruleset) or generate(blueprint(ruleset), SAMPLE_SEED)
        return {BOARD.name: list(rows_of(board))}

    def chances(self, ruleset: Ruleset, players: int) -> list[Chance]:
        settings = ruleset.typed_settings(FoodSettings)
        if not settings.recipe_book or _pinned(ruleset):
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
