"""From a card that is too strong to a version in which it is not, by clicks alone."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.designers import sign_in, store
from tests.frontend.browser.pages import PHONE, assert_usable, press
from tests.simulations.studies.bazaar import bazaar

# Workers train several bots meanwhile.
A_STUDY = {"timeout": 120_000}


@pytest.mark.slow
def test_balance_sweep_save_and_compare(site, visitor):
    page = visitor(site, PHONE, color_scheme="dark")
    _, url = store(site, bazaar())
    sign_in(page, url)
    page.get_by_role("link", name="Check the balance").click()
    page.get_by_label("Games").fill("200")
    press(page, "Start")
    headline = page.locator(".headline").first
    expect(headline).to_have_text("Too strong for its price: Dragon.", **A_STUDY)
    expect(page.get_by_alt_text("The card Dragon")).to_be_visible()
    assert_usable(page)

    press(page, "Sweep its cost: Dragon")
    expect(headline).to_contain_text("Dragon becomes ordinary at cost", **A_STUDY)
    assert_usable(page)
    press(page, "Save as a new version")
    expect(page.get_by_text("Version 2 is saved.")).to_be_visible()

    press(page, "Run a quick simulation")
    expect(headline).to_contain_text("Dragon (cost 2 → ", **A_STUDY)
    expect(page.locator(".report h2").first).to_have_text("The card that changed")
    assert_usable(page)
