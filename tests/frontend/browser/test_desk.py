"""A designer changes a game in the grid, compares it and prints what changed."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, assert_usable, press, ready, shelf, sign_in
from tests.pictures import picture

DECK = b"name;edges;symmetry;age;reciprocal;qty\nOrb;0;2,5;9;1;6\n=Cube, big;4;1;2;3;6\n"


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def upload(page, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    ready(page.get_by_label(label)).set_input_files(file)


def import_a_deck(page):
    shelf(page, "Shape Duel").get_by_role("link", name="Make a variant").click()
    page.get_by_label("Name", exact=True).fill("Two shapes")
    upload(page, "Upload characters", "deck.csv", DECK.replace(b";9;1", b";x;y"))
    expect(page.get_by_text("Row 2, column reciprocal")).to_be_visible()
    upload(page, "Upload characters", "deck.csv", DECK)
    expect(page.get_by_text("deck.csv has 2 rows:")).to_contain_text(
        "2 added, 0 changed, 27 removed"
    )
    press(page, "Use these rows")
    expect(cell(page, "name", 3)).to_have_value("=Cube, big")
    press(page, "Save version 1")


def edit_in_the_grid(page):
    page.get_by_role("link", name="Make a new version").click()
    page.get_by_label("Turn limit").fill("40")
    expect(page.get_by_text("Changed from 1000")).to_be_visible()
    cell(page, "age", 2).click()
    page.keyboard.type("old")
    expect(cell(page, "age", 2)).to_have_value("old")
    expect(cell(page, "age", 2)).to_have_attribute("aria-invalid", "true")
    press(page, "Undo")
    expect(cell(page, "age", 2)).to_have_value("9")

    cell(page, "name", 2).click()
    page.keyboard.press("Enter")
    paste(page, '=Cube, big\t5\t1\t2\t3\t\t6\r\n"Two\nlines"\t3\t0,5\t1\t1\tescape\t2\r\n')
    expect(cell(page, "name", 4)).to_have_value("Two\\nlines")
    upload(page, "Pictures for characters", "two.png", picture())
    expect(page.get_by_alt_text("Preview of =Cube, big")).to_have_js_property("naturalWidth", 375)
    expect(page.locator("#verdict")).to_have_text("1 setting and 2 rows changed.")
    assert_usable(page)
    press(page, "Save as a new version")
    expect(page.get_by_text("=Cube, big: art none → two.png")).to_contain_text("edges 4 → 5")


@pytest.mark.slow
def test_from_a_spreadsheet_to_a_print_of_what_changed(site, visitor):
    page = sign_in(visitor(site, PHONE, permissions=["clipboard-read", "clipboard-write"]), site)
    import_a_deck(page)
    edit_in_the_grid(page)
    for link in ("Sharing", "History", "Compare", "Print what changed"):
        page.get_by_role("link", name=link, exact=True).first.click()
        assert_usable(page)
    press(page, "Make the file")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    expect(page.get_by_text("8 pieces to put in since Two shapes v1")).to_be_visible()
    expect(page.get_by_text("6 × =Cube, big (characters)")).to_be_visible()
    # A sheet each for the ruler, the changed rulebook and the cards.
    assert len(pypdfium2.PdfDocument(download.value.path())) == 6

    page.goto("/api/v1/docs")
    expect(page.get_by_text("Queue Export")).to_be_visible()
