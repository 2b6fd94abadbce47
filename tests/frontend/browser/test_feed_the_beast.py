"""Feed the Beast's board."""

import json
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import (
    DESKTOP,
    PHONE,
    assert_usable,
    piece,
    press,
    prompt,
    settle,
    sit,
)
from tests.sites import PATIENCE

pytestmark = pytest.mark.slow

SAVE = """
import django, json, sys
django.setup()
import config.celery  # Saving queues the images, on the site's own broker.
from rules.rulesets import from_data
from variants.models import Designer
from variants.versions import create_variant
owner = Designer.objects.get(username="scripter")
print(*(create_variant(owner, "Test", from_data(data)).pk for data in json.loads(sys.argv[1])))
"""
SHORT = {"settings": {"hand_size": 3, "capacity": 3, "victims": True, "turn_limit": 12}}
# One tier-1 food and one menu, so that the deal is known.
STAGED = {
    "settings": {"hand_size": 4, "market_size": 0, "beast": "kraken"},
    "sheets": {
        "foods": [
            {"name": "bread", "tier": 1, "copies": 20},
            {"name": "<b>pie", "tier": 2, "copies": 5},
        ],
        "menus": [
            {
                "name": "Only",
                "recipe_1": "bread",
                "reward_1": "upgrade and hide_hand and bar_food",
                "recipe_2": "<b>pie + <b>pie",
            }
        ],
        "beasts": [{"name": "kraken", "level": 1}],
    },
}


def save(site, *variants):
    assert site.token
    data = json.dumps([{"game": "feed-the-beast", **variant} for variant in variants])
    env = site.env | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    return subprocess.check_output([sys.executable, "-c", SAVE, data], env=env, text=True).split()


@pytest.fixture(scope="module")
def versions(site):
    return dict(zip(("short", "staged"), save(site, SHORT, STAGED), strict=True))


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_whole_game_is_played_by_tapping_what_is_lit(site, visitor, versions, viewport):
    scheme = "dark" if viewport == PHONE else "light"
    page = visitor(site, viewport, reduced_motion="reduce", color_scheme=scheme)
    sit(page, site.open_table(versions["short"], ("human", "random", "random")), "Ann")
    expect(page.locator("#prompt[data-tone=turn]")).to_be_visible()
    assert_usable(page)
    deadline = time.monotonic() + PATIENCE
    while not page.locator("#ending").is_visible():
        assert time.monotonic() < deadline, prompt(page).text_content()
        if page.locator("#prompt[data-tone=turn]").count():
            page.locator(".feast [data-lit]").first.click()
        else:
            page.wait_for_timeout(20)
    expect(page.locator("#events")).to_contain_text("Ann feeds")
    assert_usable(page)


def test_each_step_says_what_it_asks_and_a_secret_hand_is_secret(site, visitor, versions):
    code = site.open_table(versions["staged"])
    ann = sit(visitor(site, reduced_motion="reduce"), code, "Ann")
    ben = sit(visitor(site, PHONE, reduced_motion="reduce"), code, "Ben")
    expect(prompt(ann)).to_have_text("Your turn. Tap a lit recipe to pay it.")
    expect(ann.locator(".feast [data-lit]")).to_have_count(1)
    piece(ann, "recipe-1").click()
    expect(ann.locator("#told")).to_have_text("You lack the tokens for <b>pie + <b>pie.")

    # The bread is unlit, though it can only pay the first recipe.
    piece(ann, "hand-0-0").click()
    expect(prompt(ann)).to_have_text("Now tap the lit recipe that it pays.")
    press(ann, "Cancel")
    piece(ben, "recipe-0").click()
    expect(ben.locator("#told")).to_contain_text("It is not your turn. Pay bread: ")

    piece(ann, "recipe-0").press("Enter")
    expect(prompt(ann)).to_contain_text("Take the recipe’s reward")
    ann.keyboard.press("Enter")
    expect(prompt(ann)).to_contain_text("Upgrade: tap one of your tokens")
    piece(ann, "hand-0-0").click()
    expect(piece(ann, "hand-0-0")).to_have_attribute("aria-pressed", "true")
    press(ann, "Cancel")
    expect(piece(ann, "supply-1")).not_to_have_attribute("data-lit", "")
    piece(ann, "hand-0-0").click()
    piece(ann, "supply-1").click()
    expect(prompt(ann)).to_contain_text("Nobody may feed it")
    piece(ann, "supply-0").click()

    settle(ben, 5)
    expect(prompt(ben)).to_contain_text("you must pass")
    piece(ben, "hand-1-0").click()
    expect(ben.locator("#told")).to_contain_text("Bread is barred: a player has named it")
    expect(ben.locator('[data-place="hand-0"] .feast-stack')).to_have_text(["?3"])
    expect(ann.locator('[data-place="hand-0"] .feast-stack')).to_have_text(["2", "1"])

    watcher = visitor(site)
    watcher.goto(f"/t/{code}/")
    expect(piece(watcher, "hand-0-secret")).to_be_visible()
    expect(piece(watcher, "hand-1-0")).to_have_text("4")
