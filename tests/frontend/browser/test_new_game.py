"""A designer on a phone begins one game from a starter, and another from a Free Table variant."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, assert_usable, press, shelf, sign_in
from tests.frontend.browser.test_workshop import cell, expect_verdict, tab


@pytest.mark.slow
def test_a_new_game_begins_from_a_starter_or_a_free_table_variant(site, visitor):
    page = sign_in(visitor(site, PHONE), site)
    cards = [{"name": "Imp", "copies": 30, "icon": "👿"}]
    settings = {"pawns": "King"}
    made = site.post(
        "/variants", name="Imps", base="free-table", sheets={"cards": cards}, settings=settings
    )
    address = f"/variants/{made['variant_id']}"
    site.api.patch(address, json={"co_designers": ["designer"]}).raise_for_status()
    page.on("dialog", lambda dialog: dialog.accept())

    page.get_by_role("navigation", name="Site").get_by_role("link", name="New game").click()
    expect(shelf(page, "Tic-tac-toe").locator("img")).to_have_count(3)
    assert_usable(page)
    page.get_by_role("link", name="Start from Tic-tac-toe").click()
    expect_verdict(page)
    expect(page.locator("#pane-rules")).to_contain_text("Take turns to mark a cell")

    page.get_by_role("link", name="Choose another").click()
    page.get_by_role("link", name="Write its rules: Imps").click()
    expect_verdict(page)
    expect(page.locator("#converted")).to_contain_text('"King" is a counter now')
    assert_usable(page)
    tab(page, "Try it")
    expect(page.locator("#board [data-piece]").first).to_be_visible()
    tab(page, "Cards")
    cell(page, "name", 2).fill("Goblin")
    expect_verdict(page)
    page.reload()
    expect_verdict(page)
    tab(page, "Changes")
    expect(page.locator("#pane-changes")).to_contain_text("Goblin")
    press(page, "Save version 1")
    expect(page.get_by_text("Version 1 is saved.")).to_be_visible()
    expect(page.locator(".kicker")).to_contain_text("Workshop")
    expect(page.get_by_role("img", name="Goblin")).to_be_visible()
    assert site.api.get(f"{address}/versions").json()["count"] == 1
