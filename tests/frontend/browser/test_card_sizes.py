"""Templated pieces of many sizes lie on one table, each with its designer's face, whole."""

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.felts import painted
from tests.frontend.browser.fingers import hold
from tests.frontend.browser.free_players import seat_two
from tests.frontend.browser.pages import DESKTOP, assert_usable

pytestmark = pytest.mark.slow

SIZES = ["tarot", "landscape", "mini", "round", "hex", "tile 30x60"]
ROWS = [
    {"name": name, "form": size, "cost": cost, "attack": 7 - cost, "icon": icon, "copies": 2}
    | {"text": "Gain {cost} pearls, and then draw a card.", "reverse": "Turn me over" * (cost < 3)}
    for cost, (name, icon, size) in enumerate(
        zip(
            ["Old Heron", "Mill Pond", "Newt", "Pearl", "Marsh", "Weir"],
            "🦩🌊🦎🦪🌾🪵",
            SIZES,
            strict=True,
        ),
        1,
    )
]
LOOK = """look = "classic"
title = "name"
picture = ["icon"]
corners = ["cost", "attack"]
text = ["text"]"""
TEMPLATES = "\n".join(
    [
        *(f'[fronts."{s}"]\nwhen = \'form = "{s}"\'\nsize = "{s}"\n{LOOK}' for s in SIZES),
        '[backs.Back]\nlook = "classic"\ntext = ["reverse"]',
    ]
)
# Lists the images that are stretched or cropped, or that something is written over.
_SPOILT = """() => [...document.querySelectorAll(".felt .card")].flatMap((card) => {
    const image = card.querySelector("img");
    const { width, height } = getComputedStyle(card);
    const shown = parseFloat(width) / parseFloat(height);
    const fits = image && Math.abs(shown / (image.naturalWidth / image.naturalHeight) - 1) < 0.03;
    const covered = card.parentElement.querySelector(".felt-label");
    return !card.offsetWidth || (fits && !covered) ? [] : [card.ariaLabel];
})"""


def pond(site):
    settings = {"hand_size": 5, "player_counters": "", "dice": ""}
    boards = [{"name": "Bank", "grid": "square", "width": 4, "height": 2}]
    body = {"settings": settings, "sheets": {"cards": ROWS, "boards": boards}}
    texts = {"templates": TEMPLATES}
    return str(site.post("/variants", name="Pond", base="free-table", texts=texts, **body)["id"])


def assert_whole(page):
    expect(page.locator(".felt .card-words")).to_have_count(0)
    painted(page)
    assert page.evaluate(_SPOILT) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_pieces_of_any_size_keep_their_faces(site, visitor):
    ann, ben = seat_two(site, visitor, pond(site))
    first, second = ann.names()[:2]
    ann.tap(ann.card(0), ann.zone("Table")).did(first)
    ann.tap(ann.card(0, "Table"), "Sideways").did(first)
    ann.tap(ann.card(0), ann.spot("Bank", 1, 1), "Lay here").did(second)
    for person in (ann, ben):
        assert_whole(person.page)
    assert_usable(ann.page)
    # The deal decides which are too small to read, and so have their names and numbers beside them.
    for place, card in enumerate(ann.part("Hand")["cards"]):
        legend = ann.card(place).locator(".felt-legend")
        expect(legend).to_contain_text(card["name"])
        width = ann.card(place).locator(".card").bounding_box()["width"]
        assert legend.bounding_box()["height"] > 10 or width > card["legible"] - 1
    own_backs = sum(row["reverse"] != "" for n in ann.names() for row in ROWS if row["name"] == n)
    hand = ben.page.locator(".felt-others .felt-is-hand")
    expect(hand.get_by_role("button", name="Turn me over")).to_have_count(own_backs)

    hold(ann.page, ann.card(0))
    has_two_faces = any(row["reverse"] for row in ROWS if row["name"] == ann.names()[0])
    expect(ann.page.locator(".felt-closer img:visible")).to_have_count(1 + has_two_faces)
    assert_whole(ann.page)
    ben.page.set_viewport_size(DESKTOP)
    assert_whole(ben.page)
