"""A designer lays out their own cards, and what the editor shows is what is saved."""

import pytest
from playwright.sync_api import expect

from rules.drawing.templates.text import read_templates
from tests.frontend.browser import fingers
from tests.frontend.browser.pages import PHONE, assert_usable, press, sign_in
from tests.frontend.browser.test_editor import SAVE, open_form, saved

CARDS = [
    {"name": "Imp", "type": "Beast", "cost": 1, "text": "Bites.", "icon": "👹", "copies": 5},
    {"name": "Zap", "type": "Big or small", "cost": 3, "icon": "⚡", "copies": 5},
]


@pytest.mark.slow
def test_cards_are_designed_by_pointer_keys_touch_and_text(site, visitor):
    page = sign_in(visitor(site, has_touch=True), site)
    variant = open_form(page, site, "free-table", sheets={"cards": CARDS})
    page.goto(f"/variants/{variant}/v1/")
    page.get_by_role("link", name="Design the cards").click()
    editor, card = page.locator("#designer"), page.locator(".canvas img")
    chosen, left = editor.locator(".outline[data-chosen]"), editor.get_by_label("Left", exact=True)
    expect(editor.locator(".thumbs img:visible")).to_have_count(2)
    press(page, "Looks")
    editor.get_by_role("button", name="Parchment").click()
    editor.get_by_label("Top left").select_option("None")
    editor.get_by_label("Top right").select_option("Cost")

    # A drag that ends near the card's middle snaps to it, and is one step of undo.
    press(page, "Cost, number")
    before, start, (x, y) = card.get_attribute("src"), left.input_value(), fingers.middle(card)
    chosen.hover()
    page.mouse.down()
    page.mouse.move(x + 2, y, steps=3)
    expect(card).not_to_have_attribute("src", before)
    page.mouse.move(x + 1, y)
    page.mouse.up()
    expect(left).not_to_have_value(start)
    page.keyboard.press("Control+z")
    expect(left).to_have_value(start)
    page.keyboard.press("Control+Shift+z")
    page.keyboard.press("Control+Shift+ArrowDown")
    expect(editor.get_by_label("Height")).to_have_value("17")
    press(page, "Add a test")
    editor.get_by_label("Column to test").select_option("Cost")
    editor.get_by_label("Test", exact=True).select_option("is over")
    editor.get_by_label("Value to test for").fill("2")
    expect(chosen).to_have_attribute("data-absent", "")
    assert_usable(page)

    # Zap has no text, so the look gave it a box of its own for its type. That one follows.
    press(page, "Type, text")
    editor.get_by_label("Left", exact=True).fill("0")
    press(page, "Add a test")
    editor.get_by_label("Column to test").last.select_option("Cost")

    press(page, "Done with this box")
    editor.get_by_label("Make one for each value of").select_option("type")
    expect(editor.get_by_role("button", name="Big or small 1")).to_be_visible()
    editor.get_by_label("Size of the cards").select_option("tarot")
    press(page, "Text")
    text = editor.get_by_label("Templates as text")
    mine = f"# Mine.\n{text.input_value()}"
    text.fill(f"{mine}\nlok = 1")
    expect(editor.locator(".line-numbers .wrong")).to_have_text(str(mine.count("\n") + 2))
    expect(editor.get_by_role("button", name="Boxes")).to_be_disabled()
    text.fill(mine)

    page.once("dialog", lambda dialog: dialog.accept())
    page.set_viewport_size(PHONE)
    page.reload()
    editor.scroll_into_view_if_needed()
    editor.get_by_label("Add a column").select_option("Type")
    card.scroll_into_view_if_needed()
    corner = editor.locator('[data-grip="1 1"]')
    fingers.drag(
        page,
        corner,
        (card.bounding_box()["x"] + card.bounding_box()["width"] + 1, fingers.middle(corner)[1]),
    )
    assert_usable(page)
    press(page, SAVE)

    version = saved(page, site, variant)
    assert version["data"]["settings"]["card_size"] == "tarot"
    assert version["texts"]["templates"].startswith("# Mine.\n")
    templates = read_templates(version["texts"]["templates"])
    assert [each.when for each in templates.fronts.values()] == [
        "type = Beast",
        'type = "Big or small"',
        "",
    ]
    *boxes, added = templates.fronts["Beast"].boxes
    (cost,) = (box for box in boxes if box.kind == "number")
    assert (cost.when, cost.x + cost.width / 2) == ("cost > 2", pytest.approx(50, abs=0.02))
    types = [(box.x, box.when) for box in boxes if box.shows == "{type}"]
    assert types == [(0, "text and cost"), (0, "no text and cost")]
    assert (added.shows, added.x + added.width) == ("{type}", pytest.approx(100, abs=0.02))
    assert templates.backs["Back"].look == "parchment"
