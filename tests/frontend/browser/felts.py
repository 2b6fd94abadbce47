"""Seats people at the games of the folder `games`, and names the parts of the felt."""

from playwright.sync_api import expect

from tests.frontend.browser.pages import PHONE, log_lines, sit

RIVALS = ["Benedikt von Langenscheidt", "Cyd", "山田太郎", "Eve", "Flo", "Gus", "Hal"]
HELD = ".felt-hands .felt-card"
OWN_ROW = ".felt-mine .felt-is-row"
RIVAL_ROW = ".felt-others .felt-is-row"


def phone(visitor, site, size=PHONE):
    return visitor(site, size, has_touch=True, reduced_motion="reduce")


def first_to_move(page, site, variant, players=2):
    """Seats Ann at a new table whose other players never move, and returns its code."""
    code = site.open_table(variant, ["human"] * players)
    sit(page, code, "Ann")
    for name in RIVALS[: players - 1]:
        site.join(code, name)
    expect(page.locator("#prompt")).to_have_attribute("data-tone", "turn")
    painted(page)
    return code


def painted(page):
    """Waits until the felt has fitted itself to the window."""
    page.evaluate(
        """async () => {
            for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
        }"""
    )


def made(page, act):
    """Does something that makes one move, and returns the log's new lines once it is drawn."""
    seq, before = int(page.locator("body").get_attribute("data-seq")), len(log_lines(page))
    act()
    expect(page.locator("body")).to_have_attribute("data-seq", str(seq + 1))
    painted(page)
    return log_lines(page)[before:]


def name_of(card):
    return card.get_attribute("aria-label").split(", ")[0]
