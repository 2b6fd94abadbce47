"""A Markdown rulebook on a phone, and the print page's choices."""

import pytest
from playwright.sync_api import expect

from rules.games.free_table.game import GAME
from rules.rulesets import preset
from tests.frontend.browser.designers import sign_in, store
from tests.frontend.browser.pages import PHONE, assert_usable, press, sit
from tests.pictures import picture

pytestmark = pytest.mark.slow

RULES = f"""\
# Pond Life
Pay 2 ![coin](coin.png) or 1 :frog:, and see [the cards](#the-cards).

![The table](setup.png "Ready to play")

> **Example:** Ann plays a *Bog Toad*.

## The cards
|{" Attack | Description |" * 4}
|{"---|" * 8}
|{" 2 | Draw two cards |" * 4}

```
{"+---" * 30}
```

1. שלוף קלף
"""


def assert_readable(page):
    figure = page.get_by_alt_text("The table")
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_js_property("naturalWidth", 1200)
    assert figure.bounding_box()["width"] == pytest.approx(
        2 * figure.bounding_box()["height"], abs=2
    )
    expect(page.locator(".rulebook ol")).to_have_css("direction", "rtl")
    assert_usable(page)


def test_a_rulebook_fits_a_phone_and_the_print_page_shows_what_a_layout_takes(site, visitor):
    version, first = store(site, preset(GAME).changed(texts={"rules": RULES}))
    sizes = {"setup.png": (1200, 600), "coin.png": (64, 64)}
    files = [("file", (name, picture(size=size))) for name, size in sizes.items()]
    saved = site.api.post(f"/versions/{version}/files", files=files).json()
    address = first.replace("/v1/", "/v2/")

    guest = visitor(site, PHONE, color_scheme="dark")
    sit(guest, site.open_table(str(saved["version_id"])), "Ann")
    press(guest, "Rules")
    assert_readable(guest)

    sign_in(page := visitor(site, PHONE), address)
    assert_readable(page)
    page.goto(f"{address}print/")
    expect(page.get_by_label("Right", exact=True)).to_be_visible()
    assert_usable(page)
    page.get_by_label("Fold-over").check()
    expect(page.get_by_label("Right", exact=True)).to_be_hidden()
    page.get_by_label("One face a page").check()
    expect(page.get_by_label("Paper", exact=True)).to_be_hidden()
    press(page, "Make the file")
    expect(page.get_by_role("heading", name="PDF, one face a page, with bleed")).to_be_visible()
    press(page, "Discard")
