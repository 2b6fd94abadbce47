"""A designer sees the table of a form that is not saved yet, and lays it out there."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser import fingers
from tests.frontend.browser.pages import DESKTOP, PHONE, assert_usable, press, shelf, sign_in
from tests.frontend.browser.test_desk import upload
from tests.frontend.browser.test_editor import SAVE, open_form, saved
from tests.pictures import picture

MIDDLE, SIDE = "Layout of the middle", "Layout of a player's side"


def handle(page, name):
    return page.get_by_role("group", name="Parts of the table").get_by_role("button", name=name)


def show_table(page):
    expect(page.locator(".stage-frame:not([aria-busy]) .felt")).to_be_attached()
    page.locator(".arrows").evaluate("(tools) => tools.scrollIntoView()")


def test_parts_are_arranged_by_mouse_and_keys_and_follow_a_renaming(site, visitor):
    page = sign_in(visitor(site, DESKTOP), site)
    layout = {"layout": "Market, Weather\nDiscard, Table, d6"}
    variant = open_form(page, site, "free-table", settings=layout)
    show_table(page)
    page.mouse.move(*fingers.middle(handle(page, "Discard")))
    page.mouse.down()
    market = handle(page, "Market").bounding_box()
    page.mouse.move(market["x"] + 2, market["y"] + market["height"] / 2, steps=4)
    page.mouse.up()
    expect(page.get_by_label(MIDDLE)).to_have_value("Discard, Market, Weather\nTable, d6")
    first_line = page.locator(".felt-middle .felt-designed").first
    expect(first_line.locator(".felt-name")).to_have_text(["Discard", "Market", "Weather"])

    handle(page, "d6").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.get_by_label(MIDDLE)).to_have_value("Discard, Market, d6, Weather\nTable")
    expect(page.locator(".arrows")).to_contain_text("d6: line 1 of 2 in the middle, place 3 of 4.")

    page.get_by_label("Face up piles", exact=True).fill("Bin")
    expect(page.get_by_label(MIDDLE)).to_have_value("Bin, Market, d6, Weather\nTable")
    page.get_by_label("Dice").fill("")
    expect(page.locator("#table")).to_contain_text('names "d6", which is not there')
    press(page, SAVE)
    settings = saved(page, site, variant)["data"]["settings"]
    assert settings["layout"] == "Bin, Market, d6, Weather\nTable"


@pytest.mark.slow
def test_a_newcomer_on_a_phone_starts_from_the_duel_and_adds_a_board(site, visitor):
    page = sign_in(visitor(site, PHONE), site)
    shelf(page, "Free Table").get_by_role("link", name="Make a variant").click()
    page.get_by_role("link", name="Duel").click()
    expect(page.get_by_label("A different deck for each player")).to_have_value("Tide, Ember")
    page.get_by_label("Name", exact=True).fill("Siege")
    show_table(page)
    handle(page, "Field").evaluate("(part) => part.scrollIntoView({block: 'center'})")
    field = handle(page, "Field").bounding_box()
    beside = field["x"] + field["width"] - 2, field["y"] + field["height"] / 2
    fingers.drag(page, handle(page, "Tide").locator(".grip"), beside)
    expect(page.get_by_label(SIDE)).to_have_value("Field, Tide\nDiscard, Life, Energy")
    press(page, "Move left")
    expect(page.get_by_label(SIDE)).to_have_value("Tide, Field\nDiscard, Life, Energy")

    upload = {"name": "old_town.png", "mimeType": "image/png", "buffer": picture(size=(2400, 1200))}
    page.get_by_label("Pictures for boards").set_input_files(upload)
    expect(page.get_by_text("old_town.png: on Old town.")).to_be_visible()
    board = page.locator(".felt-board img")
    expect(board).to_have_js_property("naturalWidth", 3000)
    expect(board).to_have_js_property("naturalHeight", 1500)
    show_table(page)
    assert_usable(page)
    page.get_by_label("Screen").select_option("Wide screen")
    assert_usable(page)
    press(page, "Save version 1")
    expect(page.get_by_role("heading", name="Siege")).to_be_visible()


@pytest.mark.slow
def test_the_table_is_shown_for_each_number_of_players_that_can_play(site, visitor):
    page = sign_in(visitor(site, DESKTOP), site)
    open_form(page, site, "free-table:race")
    show_table(page)
    seats = page.get_by_label("Seats shown")
    expect(seats.locator("option")).to_have_text(list("23456"))
    seats.select_option("6")
    page.get_by_label("Screen").select_option("Wide screen")
    expect(page.locator(".felt-seat")).to_have_count(6)
    expect(page.locator(".felt-board img")).to_be_attached()
    page.get_by_label("Players", exact=True).fill("9")
    expect(page.locator("#table")).to_contain_text("Mend the form's problems")
    page.get_by_label("Players", exact=True).fill("3")
    expect(page.locator(".felt-seat")).to_have_count(3)
    press(page, "Clear the layout")
    expect(page.get_by_label(MIDDLE)).to_have_value("")
    expect(page.locator(".felt-middle .felt-designed")).to_have_count(0)


@pytest.mark.slow
def test_a_designers_own_cards_replace_the_duels_and_are_painted_before_saving(site, visitor):
    page = sign_in(visitor(site, DESKTOP), site)
    variant = open_form(page, site, "free-table:duel")
    page.get_by_label("Layout of a player's side").fill("Tide, Field")
    upload(page, "Upload cards", "mine.csv", b"Name;Qty;Mana\r\nMoth;22;1\r\n")
    expect(page.get_by_text("The same deck for each player: Deck;")).to_be_visible()
    press(page, "Use these rows")
    expect(page.locator(".stage [data-card][aria-label^=Moth] img").first).to_be_attached()
    press(page, SAVE)
    settings = saved(page, site, variant)["data"]["settings"]
    assert (settings["own_decks"], settings["player_layout"]) == ("Deck", "Deck, Field")
