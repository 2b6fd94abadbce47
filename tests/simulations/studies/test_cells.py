"""One cell as a dial: its name, its values, and the numbers inside a cell's rules."""

import random
import re

import pytest

from rules.loading.registry import game_named
from rules.problems import Refused
from rules.rulesets import preset
from simulations.cell_names import numbers_in, with_numbers
from simulations.forms import Entries
from simulations.studies.cell_ranges import suggestions
from simulations.studies.cells import records
from simulations.studies.parameters import read_dials, turned
from simulations.studies.printed_texts import stale_texts
from simulations.studies.sweeps import random_sets
from simulations.studies.tried_values import in_words, side_by_side
from tests.simulations.studies.bazaar import bazaar

ODD = bazaar(
    """\
name,copies,cost,text,effect
Mouse,1,,Gain 1.,me.points += 1
Spare,0,4,,
Black Cat,1,2,,"me.points += 2
me.coins -= 10 # not 3"
Dr. Owl,1,3,,
"Bob, the Great",1,3,,
E=mc.two,1,3,,
Imp,1,1,,
Imp,1,2,,
Twin,1,5,,
Twin,1,5,,
ox,1,1,,
OX,1,2,,
Éowyn,1,2,,
"""
)


def costs(ruleset):
    return [row.cost for row in ruleset.all_rows("cards")]


@pytest.mark.parametrize(
    ("typed", "name", "rows"),
    [
        ("cards.Mouse.cost", "cards.Mouse.cost", [0]),
        ("cards.Spare.cost", "cards.Spare.cost", [1]),
        ("Cards.black  cat.COST ", "cards.Black Cat.cost", [2]),
        ('cards."black_cat".cost', "cards.Black Cat.cost", [2]),
        ("cards.Dr. Owl.cost", "cards.Dr. Owl.cost", [3]),
        ("cards.Bob, the Great.cost", "cards.Bob, the Great.cost", [4]),
        ("cards.E=mc.two.cost", "cards.E=mc.two.cost", [5]),
        ("cards.Imp (1).cost", "cards.Imp (1).cost", [6]),
        ("cards.imp (2).cost", "cards.Imp (2).cost", [7]),
        ("cards.Twin.cost", "cards.Twin.cost", [8, 9]),
        ("cards.OX.cost", "cards.OX.cost", [11]),
        ("cards.e\u0301owyn.cost", "cards.Éowyn.cost", [12]),
    ],
)
def test_a_name_as_people_type_it_turns_only_its_cell(typed, name, rows):
    for text in (f"{typed}=7..9", *Entries().clean(f"{typed} = 7 .. 9")):
        [dial] = read_dials([text], ODD)
        assert (dial.name, dial.grid()) == (name, [7, 8, 9])
    expected = [9 if place in rows else cost for place, cost in enumerate(costs(ODD))]
    assert costs(turned(ODD, {name: 9})) == expected


def test_the_form_parts_entries_at_blanks_but_not_inside_a_name():
    entries = [
        "cards.kind",
        "cards.Dr. Owl.cost=1..3",
        "goal=1,2",
        "ties",
        "cards.A b.effect#2=1,2",
    ]
    assert Entries().clean(" ".join(entries)) == Entries().clean("\r\n".join(entries)) == entries


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("card.Mouse.cost=1..2", 'There is no sheet "card". Did you mean "cards"?'),
        ("cards.Mousse.cost=1..2", 'no row "Mousse". Did you mean "Mouse"?'),
        ("cards.Mouse.cst=1..2", 'Did you mean "cost"?'),
        ("cards.Mouse.text=1..2", "no column of cards that can be varied"),
        ("cards.Mouse=1..2", "One cell is written as cards.Black Cat.cost."),
        ("cards.Imp.cost=1..2", "from cards.Imp (1).cost to cards.Imp (2).cost"),
        ("cards.Ox.cost=1..2", '"Ox" could be "ox" or "OX"'),
        ("cards.Mouse.cost=1.5..3", "is not a whole number"),
        ("cards.Mouse.copies=1..101", "over the limit of 100"),
        ("cards.Mouse.cost#1=1..2", "write cards.Mouse.cost."),
        ("cards.Mouse.effect=1,__import__", "is not a number"),
        ("cards.Twin.effect=1..2", "has no number in it"),
        ("cards.Black Cat.effect=1..2", "cards.Black Cat.effect#2 for “me.coins -= [10] # not 3”"),
        ("cards.Black Cat.effect#3=1..2", "has 2 numbers"),
        ("cards.Twin.cost=1..2;cards.Twin (2).cost=1..2", "once"),
    ],
)
def test_a_wrong_name_is_refused_with_the_right_one(texts, message):
    with pytest.raises(Refused, match=re.escape(message)):
        read_dials(texts.split(";"), ODD)


def test_a_cell_overrules_its_column():
    dials = read_dials(["cards.Black Cat.cost=20..30", "cards.cost=7..9"], ODD)
    sets = random_sets(dials, 5, seed=1)[1:]
    for values in sets:
        mouse, spare, cat, *others = costs(turned(ODD, values))
        assert (spare, 20 <= cat <= 30, {mouse, *others} <= {7, 8, 9}) == (4, True, True)
    shown = [str(cell) for cell, _ in side_by_side(ODD.to_data(), sets)]
    assert shown.count("Black Cat: cost") == 1
    assert sum("Black Cat" in each for each in in_words(ODD.to_data(), sets[0])) == 1


def test_numbers_inside_rules_are_turned_and_the_printed_text_is_doubted():
    values = {"cards.Black Cat.effect#2": 4, "cards.Black Cat.effect#1": -100}
    assert (
        turned(ODD, values).sheets["cards"][1].effect == "me.points += -100\nme.coins -= 4 # not 3"
    )
    assert read_dials(["cards.Mouse.effect=0..2"], ODD)[0].name == "cards.Mouse.effect#1"
    names = ["cards.Mouse.cost", "cards.Mouse.effect#1", *values]
    [warning] = stale_texts(ODD.to_data(), names)
    assert "Mouse does not follow its effect, and still says “Gain 1.”" in warning


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ('say("3 cards"); row2[0] = x - 1 + f(-2.5)', [0, 1, -2.5]),
        ("on_wrong_food 3: reset; capacity 15.", [3, 15]),
        ("a -= 4 # 5\nb = -6", [4, -6]),
    ],
)
def test_only_what_stands_as_a_number_counts(text, numbers):
    assert [number for number, _, _ in numbers_in(text)] == numbers


def test_replacing_numbers_changes_no_other():
    rng = random.Random(1)
    pieces = ["x2", " += ", "(", ")", ", ", " 12 ", " 0.5 ", '"7"', "\n", " * ", "# 9\n"]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=10))
        old = [number for number, _, _ in numbers_in(text)]
        new = {n: rng.randrange(1000) for n in range(1, len(old) + 1) if rng.random() < 0.5}
        found = [number for number, _, _ in numbers_in(with_numbers(text, new))]
        assert found == [new.get(n, number) for n, number in enumerate(old, 1)], text


@pytest.mark.parametrize("slug", ["shape-duel", "feed-the-beast", "finger-food"])
def test_each_suggested_sweep_of_a_built_in_game_can_be_asked(slug):
    ruleset = preset(game_named(slug))
    firsts = [
        (sheet, rows[0]["name"]) for sheet in ruleset.sheets if (rows := records(ruleset, sheet))
    ]
    found = [each for first in firsts for each in suggestions(ruleset, *first)]
    assert found
    for each in found:
        assert 1 < len(read_dials([each.vary], ruleset)[0].grid()) <= 25


@pytest.mark.parametrize(
    ("card", "lean", "span"),
    [("Dragon", 1, "2..7"), ("Bear", -1, "1..5"), ("Wolf", 0, "1..6"), ("Mouse", -1, "1..3")],
)
def test_a_suggested_cost_leans_away_from_the_fault(card, lean, span):
    assert (
        next(suggestions(bazaar(), "cards", card, "cost", lean)).vary == f"cards.{card}.cost={span}"
    )
