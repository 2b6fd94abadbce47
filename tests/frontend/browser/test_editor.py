"""The form for a version saves what it shows, and loses nothing."""

import pytest
from playwright.sync_api import expect

from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.frontend.browser import designers
from tests.frontend.browser.pages import PHONE, assert_usable, press, ready, sign_in
from tests.frontend.browser.test_desk import DECK, cell, upload
from tests.pictures import picture

SAVE = "Save as a new version"
PICTURES = "Pictures for characters"
SMALL = {
    "characters": [
        {"name": name, "edges": 1, "symmetry": 1, "age": 1, "reciprocal": 1, "copies": 9}
        for name in ("Orb", "Cube", "Star")
    ]
}


@pytest.fixture
def page(site, visitor):
    return sign_in(visitor(site), site)


def open_form(page, site, base, **changes):
    variant = site.post("/variants", name="Edited", base=base, **changes)["variant_id"]
    site.api.patch(f"/variants/{variant}", json={"co_designers": ["designer"]}).raise_for_status()
    page.goto(f"/variants/{variant}/v1/edit/")
    return variant


def saved(page, site, variant, number=2):
    expect(page.get_by_text(f"Version {number} is saved.")).to_be_visible()
    newest = site.api.get(f"/variants/{variant}/versions").json()["items"][0]
    assert newest["number"] == number
    return site.api.get(f"/versions/{newest['id']}").json()


@pytest.mark.slow
def test_rules_are_checked_kept_as_a_draft_and_merged_by_line(site, visitor):
    page = sign_in(visitor(site, PHONE), site)
    rules = "\n".join(f"Rule {number}." for number in range(1, 10))
    variant = open_form(page, site, "free-table", texts={"rules": rules})
    field, verdict = page.get_by_role("textbox", name="Rules"), page.locator("#verdict")
    field.fill(rules.replace("Rule 2.", "Rule\x07"))
    expect(verdict).to_contain_text("first in Rules. Line 2: It holds the control character")
    expect(field).to_have_attribute("aria-invalid", "true")
    page.get_by_role("button", name="Undo the change to Rules").click()
    expect(verdict).to_have_text("Nothing is changed yet.")

    mine = rules.replace("Rule 2.", "Rule 2: <b>draw</b>.")
    field.fill(mine)
    expect(verdict).to_have_text("Rules, 0 settings and 0 rows changed.")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(field).to_have_value(mine)
    assert_usable(page)

    theirs = rules.replace("Rule 2.", "Rule 2: pass.").replace("Rule 9.", "The end.")
    site.post(f"/variants/{variant}/versions", texts={"rules": theirs})
    press(page, SAVE)
    assert saved(page, site, variant, 3)["texts"] == {"rules": mine.replace("Rule 9.", "The end.")}
    expect(page.get_by_text("Line 2 of Rules is your Rule 2: <b>draw</b>., not")).to_be_visible()
    page.goto(f"/variants/{variant}/v3/diff/")
    expect(page.get_by_role("row", name="2 Added Rule 2: <b>draw</b>.")).to_be_visible()
    assert_usable(page)


def test_a_file_changes_nothing_until_it_is_accepted(site, page):
    variant = open_form(page, site, "shape-duel", sheets=SMALL)
    cell(page, "age", 3).fill("77")
    upload(page, "Upload characters", "deck.csv", DECK)
    expect(page.get_by_text("Cube: removed")).to_be_visible()
    cell(page, "edges", 2).fill("5")
    expect(page.get_by_text("Orb: age 1 → 9")).to_contain_text("edges 5 → 0")
    upload(page, PICTURES, "=cube, BIG.png", picture())
    expect(page.get_by_text("=cube, BIG.png: on no row yet")).to_be_visible()
    press(page, SAVE)
    expect(page.locator("#verdict")).to_have_text("Not saved yet. First use or discard deck.csv.")
    press(page, "Use these rows")
    expect(page.get_by_text("=cube, BIG.png: on =Cube, big.")).to_be_visible()
    page.get_by_role("button", name="Undo", exact=True).click()

    upload(page, "Upload characters", "bad.csv", DECK.replace(b";9;1", b";x;y"))
    expect(page.get_by_text("bad.csv has 2 problems")).to_be_visible()
    press(page, "Discard")
    cell(page, "copies", 4).fill("0")
    page.get_by_role("button", name=SAVE).dblclick()
    rows = saved(page, site, variant)["data"]["sheets"]["characters"]
    assert [(row["name"], row["edges"], row["age"], row["copies"]) for row in rows] == [
        ("Orb", 5, 1, 9),
        ("Cube", 1, 77, 9),
        ("Star", 1, 1, 0),
    ]


@pytest.mark.slow
def test_a_picture_goes_only_where_it_is_meant_to(site, page):
    def add(name, color):
        upload(page, PICTURES, name, picture(color=color))

    def arts():
        return [cell(page, "art", row).input_value() for row in (2, 3, 4)]

    variant = open_form(page, site, "shape-duel", sheets=SMALL)
    uploads = []
    page.route("**/uploads/", lambda route: uploads.append(route), times=1)
    add("image.png", "red")
    press(page, SAVE)
    expect(page.locator("#verdict")).to_have_text("Saving.")
    uploads[0].continue_()
    expect(page.locator("#verdict")).to_contain_text("Not saved yet. A picture is on no row.")
    expect(page.get_by_text("image.png: on no row yet")).to_be_visible()
    expect(page.get_by_role("button", name="Remove the row")).to_be_disabled()
    assert arts() == ["", "", ""]
    cell(page, "name", 2).click()
    press(page, "Put it on the chosen row")
    cell(page, "name", 3).click()
    add("image.png", "blue")
    expect(page.get_by_text("image.png: on Cube.")).to_be_visible()
    add("star.png", "green")
    expect(page.get_by_text("star.png: on Star.")).to_be_visible()
    shown = arts()
    assert len({art[-32:] for art in shown if art}) == 3
    press(page, SAVE)
    assert [
        row["art"] for row in saved(page, site, variant)["data"]["sheets"]["characters"]
    ] == shown

    page.get_by_role("link", name="Make a new version").click()
    files = [("image.png", "black"), ("star.png", "white")]
    ready(page.get_by_label(PICTURES)).set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": picture(color=c)} for name, c in files]
    )
    expect(page.get_by_text("image.png: on no row yet")).to_be_visible()
    assert [new == old for new, old in zip(arts(), shown, strict=True)] == [True, True, False]
    assert_usable(page)


@pytest.mark.slow
def test_a_draft_outlasts_a_reload_back_and_a_sign_in(site, visitor):
    def assert_kept():
        expect(page.get_by_text("Your unsaved changes are back")).to_be_visible()
        expect(page.get_by_label("What should this version achieve?")).to_have_value("Why")
        expect(page.get_by_label("Beast", exact=True)).to_have_value("Newt")
        expect(page.get_by_label("Wildcards", exact=True)).not_to_be_checked()
        expect(beasts.get_by_label("name, row 3", exact=True)).to_have_value("Newt")

    _, address = designers.store(site, preset(game_named("feed-the-beast")))
    page, variant = visitor(site, PHONE), address.split("/")[2]
    page.on("dialog", lambda dialog: dialog.accept())
    designers.sign_in(page, f"{address}edit/")
    beasts = page.locator("#sheet-beasts")
    page.get_by_label("What should this version achieve?").fill("Why")
    beasts.get_by_label("name, row 3", exact=True).fill("Newt")
    page.get_by_label("Beast", exact=True).select_option(label="Newt")
    page.get_by_label("Right food", exact=True).select_option(label="Only the reward")
    page.get_by_label("Wildcards", exact=True).uncheck()
    site.post(f"/variants/{variant}/versions", settings={"hand_size": 7})
    page.reload()
    assert_kept()
    page.get_by_role("link", name="Account").click()
    page.go_back()
    assert_kept()
    page.goto(f"/variants/{variant}/v2/edit/")
    expect(page.get_by_text("unsaved changes that began from version 1.")).to_be_visible()
    page.get_by_role("link", name="Go back to them").click()
    assert_kept()

    page.context.clear_cookies(name="playbench_session")
    press(page, SAVE)
    expect(page.locator("#verdict")).to_contain_text("Not saved. You are signed out.")
    with page.context.expect_page() as other:
        page.get_by_role("link", name="Sign in again in another tab").click()
    designers.sign_in(other.value, "/sign-in/")
    press(page, SAVE)
    settings = saved(page, site, variant, 3)["data"]["settings"]
    names = ("beast", "right_food", "wildcards", "hand_size")
    assert [settings[name] for name in names] == ["Newt", "reward", False, 7]
    page.goto(f"{address}edit/")
    expect(page.get_by_label("Wildcards", exact=True)).to_be_checked()


@pytest.mark.slow
def test_several_choices_are_ticked_and_a_draft_can_be_discarded(site, page):
    variant = open_form(page, site, "theme-parque", settings={"expansions": ["thrills"]})
    page.on("dialog", lambda dialog: dialog.accept())
    ready(page.get_by_label("Coasters", exact=True)).check()
    expect(page.get_by_text("Changed from Thrills")).to_be_visible()
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.reload()
    expect(page.get_by_label("Coasters", exact=True)).to_be_checked()
    with page.expect_navigation():
        press(page, "Discard them")
    expect(page.get_by_label("Coasters", exact=True)).not_to_be_checked()
    ready(page.get_by_label("Thrills", exact=True)).uncheck()
    page.get_by_label("Pawns", exact=True).fill("many")
    press(page, SAVE)
    expect(page.locator("#verdict")).to_contain_text("Not saved. 1 problem, first in Pawns.")
    press(page, "Undo the change to Pawns")
    press(page, SAVE)
    assert saved(page, site, variant)["data"]["settings"]["expansions"] == []


@pytest.mark.slow
def test_a_new_column_can_be_picked_for_a_corner_at_once(site, page):
    variant = open_form(page, site, "free-table")
    page.get_by_label("A new column of cards").fill("mana")
    press(page, "Add the column")
    cell(page, "mana", 2).fill("3")
    page.get_by_label("Top left", exact=True).select_option(label="mana")
    press(page, SAVE)
    settings = saved(page, site, variant)["data"]["settings"]
    assert (settings["top_left"], settings["top_right"]) == ("mana", "auto")
