"""A designer browses layouts, prints two and pins one, with a real worker drawing them."""

import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.frontend.browser.designers import sign_in, store
from tests.frontend.browser.pages import PHONE, assert_usable, press

pytestmark = pytest.mark.slow


def test_browse_print_and_pin(site, visitor, one_page_game):
    page = visitor(site)
    sign_in(page, store(site, one_page_game.changed({"layout_seed": 999_999_998}))[1])
    page.get_by_role("link", name="Browse layouts").click()
    page.get_by_label("Print 999999999").check()
    page.get_by_label("Seeds, besides those ticked").fill("999999998")
    expect(page.locator(".layouts img")).to_have_count(2)
    expect(page.get_by_role("status")).to_have_count(0)
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    expect(page.get_by_role("heading", name="Layout 999999998 pinned")).to_be_visible()
    assert_usable(page)

    press(page, "Draw for print")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download 2 layouts").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        pages = [Image.open(archive.open(name)) for name in archive.namelist()]
        assert [round(each.info["dpi"][0]) for each in pages] == [300, 300]
        assert len({each.CRC for each in archive.infolist()}) == 2

    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="Browse more layouts").click()
    page.get_by_label("From seed").fill("999999999")
    press(page, "Show")
    expect(page.locator(".layouts img")).to_have_count(1)
    assert_usable(page)
    press(page, "Pin 999999999")
    expect(page.get_by_text("Version 2 is saved.")).to_be_visible()
    expect(page.locator("#cards img")).to_have_count(1)
    expect(page.get_by_text("Every game uses layout 999999999.").first).to_be_visible()
