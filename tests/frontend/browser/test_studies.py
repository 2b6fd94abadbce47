"""A designer asks the bots, on the site and in the admin."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.designers import create_the_first_designer
from tests.frontend.browser.pages import PHONE, assert_usable, press, prompt

pytestmark = pytest.mark.slow


def ask(page, form, study, **fields):
    page.goto(form)
    page.get_by_role("navigation", name="Questions").get_by_role("link", name=study).first.click()
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    press(page, "Start")
    expect(page.locator(".headline")).to_be_visible()
    assert_usable(page)


def act_in_the_admin(page, action, answer):
    page.locator("input.action-select").first.check()
    page.locator("select[name=action]").select_option(label=f"{action} the selected jobs")
    press(page, "Go")
    expect(page.get_by_text(answer)).to_be_visible()


def test_from_a_question_to_a_new_version(new_site, visitor):
    site = new_site("--workers", "1", warm=True)
    page = visitor(site)
    create_the_first_designer(page, site)
    page.goto("/admin/simulations/job/add/")
    page.get_by_label("Variant").select_option(label="Shape Duel: no-dice")
    page.get_by_label("Games").fill("90000000")
    press(page, "Queue the simulation")
    page.get_by_role("link", name="Follow").click()
    expect(page.locator("#job")).to_contain_text(re.compile(r"about \d+ \w+ left"))
    page.goto("/admin/simulations/job/")
    act_in_the_admin(page, "Cancel", "Cancelled 1 job.")
    expect(page.locator(".job-progress")).to_contain_text("Cancelled")
    act_in_the_admin(page, "Retry", "Queued 1 failed or cancelled job again.")
    expect(page.locator(".job-progress")).to_contain_text("Running")
    page.get_by_role("link", name="Follow").click()
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()

    page.get_by_role("link", name="Shape Duel: no-dice").click()
    form = page.get_by_role("link", name="Simulate", exact=True).get_attribute("href")
    ask(page, form, "Report", games="500")
    endless = page.get_by_role("listitem").filter(has_text="had not ended")
    endless.get_by_role("link", name="Watch game").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Shape Duel: no-dice: game")
    expect(page.get_by_text("had not ended after")).to_be_visible()
    expect(prompt(page)).to_contain_text("Turn 1:")
    page.get_by_label("Move", exact=True).fill("1000")
    expect(prompt(page)).to_contain_text(re.compile("1,?000 turns"))

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    ask(page, form, "All against all", fights="10")
    ask(page, form, "Sweep", vary="stack_size=1..3\nties", targets="first_knockout=1", games="50")
    press(page, "Save as a new version")
    expect(page.get_by_text("Version 1 is saved.")).to_be_visible()
    expect(page.locator(".lead")).to_contain_text("stack_size 1")
