"""A new site: a visitor plays at once, and its first designer is led to a first comparison."""

from playwright.sync_api import expect

from tests.frontend.browser.pages import assert_usable, press, prompt, shelf


def play_as_a_visitor(page):
    page.goto("/")
    covers = page.locator(".shelf img")
    assert covers.evaluate_all("all => all.map((each) => each.naturalWidth)") == [720] * 6
    expect(page.get_by_text("This site is new.")).to_be_visible()
    assert_usable(page)
    shelf(page, "Finger Food").get_by_role("link", name="Read the rules").tap()
    page.get_by_label("Seats").select_option("2")
    assert_usable(page)
    press(page, "Play against bots")
    expect(prompt(page)).to_contain_text("Your turn")
    expect(page.locator("#people li")).to_have_text(["Guestyou", "Bot 2medium"])


def follow_the_first_steps(page):
    step = page.locator("[aria-current=step]")
    expect(step).to_contain_text("Play a game")
    assert_usable(page)
    press(page, "Play Shape Duel")
    expect(prompt(page)).to_contain_text("Your turn")
    page.get_by_role("link", name="Playbench home").click()

    expect(step).to_contain_text("Make a variant")
    page.get_by_role("link", name="Change Shape Duel").click()
    expect(page.get_by_text("Step 2 of 4.")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Two cards")
    page.get_by_label("Stack size").fill("2")
    press(page, "Save version 1")

    expect(page.get_by_text("Step 3 of 4.")).to_be_visible()
    press(page, "Run a quick simulation")
    expect(page.locator(".headline")).to_contain_text("turns shorter")
    page.get_by_role("link", name="Playtest it with people").click()

    expect(page.get_by_text("Step 4 of 4.")).to_be_visible()
    press(page, "Open a table")
    expect(page.get_by_label("Invite players")).to_be_visible()
    page.get_by_role("link", name="Playbench home").click()
    expect(page.get_by_role("heading", name="Your variants")).to_be_visible()
    expect(step).to_have_count(0)
