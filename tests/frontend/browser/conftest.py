import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.frontend.browser.pages import DESKTOP
from tests.needs import need
from tests.sites import PATIENCE, Site

# What Chromium itself logs while a test has the server or the network switched off.
OUTAGE = re.compile(r"WebSocket connection to .* failed|net::ERR_")


# Not for the session: Playwright keeps an event loop running, under which Django refuses queries.
@pytest.fixture(scope="module")
def browser():
    chromium = need(
        ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
        "apt install chromium, or put Chrome on the PATH as google-chrome.",
    )
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        # With no graphics card, Chromium would emulate one, which is far slower than using none.
        flags = ["--disable-background-networking", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def console_errors():
    """Collects the browser's errors. The test fails if any is left in the list at its end."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def visitor(browser, console_errors):
    """Makes a page in a browser profile of its own. It takes Playwright's context options."""
    contexts = []

    def logged(message):
        if message.type == "error" and not OUTAGE.search(message.text):
            console_errors.append(message.text)

    def make(site, viewport=DESKTOP, **options):
        context = browser.new_context(base_url=site.url, viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("console", logged)
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()


@pytest.fixture(scope="module")
def felt_site(tmp_path_factory):
    """A site with the made-up Python games of the folder `games`."""
    games = {"PLAYBENCH_GAMES": str(Path(__file__).with_name("games"))}
    site = Site(tmp_path_factory.mktemp("felt"), "--workers", "1", env=games, warm=True)
    yield site.start()
    site.stop()
