"""Finger Food, played by tapping its board."""

import random

import pytest
from playwright.sync_api import expect

from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.games.finger_food.wobble import Wobble
from tests.frontend.browser.designers import store
from tests.frontend.browser.pages import DESKTOP, PHONE, assert_usable, piece, prompt, settle, sit
from tests.rules.games.finger_food.positions import COMBINATIONS, ROWS, STANDARD

pytestmark = pytest.mark.slow

ASKING = ("Blender", "Frying pan", "Chopsticks")
# All expansions, and only machines that ask something of the players.
BUSY = STANDARD.changed(
    COMBINATIONS[-1] | {"layout_seed": 5, "fingers": 5, "machine_types": (3, 3)},
    {"squares": [row for row in ROWS if row.kind == "ingredient" or row.name in ASKING]},
)
STEPS = {"place", "pay", "move", "pick_rival", "pick_finger", "offer", "answer"}
# Random moves from this seed put the first seat through every step.
CHOICES = 48


@pytest.fixture(scope="module")
def busy(site):
    return store(site, BUSY)[0]


@pytest.fixture
def table(site, visitor, busy):
    """Ann's page, two scripts, and the same game in this process: a pinned board has no chance."""

    def start(**options):
        code = site.open_table(busy, ["human"] * 3)
        page = sit(visitor(site, **options), code, "Ann")
        tokens = [site.join(code, name) for name in ("Ben", "Cy")]
        settle(page, 1)
        game = BUSY.prepare(3).start(seeded(0), None)
        return page, [None, *(site.connect(code, token) for token in tokens)], game

    return start


def tap_out(page, game, move, tap):
    step, (finger, square) = game.view(0)["asking"]["step"], divmod(move, 1000)
    if step == "pick_rival":
        tap(piece(page, f"seat-{square}"))
    elif step == "place":
        tap(piece(page, f"finger-{finger}"))
    elif len(game.listed_moves(0)) > 1 or step != "move":
        tap(piece(page, f"square-{game.hands.at[finger]}"))
    if step in ("place", "move"):
        lit = page.locator("[data-target]").evaluate_all("all => all.map(e => e.dataset.piece)")
        assert lit == [f"square-{m % 1000}" for m in game.legal_moves(0) if m // 1000 == finger]
        tap(piece(page, f"square-{square}"))
    return step


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_whole_game(table, phone):
    options = {"viewport": PHONE, "has_touch": True, "color_scheme": "dark"}
    still = {"viewport": DESKTOP, "reduced_motion": "reduce"}
    page, scripts, game = table(**options if phone else still)
    chooser, steps, seq = random.Random(CHOICES), set(), 1
    while game.seat != NOBODY:
        move = chooser.choice(game.legal_moves(game.seat))
        if game.seat:
            scripts[game.seat].reach(seq)
            assert scripts[game.seat].move(move)["type"] == "ack"
        else:
            settle(page, seq)
            if game.view(0)["asking"]["step"] == "pay" and "pay" not in steps:
                assert_usable(page)
            steps.add(tap_out(page, game, move, lambda part: part.tap() if phone else part.click()))
        game.apply(game.seat, move)
        seq += 1
    assert steps == STEPS

    settle(page, seq)
    expect(page.locator("#ending")).to_be_visible()
    for seat, score in enumerate(game.view(0)["scores"]):
        fingers = [finger["points"] if finger else 0 for finger in score["fingers"]]
        recipes = [game.hands.board.recipes[each].points for each in score["recipes"]]
        shown = piece(page, f"score-{seat}").locator("b").all_text_contents()
        assert list(map(int, shown)) == [score["total"], *fingers, *recipes]
    assert_usable(page)


def test_refusals_reading_the_keyboard_and_the_printed_geometry(site, visitor, table):
    page, scripts, game = table()
    board, told = game.hands.board, page.locator("#told")

    def first(name):
        return next(each for each in board.playable if board.cells[each].type.name == name)

    for square, words in [(0, "A tutorial takes no finger."), (first("Cheese"), "Cheese costs 3")]:
        piece(page, f"square-{square}").click()
        expect(told).to_contain_text(words)
    piece(page, f"square-{first('Pie')}").click()
    expect(told).to_contain_text("Pie forbids the thumb.")
    piece(page, "finger-1").press("Enter")
    expect(prompt(page)).to_contain_text("your index finger")

    sugar = first("Sugar")
    piece(page, "square-0").focus()
    for key in ["ArrowRight"] * (sugar % 8) + ["ArrowDown"] * (sugar // 8) + ["Enter"]:
        page.keyboard.press(key)
    assert scripts[1].reach(2)["view"]["fingers"][0][1] == sugar

    watcher = visitor(site, viewport=PHONE)
    watcher.goto(page.url)
    settle(watcher, 2)
    piece(watcher, f"square-{sugar}").click()
    expect(watcher.locator(".food-reader")).to_contain_text("6 points, less 1 per occupied Sugar")
    expect(watcher.locator(".food-reader")).to_contain_text("Ann's index finger: 5 points")
    expect(watcher.locator(".food-hand")).to_be_hidden()

    wobble = Wobble(board, BUSY.settings.wobble)
    printed = [wobble.outline(square) for square in range(board.grid.book()[1])]
    strays = watcher.evaluate(
        """(outlines) => outlines.flatMap((points, square) => {
            const path = document.querySelectorAll(".food-shapes path")[square];
            path.style.strokeWidth = 1;
            return points.filter(([x, y]) => !path.isPointInStroke(new DOMPoint(x, y)));
        })""",
        printed,
    )
    assert strays == []
