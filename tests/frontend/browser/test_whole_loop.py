"""From a new site to a report, as a designer and a guest on a phone would go."""

import re

from playwright.sync_api import expect

from tests.frontend.browser.designers import create_the_first_designer
from tests.frontend.browser.first_visit import follow_the_first_steps, play_as_a_visitor
from tests.frontend.browser.pages import (
    PHONE,
    assert_level_with,
    assert_usable,
    click_to_the_end,
    log_lines,
    piece,
    press,
    prompt,
    ready,
    settle,
    shelf,
    sit,
)
from tests.sites import ROOT

BOXER = "Boxer,4,0.66,28,3,attack"


def upload(page, boxer):
    rows = (ROOT / "rules/games/shape_duel/characters.csv").read_text()
    assert BOXER in rows
    file = {
        "name": "mine.csv",
        "mimeType": "text/csv",
        "buffer": rows.replace(BOXER, boxer).encode(),
    }
    ready(page.get_by_label("Upload characters")).set_input_files(file)


def make_a_variant(page):
    shelf(page, "Shape Duel").get_by_role("link", name="Make a variant").click()
    page.get_by_label("Name", exact=True).fill("Short stacks")
    page.get_by_label("Stack size").fill("2")
    page.get_by_label("Turn limit").fill("40")
    upload(page, "Boxer,four,0.66,28,3,attack")
    expect(page.get_by_text(re.compile(r"Row 3.*edges.*four"))).to_be_visible()
    press(page, "Save version 1")
    expect(page.locator("#verdict")).to_contain_text("Not saved yet.")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Short stacks")
    expect(page.get_by_label("Stack size")).to_have_value("2")
    assert_usable(page)

    upload(page, "Boxer,9,0.66,28,3,attack")
    press(page, "Use these rows")
    press(page, "Save version 1")
    expect(page.get_by_text("Version 1 is saved.")).to_be_visible()
    expect(page.locator("#cards img")).to_have_count(28)
    expect(page.locator("#cards img[alt=Boxer]")).to_have_js_property("naturalWidth", 375)


def open_a_table(page, guest):
    page.get_by_label("Bots among them").select_option("2")
    page.get_by_text("Questions, timer and more").click()
    page.get_by_label("The bots' pace").select_option(label="No pause")
    page.get_by_label("I play too").uncheck()
    press(page, "Open a table")
    link = page.get_by_label("Invite players").input_value()
    press(page, "Copy")
    expect(page.locator("[data-copies=link]")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link

    code = link.split("/")[-2]
    sit(page, code, "Ann")
    expect(prompt(page)).to_have_text("Waiting for 1 more player.")
    sit(guest, code, "Ben")
    return code


def play_through_a_restart(site, code, ann, ben):
    piece(ann, "stack-2").click()
    settle(ben, 2, skipping=True)
    expect(prompt(ben)).to_contain_text("Your turn")
    before = log_lines(ben)
    assert "Ann's" in before[1]
    ben.reload()
    settle(ben, 2)
    assert log_lines(ben) == before

    site.stop()
    for page in (ann, ben):
        expect(prompt(page)).to_contain_text("Offline")
    site.start()
    watcher = site.connect(code)
    for page in (ann, ben):
        assert_level_with(page, watcher)

    click_to_the_end([ann, ben], "[data-role=target]")
    result = watcher.until(lambda state: state["result"])["result"]
    for page in (ann, ben):
        assert_level_with(page, watcher)
        expect(prompt(page)).to_contain_text(f"after {result['turns']} turns")
    return result


def give_feedback(page, fun, change):
    page.get_by_role("group", name="How much fun").get_by_label(fun).check()
    page.get_by_label("One thing to change").fill(change)
    press(page, "Send feedback")
    expect(page.get_by_text("The designer has your feedback.")).to_be_visible()


def read_the_playtest(page, code, result):
    page.get_by_role("link", name="See what players said").click()
    said = page.locator("#feedback")
    expect(said).to_contain_text("3.5 of 5 for fun")
    expect(said).to_contain_text("Tame <b>Nova</b> & Prism")
    cells = page.get_by_role("row", name=code[:5]).get_by_role("cell")
    names = ["Ann", "Ben", "Bot 3", "Bot 4"]
    winners = [f"{names[seat]} won" for seat in result["winners"]]
    expect(cells.nth(1).get_by_role("link")).to_have_text(winners or ["Cut off"])
    expect(cells.nth(2)).to_have_text(str(result["turns"]))
    assert_usable(page)


def compare_with_the_preset(page):
    page.goto("/admin/variants/variant/")
    for name in ("Shape Duel: standard", "Short stacks"):
        page.get_by_label(f"Select this object for an action - {name}", exact=True).check()
    page.get_by_label("Action:").select_option(label="Simulate the selected variants")
    press(page, "Go")
    page.get_by_label("Games").fill("100000")
    assert_usable(page)
    press(page, "Queue the simulation")
    page.get_by_role("row", name="Short stacks").get_by_role("link", name="Read the report").click()
    expect(page.locator(".headline").first).to_contain_text("Boxer (edges 4 → 9)")
    expect(page.locator(".headline, .lead").filter(has_text="shorter").first).to_be_visible()
    expect(page.get_by_text("100,000 games").first).to_be_visible()
    expect(page.locator("svg.histogram")).to_have_count(2)
    expect(page.get_by_role("heading", name="Wins by seat")).to_be_visible()
    expect(page.get_by_role("heading", name="Games cut off")).to_be_visible()
    expect(page.get_by_alt_text("After: Boxer")).to_be_visible()
    page.set_viewport_size(PHONE)
    assert_usable(page)


def test_the_whole_loop(new_site, visitor):
    site = new_site()
    designer = visitor(site, permissions=["clipboard-read", "clipboard-write"])
    guest = visitor(site, PHONE, color_scheme="dark", has_touch=True)

    play_as_a_visitor(guest)
    create_the_first_designer(designer, site)
    follow_the_first_steps(designer)
    make_a_variant(designer)
    code = open_a_table(designer, guest)
    result = play_through_a_restart(site, code, designer, guest)
    assert_usable(guest)
    give_feedback(guest, "2", "Tame <b>Nova</b> & Prism")
    give_feedback(designer, "5", "Nothing")
    read_the_playtest(designer, code, result)
    compare_with_the_preset(designer)
