"""A worked example of each effect that scores."""

import pytest

from rules.games.finger_food.settings import Square
from rules.games.finger_food.vocabulary import EFFECTS
from tests.rules.games.finger_food.positions import ROWS, Kitchen

# The type, its squares, Ann's and Ben's fingers, and what Ann's first finger scores.
EXAMPLES = [
    ("Egg", "C3", "C3 A3 B2", "C6 F3 D4", 3),
    ("Butter", "C3", "C3 A3 B2", "C6 F3 D4", 4),
    ("Flour", "C3", "C3 C2 D4", "B3 E3", 2),
    ("Milk", "A1 A3 A5 C1", "A1 A3 A5", "C1", 3),
    ("Chocolate", "A1 C1 E1", "A1", "C1 E1", 8),
    ("Chocolate", "A1 C1 E1", "A1", "C1", 0),
    ("Sugar", "A1 B1 C1 D1 E1", "A1 C1", "B1 D1", 2),
    ("Sugar", "A1 B1 C1 D1 E1 F1 A2", "A1 B1 C1", "D1 E1 F1 A2", -1),
    ("Bread", "A1 C1 E1", "A1", "C1", 4),
    ("Cookie", "A1 C1", "A1 C1", "", 10),
    ("Cookie", "A1 C1", "A1", "C1", 0),
    ("Baguette", "A1", "A1 C3 D4", "C4 E4 D2", 4),
    ("Cake", "A1", "A1 C1 E1", "F1", 3),
    ("Pie", "A1", "A1 B1 C1 D1 E1", "", 5),
    ("Pie", "A1", "A1 B1 C1 D1", "E1", 0),
    ("Honey", "A1 B1 C1 D1", "A1 B1", "C1", 5),
    ("Honey", "A1 B1 C1 D1", "A1 B1", "C1 D1", 0),
    ("Cheese", "C3", "C3 B2 C2", "D4 D2 E5", 6),
    ("Popcorn", "A1 B1 C1", "A1", "B1 C1", 7),
    ("Popcorn", "A1 B1 C1", "A1", "B1", 0),
    ("Chili", "C3", "C3 A3", "C6 F3 D4", 5),
    ("Lemon", "A1 B1 C1 D1 E1 F1", "A1", "B1", 4),
    ("Pudding", "C3", "C3 C2", "D3 D4", 2),
    ("Oven", "A1", "A1 C1 E1", "F1", 2),
    ("Stew pot", "A1", "A1", "A1 A1", 6),
    ("Spoon", "A1", "A1", "", 4),
]


@pytest.mark.parametrize(("name", "squares", "ann", "ben", "points"), EXAMPLES)
def test_a_standard_type(name, squares, ann, ben, points):
    assert Kitchen({name: squares}).put(ann, ben).points()[0] == points


# What each count comes to in the position below, for Ann's finger on C3.
COUNTS = {
    ("in_line", ""): 5,
    ("in_line", "own"): 2,
    ("in_line", "rival"): 3,
    ("neighbour", ""): 3,
    ("neighbour", "own"): 1,
    ("neighbour", "rival"): 2,
    ("diagonal", ""): 1,
    ("held", ""): 2,
    ("held", "ingredient"): 3,
    ("held", "machine"): 1,
    ("held", "Egg"): 1,
    ("occupied", ""): 3,
    ("occupied", "any"): 8,
    ("free", ""): 4,
    ("type", ""): 3,
    ("machine_used", ""): 1,
    ("recipe", ""): 2,
    ("group", ""): 5,
}


@pytest.mark.parametrize(("counted", "target"), COUNTS)
def test_a_designers_row_scores_by_any_count(counted, target):
    def score(form, amount, number):
        effect = f"{form}_{counted}"
        row = Square(
            name="New",
            kind="ingredient",
            effect=effect,
            amount=amount,
            number=number,
            target=target,
        )
        layout = {"New": "C3 C2 D3 A6 B6 D6 E6", "Egg": "A3", "Knife": "F1"}
        recipes = [(["New", "New"], 5), (["Egg", "New"], -2), (["Egg", "Egg"], 9)]
        kitchen = Kitchen(layout, rows=[row], recipes=recipes).put("C3 C2 A3", "D3 C4 C6 D4")
        return kitchen.play(3, "F1").points()[0]

    count = COUNTS[counted, target]
    assert score("per", 3, 1) == 3 * count
    assert score("less", 10, 2) == 10 - 2 * count
    assert (score("if", 7, count), score("if", 7, count + 1)) == (7, 0)


def test_brownie_and_socket_count_the_machines_landed_on():
    kitchen = Kitchen({"Brownie": "A1", "Socket": "A3", "Knife": "C3 E3"}).put("A1")
    assert kitchen.play(1, "A3").play(10, "A5").play(2, "C3").points() == [4, 0, 3]
    assert kitchen.play(11, "C5").play(3, "E3").points() == [2, 5, 3, 3]


def test_smoothie_counts_machines_as_types_and_not_money():
    layout = {"Smoothie": "A1", "Egg": "B1", "Milk": "C1", "Knife": "D1", 3: "E1"}
    assert Kitchen(layout).put("A1 B1 C1 D1 F1").points()[0] == 8
    assert Kitchen(layout).put("A1 B1 C1 D1 E1").points()[0] == 0


def test_cream_needs_your_own_milk():
    kitchen = Kitchen({"Cream": "A1 A3", "Milk": "C1"}).put("A1 C1", "A3")
    assert (kitchen.points(0)[0], kitchen.points(1)) == (4, [0])


def test_water_copies_the_lowest_neighbour_and_reads_other_water_as_nothing():
    layout = {"Water": "C3 E3 E4 A6", "Chocolate": "C2", "Bread": "B3 D3"}
    kitchen = Kitchen(layout).put("C3 E3 E4 A6", "C2 B3 D3")
    assert (kitchen.points(0), kitchen.points(1)) == ([4, 0, 0, 0], [8, 4, 4])


def test_scales_double_your_lowest_ingredient():
    layout = {"Scales": "A1", "Chocolate": "C1", "Bread": "E1 E3", "Knife": "A3"}
    assert Kitchen(layout).put("A1 C1 E1 A3", "E3 A5").points() == [8, 8, 4, 3]


def test_a_kettle_scalds_rivals_in_line_after_water_has_copied():
    layout = {"Kettle": "A1", "Chocolate": "A3", "Water": "B3"}
    kitchen = Kitchen(layout).put("A1 C1", "A3 B3")
    assert (kitchen.points(0), kitchen.points(1)) == ([2, 1], [7, 8])
    assert kitchen.view["scores"][1]["fingers"][0]["why"] == (
        "1 of 1 occupied; 1 lost to rival machines"
    )


def test_a_finger_serves_several_recipes_and_apple_pie_counts_them():
    layout = {"Apple pie": "A1", "Egg": "B2 D6", "Milk": "C3"}
    recipes = [(["Egg", "Milk"], 6), (["Apple pie", "Egg"], -4), (["Egg", "Egg"], 9)]
    score = Kitchen(layout, recipes=recipes).put("A1 B2 C3", "D6").view["scores"][0]
    assert (score["recipes"], score["fingers"][0]["points"]) == ([0, 1], 6)
    assert score["total"] == 6 + 0 + 1 + 6 - 4


def test_a_spice_mill_stands_in_for_one_ingredient_of_good_recipes_only():
    layout = {"Spice mill": "A1", "Egg": "B2", "Milk": "C3 C5"}
    recipes = [(["Egg", "Milk"], 6), (["Egg", "Egg"], -4), (["Egg", "Milk", "Milk"], 9)]
    assert Kitchen(layout, recipes=recipes).put("A1 B2").view["scores"][0]["recipes"] == [0]


def test_the_sheet_has_forty_types_and_uses_every_effect_that_is_no_count():
    assert [row.kind for row in ROWS] == ["ingredient"] * 22 + ["machine"] * 18
    special = {name for name, effect in EFFECTS.items() if effect.counts < 0}
    assert special <= {row.effect for row in ROWS}
