"""Previews: how long an edit takes to show on a card, beside the time of painting that card.

A real browser edits a Free Table variant and a Workshop game on a site as `./run` starts it. Each
figure runs from the key press to the moment when the new image has loaded, by the page's own clock.
"""

import argparse
import io
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.servers import PLAYBENCH, Site, site
from cards.paint.painting import paint
from rules.drawing.templates.dressing import dressed_row
from rules.rulesets import from_data

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PASSWORD = "seven green meeples"
RULES = """\
players = seats(2)

class Card:
    kind: str
    cost: int
    attack: int
    health: int

class Player:
    hand = hand()

deck = pile(cards)

def play():
    deck.shuffle()
    for player in players:
        deck.deal(player.hand, 3)

def score(player):
    return sum(card.attack for card in player.hand)
"""
_SET_PASSWORD = f"""
from variants.models import Designer
designer = Designer.objects.get(username="script")
designer.set_password({PASSWORD!r})
designer.save()
"""
# Resolves `shown` with the milliseconds from the next key to a new image under the selector.
_WATCH = """(selector) => {
  const old = document.querySelector(selector)?.src;
  let pressed;
  addEventListener("keydown", () => (pressed = performance.now()), { once: true, capture: true });
  window.shown = new Promise((resolve) => {
    const timer = setInterval(() => {
      const image = document.querySelector(selector);
      if (!pressed || !image?.complete || image.src === old) return;
      clearInterval(timer);
      resolve(performance.now() - pressed);
    }, 4);
  });
}"""


def rows(game: str, count: int) -> list[dict[str, Any]]:
    """No two decks share a card, or the later one would find its images painted."""
    icons, kinds = "🐺🦉🐉🦊🐻🦂🐙", ("Beast", "Spirit", "Relic")
    return [
        {
            "name": f"{game} {n}/{count}",
            "kind": kinds[n % 3],
            "cost": n % 7,
            "attack": n % 5,
            "health": n % 9 + 1,
            "art": icons[n % len(icons)],
            "text": f"**Ambush.** When it enters play, deal {{attack}} damage and draw {n % 3}.",
        }
        for n in range(count)
    ]


def painting_ms(version: dict[str, Any]) -> float:
    """Times painting the first card and encoding it, with no queue and no browser."""
    data = version["data"] | {"texts": version["texts"]}
    face, times = dressed_row(from_data(data), "cards", 0), []
    assert face
    for _ in range(6):
        started = time.perf_counter()
        paint(face).image.save(io.BytesIO(), "WEBP", quality=88, method=0)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[1:])


def edits(page: Page, image: str, key: Callable[[int], str], count: int, pause: float) -> str:
    times = []
    # The first edits load the fonts in each of the worker's processes.
    for number in range(count + 3):
        page.evaluate(_WATCH, image)
        page.keyboard.press(key(number))
        times.append(page.evaluate("window.shown"))
        page.wait_for_timeout(1000 * pause)
    return f"{statistics.median(times[3:]):.0f} ms (at most {max(times[3:]):.0f})"


def measure(page: Page, running: Site, version: dict[str, Any], count: int, pause: float) -> str:
    # Saving has queued the painting of the whole deck, which is not what is measured.
    faces = f"{running.url}/variants/{version['variant_id']}/v1/faces/"
    while page.request.get(faces).json()["pending"]:
        time.sleep(1)
    page.goto(f"{running.url}/variants/{version['variant_id']}/v1/edit/#design")
    page.locator(".canvas img").wait_for()
    page.locator(".layers").get_by_role("button", name="Name, text").first.click()
    moved = edits(page, ".canvas img", lambda _: "ArrowDown", count, pause)
    if (tab := page.get_by_role("tab", name="Cards")).count():
        tab.click()
    cell = page.locator("#sheet-cards .grid tbody input").first
    cell.click()
    cell.evaluate("cell => cell.scrollIntoView({block: 'end'})")
    cell.press("End")
    page.locator("#sheet-cards .preview img").wait_for()
    typed = edits(page, "#sheet-cards .preview img", lambda n: chr(97 + n % 26), count, pause)
    return f"a box moved {moved}; a cell typed {typed}"


def sign_in(page: Page, running: Site) -> None:
    shell = [*PLAYBENCH, "manage", "shell", "--no-imports", "-c", _SET_PASSWORD]
    subprocess.run(shell, env=running.process.environ(), check=True)
    page.goto(f"{running.url}/sign-in/")
    page.get_by_label("Username").fill("script")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--cards", type=int, nargs="+", default=[100, 1000], help="the decks' sizes")
    add("--games", nargs="+", default=["free-table", "workshop"])
    add("--edits", type=int, default=10, help="of each kind")
    add("--pause", type=float, default=0.8, help="seconds between an image and the next edit")
    add("--simulating", action="store_true", help="while a simulation keeps the worker busy")
    options = parser.parse_args()
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    with site() as running, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.on("dialog", lambda dialog: dialog.accept())
        page.set_default_timeout(120_000)
        sign_in(page, running)
        if options.simulating:
            running.post("/simulations", variants=["shape-duel"], games=100_000_000)
        for game in options.games:
            for cards in options.cards:
                rules = {"rules": RULES} if game == "workshop" else {}
                deck = rows(game, cards)
                changes = {"name": f"{cards} cards", "sheets": {"cards": deck}, **rules}
                version = running.post("/variants", base=game, **changes)
                alone = painting_ms(version)
                times = measure(page, running, version, options.edits, options.pause)
                print(f"{game}, {cards} cards: {times}; painting alone {alone:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
