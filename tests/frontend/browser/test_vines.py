"""Vines' board."""

import json

import pytest
from PIL import Image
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
from tests.frontend.browser.staging import Stage, steps_of
from tests.rules.games.vines.positions import FORK, HOOK, box, move, only, start, tile

pytestmark = pytest.mark.slow

SAVE = """
import json
from rules.rulesets import from_data
from variants.models import Designer
from variants.versions import create_variant
owner = Designer.objects.get(username="scripter")
for data in json.loads({!r}):
    print(create_variant(owner, "Small garden", from_data(data)).pk)
"""
# Each batch has every kind, and the first closed segment earns a level.
SHORT = only(
    tile("Fruit", objects="fruit leaf"),
    tile("Fork", "branch", "tendril bud", FORK),
    tile("Tip", "finisher", "fruit"),
    **{f"{group}_per_batch": [0, 0] for group in ("separator", "special")},
    **{f"{group}_per_batch": [1, 1] for group in ("plain", "branch", "finisher")},
    dealer="batch",
    batch_size=3,
    deals=1,
    deals_per_level=1,
    thresholds=[1],
    suns=2,
    reward_kinds=["suns", "tiles"],
)
WALLED = only(
    tile("Hook", stems=HOOK),
    sheets={"obstacles": [box(-1.15, 1, 1, 2)]},
    use_obstacles=True,
    turn_limit=4,
)


@pytest.fixture(scope="module")
def versions(site):
    assert site.token
    script = SAVE.format(json.dumps([SHORT.to_data(), WALLED.to_data()]))
    done = site.run("manage", "shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    return dict(zip(("short", "walled"), done.stdout.split(), strict=True))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("viewport", "touch"), [(DESKTOP, False), (PHONE, True)])
def test_a_whole_game_by_tapping_with_someone_watching(site, visitor, versions, viewport, touch):
    code = site.open_table(versions["short"], ["human"])
    scheme = "dark" if touch else "light"
    page = visitor(site, viewport, has_touch=touch, color_scheme=scheme, reduced_motion="reduce")
    sit(page, code, "Ann")
    watcher = visitor(site)
    watcher.goto(f"/t/{code}/")
    script = site.connect(code)
    tap = page.touchscreen.tap if touch else page.mouse.click
    seq, rewards = 1, 0
    while not script.reach(seq)["result"]:
        settle(page, seq)
        if script.state["view"]["offers"]:
            assert_usable(page)
            tap(*middle(page.locator("[data-reward]").first))
            rewards += 1
        else:
            tap(*middle(page.locator("[data-slot]:not([data-stuck])").last))
            if not piece(page, "ghost").is_visible():
                tap(*middle(page.locator(".vines-end[data-lit]").first))
            if seq == 3:
                assert_usable(page)
            tap(*middle(piece(page, "ghost")))
        seq += 1
    view = script.state["view"]
    assert rewards == 1
    for each in (page, watcher):
        settle(each, seq)
        expect(prompt(each)).to_contain_text(f"Final score: {view['score']},")
        expect(
            each.get_by_role("img", name=f"A plant of {len(view['placed'])} tiles")
        ).to_be_visible()
    assert_usable(page)

    with watcher.expect_download() as download:
        press(watcher, "Save the picture")
    picture = Image.open(download.value.path()).convert("RGB")
    assert (download.value.suggested_filename, max(picture.size) >= 2000) == (
        f"vines-{view['score']}.png",
        True,
    )
    colors = {color for _, color in picture.getcolors(1 << 24)}
    ripe_stem, grape = (0x3F, 0x9A, 0x48), (0xB3, 0x99, 0xC8)
    assert {ripe_stem, grape} <= colors

    watcher.goto(f"/t/{code}/replay/?at={seq}")
    for key, tiles in (("End", len(view["placed"])), ("Home", 0)):
        watcher.locator("#slider").press(key)
        expect(piece(watcher, "plant")).to_have_attribute("aria-label", f"A plant of {tiles} tiles")


def test_the_ghost_turns_without_the_server_and_names_what_it_hits(site, visitor, versions):
    page = visitor(site, reduced_motion="reduce")
    sent = []
    page.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame))),
    )
    sit(page, site.open_table(versions["walled"], ["human"]), "Ann")
    settle(page, 1)
    ghost, verdict = piece(page, "ghost"), page.locator(".vines-verdict")

    ghost.press("ArrowRight")
    expect(ghost).to_have_attribute("aria-valuenow", "5")
    x, y = middle(piece(page, "end-0"))
    page.mouse.move(*middle(ghost))
    page.mouse.wheel(0, 100)
    expect(verdict).to_have_text("10° right. It fits.")
    page.mouse.down()
    page.mouse.move(x + 150, y + 40, steps=3)
    page.mouse.up()
    expect(verdict).to_have_text("60° right. It would touch the ground.")
    expect(page.locator(".vines-contact")).to_be_visible()
    page.mouse.click(x - 150, y - 20)
    expect(verdict).to_have_text("90° left. It would touch an obstacle: Wall.")
    assert [each for each in sent if each["type"] in ("move", "probe")] == []

    ghost.press("Enter")
    expect(page.locator("#told")).to_have_text("It would touch an obstacle: Wall.")
    settle(page, 1)


def test_grow_looks_off_until_an_end_is_picked_and_says_so(site, visitor):
    page = sit(visitor(site, reduced_motion="reduce"), site.open_table("vines", ["human"]), "Ann")
    settle(page, 1)
    grow = page.get_by_role("button", name="Grow")
    expect(grow).to_have_css("opacity", "1")
    piece(page, "ghost").press("Escape")
    expect(grow).to_have_css("opacity", "0.45")
    grow.click(force=True)
    expect(page.locator("#told")).to_have_text("Not now. Pick a tile, and tap a lit end for it.")


ALL_TURNS = """() => {
  const knob = document.querySelector(".vines-knob"), seen = {};
  const press = (key) => knob.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  for (let step = 0; step < 36; step++) press("ArrowRight");
  for (let step = 0; step <= 36; step++) {
    seen[knob.ariaValueNow] = knob.ariaValueText.split(". ")[1];
    press("ArrowLeft");
  }
  return seen;
}"""


def test_a_state_that_comes_again_keeps_its_prompt(site, visitor):
    stage = Stage(site, visitor(site, reduced_motion="reduce"), "vines")
    position = steps_of([SHORT], 1, games=5)["Pick a reward"]
    for _ in range(2):
        stage.show(position, 0)
        expect(prompt(stage.page)).to_have_text("Level 1! Pick a reward.")


def test_the_ghost_agrees_with_the_rules_at_every_turn(site, visitor, versions):
    page = sit(
        visitor(site, reduced_motion="reduce"),
        site.open_table(versions["walled"], ["human"]),
        "Ann",
    )
    state, reasons = start(WALLED), set()
    for end, turn in enumerate((-45, -45, -45, 0)):
        settle(page, end + 1)
        seen = page.evaluate(ALL_TURNS)
        expected = {
            str(each): state.why_not(0, move(end, 0, each)) or "It fits."
            for each in range(-90, 91, 5)
        }
        assert seen == expected
        reasons |= set(seen.values())
        for _ in range((turn + 90) // 5):
            piece(page, "ghost").press("ArrowRight")
        page.keyboard.press("Enter")
        state.apply(0, move(end, 0, turn))
    assert len(reasons) == 4
    expect(prompt(page)).to_have_text("Final score: 0, cut off after 4 turns.")
