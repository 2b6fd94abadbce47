"""Every promise that the generator makes, over seeds, settings and expansions."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from rules.checks.variations import random_ruleset
from rules.games.finger_food.box import box_of
from rules.games.finger_food.generator import generate
from rules.games.finger_food.settings import EXPANSIONS
from rules.games.finger_food.views import board_view
from rules.games.finger_food.vocabulary import names_in
from rules.games.finger_food.wobble import UNIT, Wobble
from tests.rules.games.finger_food.model import Model
from tests.rules.games.finger_food.positions import COMBINATIONS, ROWS, STANDARD, names_of

EVERYTHING = STANDARD.changed(COMBINATIONS[-1])


def boards(ruleset, seeds):
    terms = box_of(ruleset).terms()
    return [board_view(generate(terms, seed), 0) for seed in seeds]


def counts_of(board):
    return Counter(cell["type"] for cell in board["cells"] if "type" in cell)


def rounded(share, of):
    return math.floor(Fraction(str(share)) * of + Fraction(1, 2))


def check_types(board, settings, rows):
    names = {each["name"] for each in board["types"]}
    rules = {name for name in EXPANSIONS if getattr(settings, name)}
    rules |= {"own_apart": {"touching", "apart"}, "all_apart": {"apart"}, "free": {"touching"}}[
        settings.adjacency
    ]
    counts, caps = counts_of(board), [min(row.max, settings.most_of_a_type) for row in rows]
    assert len(names) == len(rows)
    for place, row in enumerate(rows):
        assert row.min <= counts[place] <= caps[place]
        assert set(names_in(row.needs)) <= names | rules
        assert not set(names_in(row.excludes)) & (names | rules)
    kinds = Counter(row.kind for row in rows)
    wanted = {"ingredient": settings.ingredient_types, "machine": (0, 0)}
    if settings.machines:
        wanted = {
            "ingredient": settings.ingredient_types_with_machines,
            "machine": settings.machine_types,
        }
    assert all(kinds[kind] >= low for kind, (low, _) in wanted.items())
    assert settings.machines or not kinds["machine"]
    if any(kinds[kind] > high for kind, (_, high) in wanted.items()):
        # Only because the others could not fill the board; the last may have brought one along.
        assert sum(caps[:-2]) < counts.total() + 2

    notes = [cell["note"] for cell in board["cells"] if "note" in cell]
    assert sorted(notes) == list(range(2 + len(rules & set(EXPANSIONS))))
    explained = [cell["explains"] for cell in board["cells"] if "explains" in cell]
    assert sorted(explained) == list(range(len(rows)))


def check_money(board, settings, rows):
    money = [cell["money"] for cell in board["cells"] if "money" in cell]
    prices = [each["price"] for each in board["types"]]
    if not settings.money:
        assert not money
        assert not any(prices)
        return
    priced = [row.power for row, price in zip(rows, prices, strict=True) if price]
    low, high = settings.priced_percent
    assert low * len(rows) <= 100 * len(priced) <= max(high * len(rows), low * len(rows) + 99)
    for row, price in zip(rows, prices, strict=True):
        low, high = getattr(settings, f"price_power_{row.power}")
        assert low <= price <= high if price else row.power <= min(priced)
    assert len(money) == max(1, rounded(settings.money_squares, len(board["cells"])))
    assert all(1 <= each <= settings.most_money for each in money)
    total = sum(prices[place] * count for place, count in counts_of(board).items())
    assert sum(money) == rounded(settings.money_share, total)


def check_bans(board, settings, rows):
    assert any(each["ban"] for each in board["types"]) == settings.fixed_fingers
    for row, each in zip(rows, board["types"], strict=True):
        if each["ban"]:
            assert not each["price"]
            assert row.power >= settings.banned_power
            assert settings.banned_fingers[0] <= len(each["ban"]) <= settings.banned_fingers[1]
            assert set(each["ban"]) < set(range(settings.fewest_fingers()))


def can_cook(model, items, fingers):
    """Searches for a way in which one hand, alone on the board, takes these types in some order."""
    if not items:
        return True
    cells, held = model.board["cells"], dict(model.at)
    for item in set(items):
        rest = list(items)
        rest.remove(item)
        # What has no price may as well be taken last, in one order.
        dear = [each for each in items if model.board["types"][each]["price"]]
        if item not in (dear or items[:1]):
            continue
        for square in (each for each in model.squares if cells[each].get("type") == item):
            for finger in fingers:
                model.at, spare = held, [each for each in fingers if each != finger]
                if model.may_go(finger, square):
                    model.at = held | {finger: square}
                    if can_buy(model, square, spare) and can_cook(model, rest, spare):
                        return True
                    if not any(each["ban"] for each in model.board["types"]):
                        break
    return False


def can_buy(model, square, spare):
    money = [each for each in model.squares if model.money(each)]
    return any(
        sum(map(model.money, purse)) >= model.shown(square)["price"]
        and model.lawful(model.at | dict(zip(spare, purse, strict=False)))
        for size in range(len(spare) + 1)
        for purse in combinations(money, size)
    )


def check_recipes(board, ruleset, rows):
    settings, recipes, size = ruleset.settings, board["recipes"], len(board["cells"])
    book = [size - square for square, cell in enumerate(board["cells"]) if "book" in cell]
    if not settings.recipe_book:
        assert not book
        assert not recipes
        return
    assert book == [settings.columns + 2, settings.columns + 1, 2, 1]
    assert settings.recipes[0] <= len(recipes) <= settings.recipes[1]
    assert len({tuple(recipe["items"]) for recipe in recipes}) == len(recipes)
    assert recipes[0]["points"] > 0
    for recipe, length in zip(recipes, settings.recipe_lengths * 6, strict=False):
        items = recipe["items"]
        names = [rows[item].name for item in items]
        assert (len(items), names) == (length, sorted(names))
        assert all(rows[item].kind == "ingredient" for item in items)
        worth = sum(settings.recipe_points / counts_of(board)[item] for item in items)
        assert abs(abs(recipe["points"]) - max(worth, 1)) < 0.501
        assert can_cook(Model(ruleset, board, 3), items, range(settings.fewest_fingers()))


def check(ruleset, seeds):
    sheet = {row.name: row for row in ruleset.sheets["squares"]}
    for board in boards(ruleset, seeds):
        rows = [sheet[each["name"]] for each in board["types"]]
        assert len(board["cells"]) == ruleset.settings.columns * ruleset.settings.rows
        for promises in (check_types, check_money, check_bans):
            promises(board, ruleset.settings, rows)
        check_recipes(board, ruleset, rows)


@pytest.mark.parametrize("expansions", COMBINATIONS, ids=names_of)
def test_boards_keep_every_promise(expansions):
    rng, ruleset = random.Random(names_of(expansions)), STANDARD.changed(expansions)
    check(ruleset, range(20))
    for _ in range(4):
        check(random_ruleset(ruleset, rng), rng.sample(range(10**9), 3))


def test_more_types_are_added_where_the_caps_cannot_fill_the_board():
    ruleset = STANDARD.changed({"most_of_a_type": 3})
    check(ruleset, range(10))
    assert all(len(board["types"]) > 6 for board in boards(ruleset, range(10)))


def test_every_type_and_every_number_of_types_comes_up():
    found = boards(EVERYTHING, range(300))
    assert {each["name"] for board in found for each in board["types"]} == {r.name for r in ROWS}
    assert {len(board["recipes"]) for board in found} == {3, 4, 5}
    assert {len(each["ban"]) for board in found for each in board["types"]} == {0, 1, 2, 3, 4}
    assert {len(board["types"]) for board in boards(STANDARD, range(200))} >= {4, 5, 6}


def test_common_types_are_likelier_in_a_recipe():
    picks = Counter()
    for board in boards(STANDARD.changed({"recipe_book": True}), range(100)):
        (common, _), *_, (rare, _) = counts_of(board).most_common()
        items = [item for recipe in board["recipes"] for item in recipe["items"]]
        picks.update(common=items.count(common), rare=items.count(rare))
    assert picks["common"] > 2 * picks["rare"]


def test_green_is_only_for_money_and_grey_only_for_machines():
    for board in boards(EVERYTHING.changed({"columns": 12, "rows": 10}), range(10)):
        for each in board["types"]:
            red, green, blue = bytes.fromhex(each["color"][1:])
            assert (red == green == blue) == each["machine"]
            assert each["machine"] or green < max(red, blue)
        red, green, blue = bytes.fromhex(board["money_color"][1:])
        assert green > max(red, blue)


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


@pytest.mark.parametrize("seed", range(8))
def test_the_cells_tile_the_sheet(seed):
    rng = random.Random(seed)
    columns, rows, percent = rng.randint(7, 12), rng.randint(6, 10), (6, 7)[seed % 2]
    ruleset = STANDARD.changed(rng.choice(COMBINATIONS) | {"columns": columns, "rows": rows})
    board = generate(box_of(ruleset).terms(), seed)
    wobble, edges, area, bent = Wobble(board, percent), Counter(), 0, 0
    for square, cell in enumerate(board.cells):
        y, x = divmod(square, columns)
        points = wobble.outline(square)
        sides = list(pairwise([*points, points[0]]))
        edges.update(sides)
        # Always clockwise around its middle, so an outline never crosses itself.
        slices = [turn(((x + 0.5) * UNIT, (y + 0.5) * UNIT), *side) / 2 for side in sides]
        assert min(slices) > 0
        area += sum(slices)
        straight = all(u % UNIT == 0 or v % UNIT == 0 for u, v in points)
        assert straight or cell.room
        bent += not straight
    assert area == pytest.approx(columns * rows * UNIT**2)
    assert bent > len(board.playable) / 2
    assert max(edges.values()) == 1
    for a, b in edges:
        on_rim = a[0] == b[0] in (0, columns * UNIT) or a[1] == b[1] in (0, rows * UNIT)
        assert ((b, a) in edges) != on_rim
