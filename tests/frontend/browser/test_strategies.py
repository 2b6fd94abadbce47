"""A designer writes a strategy on a phone, and holds a tournament."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, assert_usable, press, sign_in

pytestmark = pytest.mark.slow


def test_from_an_empty_list_to_a_tournament(site, visitor):
    page = sign_in(visitor(site, PHONE), site)
    page.goto(site.preset("workshop", "deck-builder")["page"])
    page.get_by_role("link", name="Strategies").click()
    assert_usable(page)
    page.get_by_role("link", name="Write a strategy").click()
    expect(page.locator("#moves option[value='Buy {highest cost}']")).to_be_attached()
    expect(page.locator("#subjects option[value='my miles']")).to_be_attached()
    page.get_by_label("Name").fill("Camel rush")
    page.get_by_label("Move of line 1").fill("Play {any}")
    press(page, "Add a preference")
    page.keyboard.type("Buy {highest cots}")
    for keys in ("Tab", "Enter"):
        page.keyboard.press(keys)
    page.keyboard.type("my mile")
    for keys in ("Tab", "Tab", "3", "0"):
        page.keyboard.press(keys)
    page.get_by_label("Move line 2 up").press("Enter")
    expect(page.get_by_label("Move line 1 up")).to_be_focused()

    press(page, "Save")
    expect(page.locator("#told-1")).to_contain_text('Did you mean "cost"?')
    assert_usable(page)
    page.get_by_label("Move of line 1").fill("Buy {highest cost}")
    press(page, "Save")
    expect(page.locator("#told-1")).to_contain_text('Did you mean "my miles"?')
    press(page, "Edit as text")
    text = page.get_by_label("Preferences, one a line")
    rest = "\nPlay {any}\notherwise random\nformat 1\n"
    expect(text).to_have_value("Buy {highest cost} if my mile < 30" + rest)
    text.fill("Buy {highest cost} if my miles < 30" + rest)
    press(page, "Edit as rows")
    expect(page.get_by_label("Subject of condition 1 of line 1")).to_have_value("my miles")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Every line was used")
    page.reload()
    expect(page.get_by_label("Amount of condition 1 of line 1")).to_have_value("30")

    page.get_by_role("link", name="Hold a tournament").click()
    entrants = page.get_by_label("Strategies and bots")
    expect(entrants).to_have_value("strategy:camel-rush, greedy, learned")
    entrants.fill("strategy:camel-rush, random")
    page.get_by_label("Games").fill("180")
    press(page, "Start")
    expect(page.locator(".headline")).to_contain_text("The strongest is camel-rush")
    expect(page.locator("#play")).to_contain_text("“Buy …”")
    assert_usable(page)
    page.get_by_role("link", name="A typical game").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("camel-rush against random")
