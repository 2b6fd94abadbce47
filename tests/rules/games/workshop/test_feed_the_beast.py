"""The three drafts of Feed the Beast retell their designer's story, with four random bots."""

import re
from difflib import unified_diff
from functools import cache
from pathlib import Path

import pytest

import playbench
from rules.engine.rng import seeded
from rules.games.workshop.game import GAME
from rules.rulesets import preset, sheet_named

PAGE = Path(__file__).parents[4] / "docs" / "worked-example.md"


def draft(number):
    return preset(GAME, f"feed-the-beast-{number}")


@cache
def figures(number):
    report = playbench.simulate(f"workshop:feed-the-beast-{number}", players=4, games=600, seed=1)
    named = {"cut_off": report["cut_off"], **report["metrics"]}
    return {name: estimate["value"] for name, estimate in named.items()}


def test_the_first_draft_hardly_works():
    assert figures(1)["cut_off"] > 0.3
    assert figures(1)["right_food_share"] < 0.6
    assert figures(1)["upgrades"] < 0.5


def test_the_second_draft_overshoots():
    assert figures(2)["cut_off"] == 0
    assert figures(2)["right_food_share"] > 0.97
    assert figures(2)["upgrades"] > 20


def test_the_last_draft_is_about_right():
    assert figures(3)["cut_off"] == 0
    assert figures(3)["right_food_share"] == pytest.approx(0.85, abs=0.03)
    assert 25 <= figures(3)["turns"] <= 30


@pytest.mark.parametrize("number", [2, 3])
def test_the_manual_shows_every_changed_line_and_they_are_few(number):
    # The first line is the summary.
    old, new = (draft(each).texts["rules"].splitlines()[1:] for each in (number - 1, number))
    changed = [line for line in list(unified_diff(old, new, n=0))[2:] if line[0] in "+-"]
    changed = [line for line in changed if line[1:]]
    shown = re.findall(r"```diff\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    lines = shown[number - 2].splitlines()
    assert sorted(line for line in lines if line.startswith(("+", "-"))) == sorted(changed)
    assert {line[1:] for line in lines if line.startswith(" ")} <= set(new)
    assert len(changed) < 20


def test_the_manual_counts_the_recipes_of_several_foods():
    menus = draft(3).sheets["menus"]
    count = sum(len(getattr(menu, f"recipe_{n}")) > 1 for menu in menus for n in (1, 2, 3))
    assert f"where {count} recipes now take" in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_menus_text_shows_its_recipes(number):
    sheets = draft(number).sheets
    icons = {food.name: food.icon for food in sheets["foods"]}
    for menu in sheets["menus"]:
        recipes = [menu.recipe_1, menu.recipe_2, menu.recipe_3]
        printed = [line.split()[1] for line in menu.text.splitlines()[::2]]
        assert printed == ["".join(map(icons.get, recipe)) for recipe in recipes]
        assert number == 3 or max(map(len, recipes)) == 1


def first_turn(number, held, recipe):
    """Starts a game in which the first player holds these foods, and all menus have one recipe."""
    ruleset = draft(number)
    gains = "".join(f'    gain(players[0], "{food}")\n' for food in held)
    shuffle = "    menu_deck.shuffle()\n    menu_deck.deal(active_menu)"
    rules = ruleset.texts["rules"].replace(
        shuffle, f"    players[0].food.move_all(supply)\n{gains}{shuffle}"
    )
    menu = {"name": "Test", "copies": 9, "recipe_1": recipe}
    menu |= {"recipe_2": "knight knight", "recipe_3": "knight knight"}
    menus = sheet_named(ruleset.game, "menus").from_records([menu]).rows
    ruleset = ruleset.changed(sheets={"menus": menus}, texts={"rules": rules})
    return ruleset.prepare(2).start(seeded(1), [])


def moves(state):
    return {state.label(0, move): move for move in state.legal_moves(0)}


@pytest.mark.parametrize(
    ("number", "held", "recipe", "can_pay"),
    [
        (1, ["bread"], "bread", True),
        (1, ["pie"], "bread", False),
        (2, ["pie"], "bread", True),
        (2, ["pie"], "candy", False),
        (3, ["fish"], "fish fish", False),
        (3, ["fish", "pie"], "fish fish", True),
        (3, ["pie", "fish"], "bread pie", False),
    ],
)
def test_who_can_pay(number, held, recipe, can_pay):
    labels = moves(first_turn(number, held, recipe))
    assert any(label.startswith("Recipe 1") for label in labels) == can_pay


def test_a_wildcard_that_the_rest_of_the_recipe_needs_is_not_offered():
    state = first_turn(3, ["pie", "candy"], "bread pie")
    state.apply(0, *moves(state).values())
    assert list(moves(state)) == ["Feed candy"]
