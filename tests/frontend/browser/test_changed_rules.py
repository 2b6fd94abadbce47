"""A designer changes a rule, saves version 2, and reads the lines beside what they did."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, assert_usable, press
from tests.frontend.browser.test_editor import SAVE
from tests.frontend.browser.test_workshop import expect_verdict, open_workshop, write
from tests.rules.drafts.texts import RULES

pytestmark = pytest.mark.slow


def test_the_changed_lines_stand_beside_what_they_did(site, visitor):
    open_workshop(page := visitor(site), site)
    write(page, RULES.replace("setting(6,", "setting(12,") + 'idle = metric("Idle turns")')
    expect_verdict(page)
    press(page, SAVE)
    press(page, "Run a quick simulation")
    outcome, lines = page.locator(".outcome"), page.locator(".text-change")
    expect(outcome.get_by_role("row", name="Turns, on average")).to_contain_text("higher")
    expect(outcome.get_by_role("row", name="Idle turns")).to_contain_text("not measured")
    expect(lines.locator(".added").first).to_contain_text("setting(12,")
    left, right = lines.bounding_box(), outcome.bounding_box()
    assert left["x"] + left["width"] < right["x"]
    assert abs(left["y"] - right["y"]) < 50
    assert_usable(page)
    page.set_viewport_size(PHONE)
    assert_usable(page)
