"""Theme Parque's board, by mouse, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import Locator, expect

from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.frontend.browser.pages import (
    DESKTOP,
    PHONE,
    assert_usable,
    piece,
    press,
    prompt,
    settle,
    sit,
)
from tests.frontend.browser.staging import NO_MOVES, Stage, steps_of

pytestmark = pytest.mark.slow


def seat(site, page, variant="theme-parque"):
    code = site.open_table(variant, ["human", "random"])
    sit(page, code, "Ann")
    settle(page, 1)
    return code


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def free_target(page):
    """The middle of a lit spot that no button lies over."""
    return page.evaluate(
        """() => [...document.querySelectorAll("[data-target]")]
            .map((target) => target.getBoundingClientRect())
            .map((box) => [box.x + box.width / 2, box.y + box.height / 2])
            .find(([x, y]) => [-14, 14].every((by) =>
                document.elementFromPoint(x + by, y + by)?.closest(".viewport")))"""
    )


def make_a_move(page, touch):
    # A mouse left resting on the park previews a cell, which the first touch there would confirm.
    choose = Locator.tap if touch else Locator.click
    if page.locator(".market .lit").count():
        return choose(page.locator(".market .lit").first)
    if page.locator(".hand .lit").count():
        choose(page.locator(".hand .lit").first)
    if not page.locator("[data-target]").count():
        return choose(page.get_by_role("button", name="Nothing fits"))
    if not (place := free_target(page)):
        page.locator(".viewport").press("n")
        return choose(page.locator(".choices-now .primary"))
    if not touch:
        return page.mouse.click(*place)
    page.touchscreen.tap(*place)
    expect(page.locator(".choices-now .primary")).to_be_visible()
    return page.touchscreen.tap(*place)


def await_turn(page, seq):
    """False once the game is over."""
    page.wait_for_function(
        """(seq) => Number(document.body.dataset.seq) > seq
            && document.querySelector("#prompt:is([data-tone=turn], [data-tone=over])")""",
        arg=seq,
        polling=30,
    )
    return page.locator("#prompt[data-tone=turn]").count()


def seq_of(page):
    return int(page.locator("body").get_attribute("data-seq"))


@pytest.mark.parametrize("touch", [False, True], ids=["desktop", "phone"])
def test_a_whole_game_by_tapping_the_board(site, visitor, touch):
    page = visitor(
        site,
        PHONE if touch else DESKTOP,
        has_touch=touch,
        color_scheme="dark" if touch else "light",
        reduced_motion="reduce",
    )
    code, seq = seat(site, page), 0
    watcher = site.connect(code)
    while await_turn(page, seq):
        seq = seq_of(page)
        make_a_move(page, touch)
    view = watcher.until(lambda state: state["result"])["view"]
    expect(page.locator(".viewport [data-piece]")).to_have_count(len(view["park"]))
    expect(page.locator(".viewport .pawn")).to_have_count(len(view["pawns"]))
    for number, points in enumerate(view["points"]):
        expect(piece(page, f"seat-{number}")).to_contain_text(f"{points} pt")
    assert any(event["text"].startswith("Ann builds") for event in watcher.events)

    x, y, points, _, queue = max(view["worth"], key=lambda entry: len(entry[4]))
    page.locator(".viewport").scroll_into_view_if_needed()
    # Away from the buttons in the corner.
    for _ in range(2):
        press(page, "Zoom out")
    gate = piece(page, "entrance").locator(".grass").bounding_box()
    cell = gate["width"] / 2
    page.mouse.move(gate["x"] + (x + 0.5) * cell, gate["y"] + (y + 0.5) * cell)
    expect(page.locator(".caption")).to_contain_text(f"is worth {points}: ")
    expect(page.locator(".queue-cell")).to_have_count(len(queue) // 2)
    assert_usable(page)

    page.goto(f"/t/{code}/replay/")
    page.get_by_label("Show what is seen by").select_option(label="Everything")
    for key, dominoes in (("End", len(view["park"])), ("Home", 1)):
        expect(page.locator(".open-hand")).to_have_count(2)
        page.locator("#slider").press(key)
        expect(page.locator(".viewport [data-piece]")).to_have_count(dominoes)
    expect(page.locator(".open-hand button")).to_have_count(8)


def test_the_keyboard_builds_and_hears_why_not(site, visitor):
    page = visitor(site, reduced_motion="reduce")
    # A hand of five is all but sure to hold a domino that fits.
    seat(site, page, "theme-parque:before-playtest")
    page.locator(".hand .lit").first.press("Enter")
    expect(page.locator(".viewport")).to_be_focused()
    expect(page.locator(".ghost.fits")).to_be_visible()
    assert_usable(page)
    for _ in range(8):
        page.keyboard.press("ArrowDown")
    expect(page.locator(".caption")).to_have_text("A domino must touch the park along a side.")
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_contain_text("must touch the park")
    turns = set()
    for _ in range(4):
        page.keyboard.press("r")
        turns.add(page.locator(".hand [aria-pressed=true]").get_attribute("data-turn"))
    assert len(turns) == 4
    page.keyboard.press("n")
    page.keyboard.press("Enter")
    settle(page, 2)
    expect(page.locator(".viewport [data-piece]")).to_have_count(2)


def test_prompts_name_each_tap_and_the_park_says_why_not(site, visitor):
    page = visitor(site, PHONE, has_touch=True, reduced_motion="reduce")
    stage = Stage(site, page, "theme-parque")
    steps = steps_of([preset(game_named("theme-parque"))], 2, games=5)

    def show(step, status="playing"):
        stage.show(steps[step], steps[step].state.seat, status)

    def tap_the_grass(said):
        page.locator(".viewport").tap(position={"x": 20, "y": 20})
        expect(page.locator("#told")).to_have_text(said)

    show("Draw from the market")
    tap_the_grass("Not now. Take 2 dominoes from the market.")
    show("Place a domino", "paused")
    tap_the_grass(NO_MOVES)
    show("Place a domino")
    tap_the_grass("Not now. Pick a domino from your hand (2 to build).")
    page.locator(".hand .lit").first.tap()
    expect(prompt(page)).to_have_text("Tap a lit spot twice to build there, or tap “Turn”.")

    show("Claim or wait")
    expect(prompt(page)).to_have_text(
        "Tap a lit attraction or stall twice to claim it, or tap “No claim”."
    )
    tap_the_grass("Only an attraction or a stall can be claimed.")
    page.touchscreen.tap(*free_target(page))
    expect(prompt(page)).to_have_text("Tap it again to claim it, or tap “No claim”.")
    assert stage.sent == []
    page.touchscreen.tap(*free_target(page))
    expect(page.locator("#told")).to_have_text("Noted.")
    assert len(stage.sent) == 1


def test_a_spectator_pans_and_zooms(site, visitor):
    code = site.open_table("theme-parque")
    for name in ("Ann", "Ben"):
        site.join(code, name)
    page = visitor(site, has_touch=True, reduced_motion="reduce")
    page.goto(f"/t/{code}/")
    settle(page, 1)
    expect(prompt(page)).to_have_text(re.compile("Ann is building"))
    expect(page.locator(".hand")).to_be_hidden()
    gate = piece(page, "entrance").locator(".grass")
    fitted, (x, y) = gate.bounding_box(), middle(gate)

    def assert_view(right, down, factor):
        assert middle(gate) == pytest.approx((x + right, y + down), abs=1.5)
        assert gate.bounding_box()["width"] == pytest.approx(fitted["width"] * factor, rel=0.01)

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y + 30)
    page.mouse.up()
    assert_view(50, 30, 1)
    page.mouse.wheel(0, -120)
    expect(page.locator(".viewport > svg > g")).to_have_attribute("style", re.compile("scale.1.04"))
    assert_view(50, 30, 1.3)
    page.keyboard.press("0")
    page.keyboard.press("-")
    page.keyboard.press("Shift+ArrowLeft")
    assert_view(60, 0, 1 / 1.3)
    press(page, "Fit to view")
    assert_view(0, 0, 1)

    screen = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 40), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert_view(0, 0, 2)
