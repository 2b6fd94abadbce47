"""What a person does on the pages, and what every page must pass."""

import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.sites import PATIENCE

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
# It leaves out the rules whose findings are never serious, which are among the slowest.
_SERIOUS_FAULTS = """async () => {
    const mild = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
    const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
    // To preload imported styles, axe writes them into the page, which the site's policy forbids.
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.target, node.failureSummary]));
}"""
_STICKING_OUT = """[...document.querySelectorAll("body *")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth)
    .slice(0, 5).map((each) => each.outerHTML.slice(0, 80))"""


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    ready(button).click()


def ready(control):
    """Waits for a control and for the page's scripts, which start to listen only later."""
    control.wait_for(state="attached")
    control.page.wait_for_load_state("domcontentloaded")
    return control


def sign_in(page, site):
    page.context.add_cookies(
        [{"name": "playbench_session", "value": site.session, "url": site.url}]
    )
    page.goto("/")
    return page


def shelf(page, game):
    return page.locator(".shelf", has=page.get_by_role("heading", name=game))


def sit(page, code, name):
    page.goto(f"/t/{code}/")
    page.get_by_label("Your name").fill(name)
    with page.expect_navigation():
        press(page, "Take a seat")
    return page


def prompt(page):
    return page.locator("#prompt-text")


def piece(page, name):
    return page.locator(f'[data-piece="{name}"]')


def log_lines(page):
    """Returns the lines of the table's log, oldest first."""
    return page.locator("#events li").all_text_contents()[::-1]


def settle(page, seq, skipping=False):
    """Waits until the board is live and at rest after this entry of the log."""
    page.wait_for_function(
        """([seq, skipping]) => {
            if (skipping) document.querySelector(".duel")?.click();
            return document.body.matches(`[data-seq="${seq}"][data-link=live]`);
        }""",
        arg=[seq, skipping],
        polling=30,
    )


def assert_level_with(page, player, skipping=True):
    """Checks that a Shape Duel page shows what a script at the same table was last sent."""
    settle(page, player.state["seq"], skipping)
    assert log_lines(page) == [event["text"] for event in player.events]
    for seat, size in enumerate(player.state["view"]["stacks"]):
        expect(piece(page, f"stack-{seat}")).to_contain_text(f"{size} card")


def click_to_the_end(pages, choices):
    """Clicks the first of `choices` wherever there is one, and skips the animations."""
    deadline = time.monotonic() + PATIENCE
    while playing := [page for page in pages if not page.locator("#ending").is_visible()]:
        assert time.monotonic() < deadline, [prompt(page).text_content() for page in playing]
        for page in playing:
            if page.locator("#prompt[data-tone=turn]").count():
                page.locator(choices).first.click()
            elif page.locator("#board[aria-busy=true]").count():
                page.locator("#board").click(position={"x": 30, "y": 200}, force=True)
            else:
                page.wait_for_timeout(20)


def assert_usable(page):
    """Checks that the page does not scroll sideways, and that axe finds nothing serious."""
    page.wait_for_load_state()
    wider_by = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert wider_by <= 0, (page.url, page.evaluate(_STICKING_OUT))
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(_SERIOUS_FAULTS)
    assert found == [], (page.url, found)
