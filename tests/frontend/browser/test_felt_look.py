"""Measures the felt on small screens: what is readable, what is in sight, and what is empty."""

import io
import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.frontend.browser.felts import (
    HELD,
    OWN_ROW,
    RIVAL_ROW,
    first_to_move,
    made,
    name_of,
    painted,
    phone,
)
from tests.frontend.browser.fingers import drag, hold
from tests.frontend.browser.pages import PHONE, assert_usable, press, sign_in

pytestmark = pytest.mark.slow

SHORT, SIDEWAYS = {"width": 375, "height": 553}, {"width": 667, "height": 375}
MAGENTA = (255, 0, 255)
SCREENS = [PHONE, SHORT, SIDEWAYS]

# Lists what is wrong with the names, numbers and tokens of some cards.
_UNREADABLE = """(cards) => cards.flatMap((card) => {
    const frame = card.getBoundingClientRect();
    const texts = [...card.querySelectorAll(".felt-plate, .felt-figure, .felt-token")];
    const faults = card.querySelectorAll(".felt-plate, .felt-figure").length < 4 ? ["missing"] : [];
    for (const text of texts) {
        const fault = (what) => faults.push(`${text.textContent}: ${what}`);
        const range = document.createRange();
        range.selectNodeContents(text);
        const box = range.getBoundingClientRect();
        if (!box.height || parseFloat(getComputedStyle(text).fontSize) < 10) fault("small");
        if (box.left < frame.left - 1 || box.right > frame.right + 1) fault("cut at the side");
        const [x, width] = [box.left + box.width / 2, innerWidth];
        for (const y of [box.top + 3, box.bottom - 3]) {
            if (x > width || !card.contains(document.elementFromPoint(x, y))) fault("out of sight");
        }
        if (!text.matches(".felt-plate")) continue;
        for (const word of text.textContent.matchAll(/[\\p{sc=Latin}\\p{sc=Cyrillic}]+/gu)) {
            range.setStart(text.firstChild, word.index);
            range.setEnd(text.firstChild, word.index + word[0].length);
            if (range.getClientRects().length > 1) fault("a word is broken");
        }
    }
    return faults;
})"""

# The highest band across the felt in which nothing lies, as a share of the window.
_EMPTY_BAND = """() => {
    const boxes = [...document.querySelectorAll(".felt :is(.felt-zone, .felt-head, .felt-bar)")]
        .map((each) => each.getBoundingClientRect()).sort((a, b) => a.top - b.top);
    let [reached, band] = [document.querySelector(".felt").getBoundingClientRect().top, 0];
    for (const { top, bottom } of boxes) {
        band = Math.max(band, top - reached);
        reached = Math.max(reached, bottom);
    }
    return band / innerHeight;
}"""


def unreadable(page, selector):
    assert page.locator(selector).count()
    return page.locator(selector).evaluate_all(_UNREADABLE)


def on_each(page, screens):
    for screen in screens:
        page.set_viewport_size(screen)
        painted(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
        yield screen


@pytest.mark.parametrize(
    ("variant", "players", "held"),
    [("standard", 2, 10), ("two-hands", 2, 11), ("laid-out", 2, 5), ("small", 3, 3)],
)
def test_every_card_can_be_read_without_scrolling(felt_site, visitor, variant, players, held):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, f"skirmish:{variant}", players)
    expect(page.locator(HELD)).to_have_count(held)
    assert_usable(page)
    for screen in on_each(page, SCREENS):
        assert unreadable(page, ".felt-card") == [], screen
        expect(page.get_by_role("button", name="Spy")).to_be_in_viewport(ratio=1)
        assert page.evaluate(_EMPTY_BAND) < 0.12, screen


def test_with_eight_players_the_hand_stays_and_the_targets_come_into_sight(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "skirmish", 8)
    for screen in on_each(page, SCREENS):
        assert unreadable(page, HELD) == [], screen
    page.set_viewport_size(PHONE)
    painted(page)
    assert_usable(page)
    rivals, last = page.locator(".felt-others"), page.locator(f"{RIVAL_ROW} .felt-card").last
    expect(last).not_to_be_in_viewport()
    page.locator(f"{OWN_ROW} .felt-card").first.tap()
    expect(page.locator(".felt-others [data-lit]").first).to_be_in_viewport()
    box = rivals.bounding_box()
    drag(page, (180, box["y"] + box["height"] - 20), (180, box["y"] + 10))
    page.wait_for_function("(pane) => pane.scrollTop > 50", arg=rivals.element_handle(), polling=30)


def test_an_empty_zone_is_small_and_still_a_target(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "skirmish")
    empty = page.locator(".felt-zone[data-empty]")
    expect(empty).to_have_count(2)
    for box in (each.bounding_box() for each in empty.all()):
        assert 24 <= box["height"] < 0.08 * PHONE["height"]
        assert box["width"] >= 44
    made(page, lambda: drag(page, page.locator(HELD).first, empty.first))
    expect(empty).to_have_count(1)


def test_one_touch_enlarges_any_card_and_makes_no_move(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "skirmish")
    buried = name_of(page.locator(HELD).first)
    made(
        page, lambda: drag(page, page.locator(HELD).first, page.locator(".felt-middle .felt-stack"))
    )
    # With one card chosen, a tap on a rival's would strike it.
    page.locator(f"{OWN_ROW} .felt-card").first.tap()
    seq = page.locator("body").get_attribute("data-seq")
    cards = [page.locator(each).last for each in (HELD, f"{RIVAL_ROW} .felt-card")]
    for screen in on_each(page, SCREENS):
        named = [(card, name_of(card)) for card in cards]
        for card, name in [*named, (page.locator(".felt-middle .felt-stack"), buried)]:
            large = hold(page, card).get_by_role("img", name=name)
            expect(large).to_be_in_viewport(ratio=1)
            assert large.bounding_box()["height"] > 0.55 * screen["height"]
            large.tap()
            expect(large).to_be_hidden()
    expect(page.get_by_role("button", name="Cancel", exact=True)).to_be_visible()
    assert page.locator("body").get_attribute("data-seq") == seq


def test_a_mouse_and_a_key_enlarge_a_card(felt_site, visitor):
    page = visitor(felt_site, reduced_motion="reduce", color_scheme="dark")
    first_to_move(page, felt_site, "skirmish", 4)
    assert unreadable(page, ".felt-card") == []
    card = page.locator(HELD).last
    card.hover()
    expect(page.locator(".felt-preview .card")).to_be_in_viewport(ratio=1)
    card.press("z")
    expect(page.locator(".felt-closer").get_by_role("img", name=name_of(card))).to_be_visible()
    assert_usable(page)
    page.keyboard.press("Escape")
    expect(card).to_be_focused()


def test_a_board_gets_the_room_and_a_tile_on_it_can_be_enlarged(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "meadow", 4)
    for screen in on_each(page, SCREENS):
        box = page.locator(".felt-board").bounding_box()
        assert box["width"] * box["height"] > 0.28 * screen["width"] * screen["height"], screen
        expect(page.locator(HELD).last).to_be_in_viewport(ratio=1)
    expect(hold(page, page.locator(".surface-piece").first).locator(".card")).to_be_visible()
    press(page, "Close")

    first_to_move(page, felt_site, "allotments", 4)
    for screen in on_each(page, SCREENS):
        own, *rivals = page.locator(".felt-board").all()[::-1]
        for board in (own, *rivals):
            expect(board).to_be_in_viewport(ratio=0.99)
        assert own.bounding_box()["height"] > max(
            0.3 * screen["height"], rivals[0].bounding_box()["height"]
        )


def test_the_designers_lines_face_each_other(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "skirmish:laid-out")
    zones = [".felt-others .felt-stack", RIVAL_ROW, ".felt-middle .felt-is-row", OWN_ROW]
    zones += [".felt-mine .felt-stack", ".felt-hands"]
    tops = [page.locator(zone).bounding_box()["y"] for zone in zones]
    assert tops == sorted(tops)
    # Without a layout, a counter comes before a pile.
    deck, life = (
        page.locator(f".felt-mine .felt-{each}").bounding_box() for each in ("stack", "counter")
    )
    assert deck["x"] < life["x"]


def test_uploaded_art_shows_between_a_small_cards_numbers_and_its_name(felt_site, visitor):
    picture = io.BytesIO()
    Image.new("RGB", (400, 300), MAGENTA).save(picture, "PNG")
    art = felt_site.api.post("/art", files={"file": ("art.png", picture.getvalue())}).json()["art"]
    row = {"name": "Φοίνικας", "art": art, "copies": 20, "cost": 100, "power": -1, "health": 3}
    # A new list would take a template, whose words stand beside the card and not on it.
    changes = {"sheets": {"cards": [row]}, "templates": '[fronts.Card]\nlook = "plain"'}
    variant = felt_site.post("/variants", base="skirmish:small", name="Art", **changes)
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, variant["id"])
    card = page.locator(HELD).first
    expect(card.locator(".card img")).to_be_visible()
    assert unreadable(page, ".felt-card") == []
    shown = Image.open(io.BytesIO(card.screenshot())).convert("RGB")
    near = (count for count, color in shown.getcolors(10**6) if math.dist(color, MAGENTA) < 20)
    assert sum(near) > 0.1 * shown.width * shown.height


def test_a_replay_shows_every_hand_readably(felt_site, visitor):
    page = sign_in(phone(visitor, felt_site), felt_site)
    code = first_to_move(phone(visitor, felt_site), felt_site, "skirmish:small")
    felt_site.host(code, "end")
    page.goto(f"/t/{code}/replay/?seat=all")
    expect(page.locator(".felt-is-hand .felt-card")).to_have_count(6)
    painted(page)
    assert unreadable(page, ".felt-card") == []
