"""Python games on the felt: moves by tap, drag and key, and what they leave to be seen."""

import re

import pytest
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
from tests.frontend.browser.fingers import drag, finger, hold, middle, spread
from tests.frontend.browser.pages import assert_usable, piece, press, prompt, sit


def tray(page):
    return page.locator(".felt-tray button")


def laid(page, spot):
    return page.locator(f'.surface-piece[data-spot="{spot}"]:not([data-small])')


def test_both_players_see_tokens_a_sideways_card_and_an_attached_one(felt_site, visitor):
    code = felt_site.open_table("skirmish:small")
    ann, ben = (sit(phone(visitor, felt_site), code, name) for name in ("Ann", "Ben"))
    own, rival = (ann.locator(f"{row} .felt-card") for row in (OWN_ROW, RIVAL_ROW))
    expect(own.first).to_have_attribute("data-lit", "")
    painted(ann)
    made(ann, lambda: drag(ann, own.first, rival.last))
    ann.locator(HELD).first.tap()
    made(ann, own.last.tap)

    for page, struck, striking in ((ann, RIVAL_ROW, OWN_ROW), (ben, OWN_ROW, RIVAL_ROW)):
        tokens = page.locator(f"{struck} .felt-card").last.locator(".felt-token")
        expect(tokens).to_have_text(["2 Damage", "1 Poison"])
        expect(tokens.last).to_be_in_viewport(ratio=1)
        sideways = page.locator(f"{striking} .felt-card").first
        expect(sideways).to_have_accessible_name(re.compile("sideways"))
        expect(sideways.locator(".felt-piece")).to_have_css("rotate", "90deg")
        expect(page.locator(f"{striking} .felt-group .felt-card")).to_have_count(2)
    expect(hold(ann, rival.last)).to_contain_text("2 Damage")


@pytest.mark.slow
def test_a_hex_is_turned_and_moved_before_it_is_laid_and_the_board_grows(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "meadow")
    ghost, lit = page.locator(".surface-ghost"), page.locator(".surface-cell[data-lit]")
    tile = name_of(page.locator(HELD).first)
    page.locator(HELD).first.tap()
    expect(prompt(page)).to_have_text("Now tap where it goes.")
    expect(lit).to_have_count(6)
    piece(page, "spot-0--1-0").tap()
    press(page, "Turn")
    # Only every second turn is legal.
    expect(ghost).to_have_attribute("data-turn", "2")
    piece(page, "spot-0-1-0").tap()
    assert middle(ghost) == pytest.approx(middle(piece(page, "spot-0-1-0")), abs=1)
    piece(page, "spot-0-1-0").tap()
    expect(ghost).to_have_attribute("data-turn", "4")
    expect(laid(page, "1-0")).to_have_count(0)
    assert_usable(page)
    made(page, lambda: press(page, "Confirm"))
    expect(laid(page, "1-0")).to_have_attribute("data-turn", "4")
    expect(laid(page, "1-0")).to_have_accessible_name(re.compile(tile))
    expect(ghost).to_be_hidden()

    drag(page, page.locator(HELD).first, piece(page, "spot-0-2-0"))
    expect(lit).to_have_count(8)
    made(page, lambda: press(page, "Confirm"))
    sheep = page.get_by_role("button", name="Sheep, of Ann", exact=True)
    made(page, lambda: drag(page, sheep, laid(page, "2-0")))
    expect(sheep).to_have_attribute("data-spot", "2-0")
    expect(laid(page, "2-0").locator(".felt-token")).to_have_text("1 Wool")


@pytest.mark.slow
def test_fingers_zoom_and_pan_a_board_and_taps_still_find_their_cell(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "meadow")
    tile, seq = laid(page, "0-0"), page.locator("body").get_attribute("data-seq")
    fitted = tile.bounding_box()
    spread(page, tile, 20, 30)
    painted(page)
    assert tile.bounding_box()["width"] == pytest.approx(1.5 * fitted["width"], rel=0.05)
    x, y = middle(tile)
    drag(page, tile, (x - 80, y))
    painted(page)
    assert middle(tile) == pytest.approx((x - 80, y), abs=2)
    assert page.locator("body").get_attribute("data-seq") == seq

    page.locator(HELD).first.tap()
    cell = piece(page, "spot-0-1-0")
    cell.tap()
    assert middle(page.locator(".surface-ghost")) == pytest.approx(middle(cell), abs=1)
    press(page, "Fit to view")
    assert tile.bounding_box()["width"] == pytest.approx(fitted["width"], rel=0.05)


@pytest.mark.slow
def test_the_only_domino_is_laid_on_ones_own_board_by_keyboard(felt_site, visitor):
    page = visitor(felt_site, reduced_motion="reduce")
    first_to_move(page, felt_site, "allotments", 3)
    expect(page.locator(".felt-others [data-lit]")).to_have_count(0)
    page.locator('.felt-mine .surface-cell[tabindex="0"]').focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    # In the bottom right corner, it can point only west or north.
    ghost = page.locator(".felt-mine .surface-ghost")
    expect(ghost).to_have_attribute("data-turn", "2")
    page.keyboard.press("Escape")
    expect(ghost).to_be_hidden()
    for key in ("Enter", "r"):
        page.keyboard.press(key)
    made(page, lambda: page.get_by_role("button", name="Confirm").press("Enter"))
    expect(laid(page, "3-3")).to_have_attribute("data-turn", "3")


@pytest.mark.slow
def test_a_mouse_drags_and_a_drag_that_goes_astray_makes_no_move(felt_site, visitor):
    page = visitor(felt_site)
    first_to_move(page, felt_site, "skirmish:small")
    held, graves = page.locator(HELD), page.get_by_role("button", name="Graves")

    def carry(source, target):
        page.mouse.move(*middle(source))
        page.mouse.down()
        page.mouse.move(*middle(target), steps=4)

    carry(held.first, graves)
    expect(graves).to_have_attribute("data-over", "")
    page.keyboard.press("Escape")
    page.mouse.up()
    carry(held.first, held.last)
    page.mouse.up()
    expect(tray(page)).to_have_text(["Spy"])
    carry(held.first, page.locator(RIVAL_ROW))
    page.mouse.up()
    expect(page.locator("#told")).to_contain_text("It cannot go there.")
    press(page, "Cancel")
    expect(held).to_have_count(3)

    name = name_of(held.last)
    carry(held.last, graves)
    made(page, page.mouse.up)
    expect(graves).to_have_accessible_name(f"Graves, 1 card, with {name} on top")
    carry(page.locator(".felt-mine .felt-stack"), held.first)
    made(page, page.mouse.up)
    expect(held).to_have_count(3)


@pytest.mark.slow
def test_known_cards_are_shown_only_to_the_one_who_saw_them(felt_site, visitor):
    ann, watcher = phone(visitor, felt_site), phone(visitor, felt_site)
    code = first_to_move(ann, felt_site, "skirmish:small")
    made(ann, lambda: press(ann, "Spy"))
    known = ann.locator(".felt-known")
    expect(known.locator(".felt-name")).to_have_text(["Top", "2nd"])
    expect(ann.locator(".felt-others .felt-is-hand .felt-card")).to_have_count(2)
    expect(ann.locator(".felt-others .felt-fan > *")).to_have_count(1)
    second = known.last.locator(".felt-plate").text_content()
    known.first.tap()
    expect(ann.locator(".felt-closer figcaption")).to_have_text(["Top", "2nd"])
    press(ann, "Close")
    made(ann, ann.locator(".felt-mine .felt-stack").tap)
    expect(known).to_have_accessible_name(re.compile(f"Top of Deck: {second}"))

    watcher.goto(f"/t/{code}/")
    expect(watcher.locator(".felt-is-row .felt-card")).to_have_count(4)
    expect(watcher.locator(".felt-known, .felt-is-hand .felt-card")).to_have_count(0)


@pytest.mark.slow
def test_a_card_is_stolen_by_one_tap_on_a_rivals_hand(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "skirmish:small")
    expect(tray(page)).to_have_text(["Spy"])
    made(page, page.locator(".felt-others .felt-is-hand.felt-lit").tap)
    expect(page.locator(HELD)).to_have_count(4)


@pytest.mark.slow
def test_a_finger_scrolls_a_long_hand_and_drags_out_of_it(felt_site, visitor):
    page = phone(visitor, felt_site)
    first_to_move(page, felt_site, "skirmish:hoard")
    hand, held = page.locator(".felt-hands .felt-cards"), page.locator(HELD)
    x, y = middle(held.nth(6))
    drag(page, (x, y), (x - 150, y))
    page.wait_for_function("(hand) => hand.scrollLeft > 50", arg=hand.element_handle(), polling=30)
    expect(page.locator(".felt-carried")).to_have_count(0)
    expect(held).to_have_count(40)

    graves = page.get_by_role("button", name="Graves")

    def upwards():
        with finger(page, (x, y)) as slide:
            slide((x, y - 60))
            slide(graves)

    made(page, upwards)
    expect(held).to_have_count(39)

    def after_a_rest():
        with finger(page, (x, y)) as slide:
            page.locator(".felt-closer").wait_for()
            slide((x - 80, y))
            slide(graves)

    made(page, after_a_rest)
    expect(held).to_have_count(38)
    expect(page.locator(".felt-closer")).to_be_hidden()
