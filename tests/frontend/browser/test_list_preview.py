"""A designer corrects what was guessed of a list, and the form keeps the choice."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, assert_usable, press, sign_in
from tests.frontend.browser.test_desk import cell, paste, upload
from tests.frontend.browser.test_editor import SAVE, open_form, saved
from tests.frontend.views.test_card_lists import BOOK


@pytest.mark.slow
def test_roles_and_tabs_are_chosen_and_outlast_undo_a_reload_and_a_save(site, visitor):
    page = sign_in(visitor(site, PHONE, permissions=["clipboard-read", "clipboard-write"]), site)
    variant = open_form(page, site, "free-table")
    heads, power = page.locator("#sheet-cards thead"), page.get_by_label("Role of Power")
    upload(page, "Upload cards", "woods.xlsx", BOOK)
    expect(page.get_by_role("img", name="Elm", exact=True)).to_be_visible()
    assert_usable(page)
    page.get_by_role("checkbox", name="Trees").press("Space")
    expect(page.get_by_text("woods.xlsx has 2 rows")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Trees")).to_be_focused()
    power.select_option("Private note")
    press(page, "Use these rows")
    expect(heads).to_contain_text("TitlePower privateEffect")

    press(page, "Change roles")
    power.select_option("Number")
    press(page, "Use these roles")
    expect(heads).to_contain_text("TitlePowerEffect")
    page.locator("#sheet-cards").get_by_role("button", name="Undo").click()
    expect(heads).to_contain_text("TitlePower privateEffect")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(heads).to_contain_text("TitlePower privateEffect")

    cell(page, "power", 2).click()
    paste(page, '7\t"Run!" she said.\n8\t"Two\nlines"\n')
    expect(cell(page, "Effect", 2)).to_have_value('"Run!" she said.')
    expect(cell(page, "Effect", 3)).to_have_value("Two\\nlines")
    cell(page, "Title", 2).click()
    paste(page, 'Effect\tTitle\tPower\n"Opens\tYew\t1\n"Hoo, hoo"\tOwl\t2\n')
    expect(power).to_have_value("note")
    press(page, "Use these rows")
    expect(heads).to_contain_text("EffectTitlePower private")
    press(page, SAVE)
    version = saved(page, site, variant)["data"]
    assert [row["text"] for row in version["sheets"]["cards"]] == ['"Opens', '"Hoo, hoo"']
    assert '"Power", role = "note", chosen = true' in version["texts"]["columns"]
