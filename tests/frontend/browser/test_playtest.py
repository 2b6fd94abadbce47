"""An evening's playtest: the designer hosts and watches, and two guests play on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import (
    PHONE,
    assert_usable,
    click_to_the_end,
    log_lines,
    piece,
    press,
    prompt,
    settle,
    shelf,
    sign_in,
    sit,
)

pytestmark = pytest.mark.slow


def from_menu(page, name):
    press(page, "Menu")
    press(page, name)


def invite(host):
    shelf(host, "Shape Duel").get_by_role("link", name="Make a variant").click()
    host.get_by_label("Name", exact=True).fill("Quick duel")
    host.get_by_label("Turn limit").fill("5")
    press(host, "Save version 1")
    host.get_by_label("Seats").select_option("3")
    host.get_by_label("I play too").uncheck()
    host.get_by_text("Questions, timer and more").click()
    host.get_by_label("What do you want to learn?").fill("Is five turns enough?")
    host.get_by_label("Your own questions").fill("Which card did you fear?")
    host.get_by_label("Link to a voice call").fill("https://call.example/room")
    host.get_by_label("The bots' pace").select_option(label="No pause")
    press(host, "Open a table")
    return host.get_by_label("Invite players").input_value().split("/")[-2]


def gather(code, host, ann, ben):
    sit(ann, code, "Ann")
    expect(ann.locator("#lobby")).to_contain_text("Is five turns enough?")
    expect(ann.locator("#lobby")).to_contain_text("Turn limit 1000 → 5")
    expect(ann.locator("#lobby").get_by_alt_text("QR code")).not_to_have_js_property(
        "naturalWidth", 0
    )
    expect(host.locator("#seats li").first).to_contain_text("Annhere")
    ann.get_by_label("Message").fill("Hello <all>")
    press(ann, "Send")
    expect(host.locator("#said")).to_have_text("Ann Hello <all>")
    host.get_by_label("Give seat 3 to").select_option(label="Hard bot")
    expect(ann.locator("#seats")).to_contain_text("Bot 3hard")
    for page in (host, ann):
        assert_usable(page)
    sit(ben, code, "Ben")
    expect(ben.locator("#said")).to_contain_text("Hello <all>")
    expect(host.get_by_role("link", name="Voice call")).to_have_attribute(
        "href", "https://call.example/room"
    )


def undo_point_and_note(host, ann, ben):
    expect(ann).to_have_title(re.compile("^Your turn"))
    piece(ann, "stack-2").click()
    settle(ann, 2, skipping=True)
    from_menu(ann, "Ask to take back my last move")
    expect(ben.locator("#undo")).to_contain_text("Something hidden has been shown since.")
    assert_usable(ben)
    press(ben, "Agree")
    settle(ann, 3)
    expect(ann.locator("#events .undone")).to_have_count(1)
    expect(piece(ann, "stack-2")).to_contain_text("3 cards")

    from_menu(ann, "Point at a piece")
    piece(ann, "stack-1").click()
    expect(host.locator(".pointer")).to_have_text("Ann")
    settle(ann, 3)

    piece(ann, "stack-1").click()
    settle(ben, 4, skipping=True)
    press(ben, "Note")
    ben.get_by_label("Confusing").check()
    ben.get_by_label("A few words").fill("Why did that card win?")
    assert_usable(ben)
    press(ben, "Send note")
    expect(ben.locator("#told")).to_contain_text("Noted")


def use_the_hosts_powers(host, ann, console_errors):
    press(host, "Menu")
    host.get_by_label("A watching designer sees every hand").check()
    expect(ann.locator("#open-hands")).to_be_visible()
    host.get_by_label("Turn timer").select_option(label="10 minutes")
    expect(ann.locator("#timer")).to_have_text(re.compile(r"9:5\d"))
    assert_usable(host)
    host.get_by_label("Link to a voice call").fill("call.example")
    press(host, "Save")
    expect(host.locator("#menu-error")).to_have_text(re.compile("^.call.example. is not a link"))
    console_errors.remove(next(each for each in console_errors if "422" in each))
    press(host, "Pause")
    expect(prompt(ann)).to_contain_text("paused")
    from_menu(host, "Resume")


def answer_and_ask_for_more(ann, ben):
    click_to_the_end([ann, ben], "[data-role=target]")
    ben.get_by_role("group", name="How much fun").get_by_label("4").check()
    ben.get_by_label("Which card did you fear?").fill("Prism")
    press(ben, "Send feedback")
    expect(ben.get_by_text("The designer has your feedback.")).to_be_in_viewport()
    expect(ben.locator("#said")).to_contain_text("Hello")
    assert ben.locator("#told").text_content() == ""
    ann.get_by_role("group", name="How much fun").get_by_label("2").check()
    ann.get_by_label("One thing to change").fill("More turns")
    ann.reload()
    expect(ann.get_by_role("group", name="How much fun").get_by_label("2")).to_be_checked()
    press(ann, "Rematch")
    press(ann, "Start now, with bots in the free seats")
    expect(prompt(ann)).to_contain_text("Your turn")
    press(ben, "Join the rematch")
    expect(ann.locator("#people")).to_contain_text("Ben")
    assert ann.url == ben.url
    press(ben, "Menu")
    ben.get_by_text("Leave the table").click()
    press(ben, "Give up my seat")
    expect(ben.get_by_role("heading", name="How was it?")).to_be_visible()


def play_the_replay_to_its_end(page):
    """A click on the board skips a fight. Play is stopped in the same instant as it is begun."""
    press(page, "Play")
    page.wait_for_function(
        """() => document.querySelector(".duel").click() ?? play.textContent === "Play" """,
        polling=30,
    )
    expect(prompt(page)).to_contain_text("after")
    labels = "() => [1, 2].map(() => play.click() ?? play.textContent)"
    assert page.evaluate(labels) == ["Stop", "Play"]
    page.wait_for_function("() => location.search.match(/at=1\\b/)")
    expect(page.get_by_label("Move", exact=True)).to_have_value("0")


def follow_a_note_into_the_replay(host):
    lines = log_lines(host)
    host.get_by_role("link", name="See what players said").click()
    expect(host.locator(".said li", has_text="More turns")).to_contain_text("Fun 2")
    host.get_by_role("link", name="Statistics from tables").click()
    expect(host.locator(".headline")).to_have_text(
        "People began 2 games, finished 1 and abandoned 0."
    )
    expect(host.get_by_role("row", name="Pick an opponent")).to_be_visible()
    assert_usable(host)
    host.get_by_role("link", name="the notes").click()
    host.get_by_label("Why did that card win?").check()
    host.get_by_label("Tags, between commas").fill("dice")
    press(host, "Add tags")
    note = host.get_by_role("listitem").filter(has_text="Why did that card win?")
    expect(note).to_contain_text("dice")
    assert_usable(host)
    note.get_by_role("link", name="See that move").click()
    expect(host.locator('body[data-seq="4"] #pinned [aria-current]')).to_contain_text("Why did")
    assert log_lines(host) == lines[:4]
    assert_usable(host)
    play_the_replay_to_its_end(host)
    host.get_by_label("Show what is seen by").select_option(label="Ann")
    host.get_by_label("Move", exact=True).press("Home")
    expect(prompt(host)).to_have_text("Turn 1: Ann to move.")
    press(host, "Play on from here")
    expect(prompt(host)).to_contain_text("Your turn")


def step_through_the_example(page):
    press(page, "Rules")
    page.get_by_role("link", name="Step through an example turn").click()
    expect(prompt(page)).to_contain_text("The game is set up.")
    press(page, "Next move")
    expect(prompt(page)).to_contain_text("That ends the turn.")
    assert_usable(page)


def test_a_playtest_from_invitation_to_insight(site, visitor, console_errors):
    host = sign_in(visitor(site), site)
    ann, ben = visitor(site, PHONE), visitor(site, PHONE, color_scheme="dark")
    code = invite(host)
    gather(code, host, ann, ben)
    undo_point_and_note(host, ann, ben)
    use_the_hosts_powers(host, ann, console_errors)
    answer_and_ask_for_more(ann, ben)
    expect(host.locator("#ending")).to_be_visible()
    follow_a_note_into_the_replay(host)
    step_through_the_example(ann)


def rate_a_blind_table(page, link, name, fun):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")
    expect(page.get_by_role("heading", level=1)).to_have_text("Shape Duel A blind playtest")
    expect(prompt(page)).to_contain_text("Your turn")
    press(page, "Menu")
    page.get_by_text("Leave the table").click()
    press(page, "Give up my seat")
    page.get_by_role("group", name="How much fun").get_by_label(fun).check()
    press(page, "Send feedback")
    expect(page.get_by_role("status").filter(has_text="has your feedback")).to_be_visible()


def test_a_blind_test_deals_out_both_versions(site, visitor):
    host, guest = sign_in(visitor(site, PHONE), site), visitor(site, PHONE)
    shelf(host, "Shape Duel").get_by_role("link", name="Shape Duel").click()
    host.get_by_role("link", name="standard").click()
    host.get_by_label("Bots among them").select_option("3")
    host.get_by_text("Questions, timer and more").click()
    host.get_by_label("Test it blind against").select_option(label="Shape Duel: no-dice")
    press(host, "Open a table")
    expect(host.locator(".headline")).to_contain_text("Nobody has played yet.")
    link = host.get_by_label("Invite players").input_value()
    rate_a_blind_table(guest, link, "Ann", "2")
    rate_a_blind_table(guest, link, "Ben", "5")

    press(host, "Close it to new players")
    expect(host.get_by_role("button", name="Open it again")).to_be_visible()
    ratings = host.get_by_role("region", name="Fun, 1 to 5").locator("strong").all_text_contents()
    assert sorted(map(float, ratings)) == [2, 5]
    assert_usable(host)
    guest.goto(link)
    expect(guest.get_by_text("This playtest is closed.")).to_be_visible()
    assert_usable(guest)
