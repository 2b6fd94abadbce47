"""What a designer changes, and what is refused."""

import pytest

from cards.paint.painting import paint
from rules.drawing.faces import DPI, Polygon, Text
from rules.games.finger_food.box import box_of, square_types
from rules.games.finger_food.game import GAME
from rules.games.finger_food.generator import generate
from rules.games.finger_food.settings import SQUARES, Square
from rules.games.finger_food.vocabulary import EFFECTS
from rules.games.finger_food.wobble import Wobble
from rules.problems import Refused
from tests.rules.games.finger_food.positions import COMBINATIONS, ROWS, STANDARD

HEADER = "name,kind,effect,amount,number,target,min,max,needs,weight\n"


def with_rows(text, **settings):
    added = SQUARES.read((HEADER + text).encode()).rows
    return STANDARD.changed(settings, {"squares": (*ROWS, *added)})


@pytest.mark.parametrize(
    ("settings", "named", "words"),
    [
        ({"columns": 4, "rows": 4, "ingredient_types": "6 6"}, "columns", "4 × 4 squares are too"),
        ({"columns": 12, "rows": 10, "most_of_a_type": 3}, "most_of_a_type", "cannot fill 12 × 10"),
        ({"most_of_a_type": 1}, "ingredient_types", "fewer than 4 ingredients"),
        ({"ingredient_types": "6 4"}, "ingredient_types", "back to front"),
        ({"machines": True, "machine_types": "19 20"}, "machine_types", "fewer than 19 machines"),
        ({"money": True, "money_share": 0.01}, "money_share", "too little"),
        ({"money": True, "money_share": 5, "most_money": 2}, "money_share", "does not fit"),
        ({"money": True, "fingers": 1}, "money", "pay the prices"),
        ({"fixed_fingers": True, "fingers": 1}, "banned_fingers", "would leave none"),
        (
            {"fixed_fingers": True, "money": True, "priced_percent": "100 100", "most_money": 20},
            "fixed_fingers",
            "without a price",
        ),
        ({"recipe_book": True, "fingers": 4}, "recipe_lengths", "A recipe of 5"),
        ({"recipe_book": True, "reach": 1}, "recipe_lengths", "reach"),
    ],
)
def test_settings_that_make_no_board_are_refused(settings, named, words):
    with pytest.raises(Refused) as refusal:
        STANDARD.changed(settings)
    [problem] = refusal.value.problems
    assert problem.setting == named
    assert words in problem.message


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ("Jam,ingredient,per_neighbor", "effect", 'Did you mean "per_neighbour"'),
        ("Jam,ingredient,trade", "effect", "an effect of machines"),
        ("Jam,ingredient,per_in_line,1,1,Egg", "target", "any, own or rival"),
        ("Jam,ingredient,per_group,1,1,own", "target", "not used by per_group"),
        ("Jam,ingredient,per_held,1,1,Eggs", "target", 'Did you mean "egg"'),
        ("Jam,ingredient,per_held,1,1,,5,4", "max", "min of 5"),
        ("Jam,ingredient,per_held,1,1,,1,4,Toast", "needs", '"Jam" names "Toast"'),
        ("egg,ingredient,per_held", "name", "is taken"),
        ("Money,ingredient,per_held", "name", "is taken"),
        ("\n".join(f"Jam {n},ingredient,per_held" for n in range(81)), "", "limit of 120"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_row_is_refused(row, column, words):
    with pytest.raises(Refused) as refusal:
        with_rows(row)
    [problem] = refusal.value.problems
    assert (problem.sheet, problem.column) == ("squares", column)
    assert words in problem.message


def test_a_new_row_is_on_boards_with_what_it_needs_and_explains_itself():
    row = 'Jam {0},ingredient,less_occupied,9,3,bread,2,4,"Apple pie, recipe_book",100'
    ruleset = with_rows(row, recipe_book=True)
    terms = box_of(ruleset).terms()
    boards = [{cell.type.name for cell in generate(terms, seed).types} for seed in range(20)]
    seed = next(seed for seed, names in enumerate(boards) if "Jam {0}" in names)
    assert all(names >= {"Bread", "Apple pie"} for names in boards if "Jam {0}" in names)

    pinned, text = (
        ruleset.changed({"layout_seed": seed}),
        "9 points, less 3 per occupied Bread square.",
    )
    [face] = GAME.faces(pinned)
    assert text in [shape.text for shape in face.shapes if isinstance(shape, Text)]
    assert any(f"Jam {{0}}: {text}" in part.paragraphs for part in GAME.rulebook(pinned))
    assert paint(face).warnings == []
    assert all(offer.type.name != "Jam {0}" for offer in box_of(with_rows(row)).terms().ingredients)


def test_each_effect_has_a_line_of_its_own_with_its_points():
    rows = [Square(name="X", kind="machine", effect=each, amount=17, number=3) for each in EFFECTS]
    texts = [square_types((row,), 11)[0].text for row in rows]
    assert len(set(texts)) == len(EFFECTS)
    assert all("17" in text and len(text) < 90 for text in texts)


def test_the_rulebook_has_the_variants_numbers():
    ruleset = STANDARD.changed(COMBINATIONS[-1] | {"fingers": 7, "reach": 5, "most_money": 6})
    text = " ".join(line for part in GAME.rulebook(ruleset) for line in part.paragraphs)
    for words in ("more players use 7", "within 5 squares", "worth 1 to 6", "Pandaqi"):
        assert words in text
    assert all(f"{row.name}: " in text for row in ROWS)


@pytest.mark.parametrize(("columns", "rows"), [(8, 6), (12, 10), (5, 9)])
def test_the_page_fits_both_papers_and_has_the_tables_geometry(columns, rows):
    ruleset = STANDARD.changed({"columns": columns, "rows": rows, "layout_seed": 3})
    [face] = GAME.faces(ruleset)
    short, long = sorted(side / DPI for side in face.size)
    # A4 is the narrower paper, and Letter the shorter. A printer needs a quarter inch all round.
    assert short <= 8.27 - 0.5
    assert long <= 11 - 0.5

    wobble = Wobble(generate(box_of(ruleset).terms(), 3), ruleset.settings.wobble)
    forms = [shape.forms[0] for shape in face.shapes[: columns * rows]]
    assert all(isinstance(form, Polygon) for form in forms)
    drawn = [point for form in forms for point in form.points]
    true = [point for square in range(columns * rows) for point in wobble.outline(square)]
    for axis in (0, 1):
        ours, theirs = ([point[axis] for point in points] for points in (drawn, true))
        start, scale = min(ours), (max(ours) - min(ours)) / max(theirs)
        assert max(abs(start + scale * b - a) for a, b in zip(ours, theirs, strict=True)) < 0.2
