"""The table's page: its connection, its boards, and who can use it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.pages import (
    PHONE,
    assert_level_with,
    assert_usable,
    click_to_the_end,
    log_lines,
    piece,
    press,
    prompt,
    settle,
    sit,
)
from tests.players import play


class Wire:
    """Stands between a page and its sockets, and loses the kinds of message in `losing`."""

    def __init__(self, page):
        self.losing, self.addresses, self.sent = set(), [], []
        page.route_web_socket("**/ws/tables/**", self._connect)

    def _connect(self, socket):
        self.addresses.append(socket.url)
        self.losing.clear()
        server = socket.connect_to_server()

        def forward(text, to):
            message = json.loads(text)
            if message["type"] == "move":
                self.sent.append(message)
            if message["type"] not in self.losing:
                to.send(text)

        socket.on_message(lambda text: forward(text, server))
        server.on_message(lambda text: forward(text, socket))


@pytest.fixture
def duel(site):
    """Seats a page as Ann, who is to move, against a script. Returns the script."""

    def start(page):
        code = site.open_table()
        sit(page, code, "Ann")
        ben = site.connect(code, site.join(code, "Ben"))
        settle(page, 1)
        expect(prompt(page)).to_contain_text("Your turn")
        return ben

    return start


def test_a_click_while_offline_is_refused_and_the_board_comes_back(site, visitor, duel):
    page = visitor(site)
    ben = duel(page)
    page.context.set_offline(True)
    expect(prompt(page)).to_contain_text("Offline")
    expect(page.locator("#board")).to_have_css("filter", "grayscale(1)")
    piece(page, "stack-1").click()
    expect(page.locator("#told")).to_contain_text("You are offline")

    page.context.set_offline(False)
    expect(prompt(page)).to_contain_text("Your turn")
    assert_level_with(page, ben)
    piece(page, "stack-1").dblclick()
    ben.reach(2)
    assert_level_with(page, ben)
    expect(page.locator("#told")).to_be_empty()


@pytest.mark.slow
def test_a_guest_replaced_while_offline_is_asked_and_keeps_her_name(site, visitor, duel):
    page = visitor(site, PHONE)
    ben = duel(page)
    code = page.url.split("/")[-2]
    piece(page, "stack-1").click()
    settle(page, ben.reach(2)["seq"], skipping=True)
    press(page, "Menu")
    press(page, "Ask to take back my last move")
    ben.until(lambda state: state["undo"])
    ben.move()
    expect(page.locator("#told")).to_contain_text("dropped: a move has been made since")

    page.context.set_offline(True)
    expect(prompt(page)).to_contain_text("Offline")
    site.host(code, "pause")
    site.host(code, "seat", seat=0, to="random")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="The host has given your seat away")).to_be_visible()
    site.host(code, "end")
    page.get_by_role("link", name="Watch the game").click()
    expect(page.get_by_role("button", name="Send feedback")).to_be_visible()
    page.get_by_role("link", name="Replay").click()
    expect(prompt(page)).to_have_text("Turn 1: Ann to move.")
    expect(piece(page, "stack-0")).to_contain_text("Ann")
    page.get_by_label("Move", exact=True).press("End")
    expect(piece(page, "stack-0")).to_contain_text("Bot 1")


@pytest.mark.slow
def test_a_guest_whose_seat_a_restore_has_lost_is_told_and_can_sit_again(site, visitor):
    page = sit(visitor(site, PHONE), site.open_table(), "Ann")
    expect(prompt(page)).to_contain_text("Waiting for 1 more")
    page.context.set_offline(True)
    expect(prompt(page)).to_contain_text("Offline")
    seat = [each for each in page.context.cookies() if each["name"] == "playbench_seat"]
    page.context.add_cookies([each | {"value": "unknown"} for each in seat])
    page.context.set_offline(False)
    expect(page.get_by_text("no longer knows your seat")).to_be_visible()
    expect(prompt(page)).to_have_text("Type your name to take a seat.")


@pytest.mark.slow
def test_the_thanks_for_a_form_leave_the_rematch_on_the_screen(site, visitor):
    code = site.open_table(seats=["human", "random"])
    page = sit(visitor(site, PHONE), code, "Ann")
    site.host(code, "end")
    page.get_by_label("One thing to change").fill("More turns")
    press(page, "Rematch")
    expect(page.locator("#told")).to_contain_text("The designer has your feedback.")
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_move_into_a_silent_socket_is_sent_again_with_its_key(site, visitor, duel):
    page = visitor(site)
    page.clock.install()
    wire = Wire(page)
    ben = duel(page)
    wire.losing |= {"ack", "state", "heartbeat"}
    piece(page, "stack-1").click()
    expect(prompt(page)).to_have_text("Sending your move…")
    ben.reach(2)
    page.clock.fast_forward(8000)
    assert_level_with(page, ben)
    first, second = wire.sent
    assert first == second
    assert wire.addresses[-1].endswith("?since=1")
    expect(page.locator("#told")).to_be_empty()


@pytest.mark.slow
def test_a_heartbeat_repairs_a_lost_state(site, visitor, duel):
    page = visitor(site)
    wire = Wire(page)
    ben = duel(page)
    wire.losing.add("state")
    piece(page, "stack-1").click()
    expect(prompt(page)).to_have_text("Sending your move…")
    ben.reach(2)
    assert_level_with(page, ben)
    assert len(wire.sent) == 1


@pytest.mark.slow
def test_two_tabs_hold_one_seat_and_one_may_close(site, visitor, duel):
    first = visitor(site)
    ben = duel(first)
    second = first.context.new_page()
    second.goto(first.url)
    expect(second).to_have_title(re.compile("^Your turn"))
    piece(second, "stack-1").click()
    ben.reach(2)
    for page in (first, second):
        assert_level_with(page, ben)
    first.close()
    ben.move()
    ben.reach(3)
    assert_level_with(second, ben)
    expect(prompt(second)).to_contain_text("Your turn")


def test_by_keyboard_the_fight_is_shown_as_the_server_told_it(site, visitor, duel):
    page = visitor(site, reduced_motion="reduce")
    ben = duel(page)
    assert_usable(page)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("deal 3 to each player")
    for key in ("Escape", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#told")).to_contain_text("You cannot attack yourself")
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("button", name="Attack Ben, 3 cards")).to_be_focused()
    page.keyboard.press("Enter")

    # Read in the frame in which the verdict is up, because it does not stay.
    corners = page.wait_for_function(
        """() => document.querySelector("[data-fate]") &&
            [...document.querySelectorAll(".duel-corner")].map((corner) => ({
                card: corner.querySelector(".card").ariaLabel.split(",")[0],
                total: +corner.querySelector(".duel-sum strong").textContent.replace(",", ""),
                dice: [...corner.querySelectorAll(".die")].map((die) => +die.ariaLabel.at(-1)),
                won: corner.dataset.fate === "won",
            }))"""
    ).json_value()
    fight = ben.reach(2)["events"][0]
    sides = [("attack", "attacking_card", "attacker"), ("defense", "defending_card", "defender")]
    for corner, (value, card, role) in zip(corners, sides, strict=True):
        rolls = [r for r in fight["rolls"] if r["for"].startswith("attack") == (value == "attack")]
        assert corner == {
            "card": fight[card]["name"],
            "total": fight[value] or fight[card][value],
            "dice": [face for roll in rolls for face in roll["faces"]],
            "won": fight["result"] == role,
        }
    settle(page, 2, skipping=True)
    expect(piece(page, "stack-1")).to_be_focused()


@pytest.mark.slow
def test_six_seats_fit_a_phone_and_names_stay_text(site, visitor):
    name = "<img src=x onerror=alert(1)>WW"
    page = visitor(site, PHONE, color_scheme="dark", has_touch=True)
    code = site.open_table(seats=["human"] * 6)
    sit(page, code, name)
    for letter in "WXYZ":
        site.join(code, letter * 30)
    expect(page.locator("#seats li bdi").nth(4)).to_have_text("Z" * 30)
    expect(page.locator("#seats li").first).to_contain_text(name)
    assert_usable(page)

    site.join(code, "<b>Ben</b>")
    expect(prompt(page)).to_contain_text("Your turn")
    for seat in range(6):
        expect(piece(page, f"stack-{seat}")).to_be_in_viewport(ratio=1)
    expect(piece(page, "stack-5")).to_contain_text("<b>Ben</b>")
    piece(page, "stack-5").tap()
    watcher = site.connect(code)
    watcher.reach(2)
    assert_level_with(page, watcher)
    assert log_lines(page)[1].startswith(name)
    assert page.locator("img[src=x]").count() == 0
    assert_usable(page)


@pytest.mark.slow
def test_fast_moves_build_no_backlog_for_a_spectator(site, visitor):
    code = site.open_table(seats=["human"] * 6)
    players = [site.connect(code, site.join(code, name)) for name in "ABCDEF"]
    page = visitor(site)
    # A seat that is no more, as after a restore.
    old = {"name": "playbench_seat", "value": "old", "domain": "127.0.0.1"}
    page.context.add_cookies([old | {"path": f"/{path}/{code}/"} for path in ("t", "ws/tables")])
    page.goto(f"/t/{code}/")
    settle(page, 1)
    expect(page.get_by_text("Watching", exact=True)).to_be_visible()
    piece(page, "stack-1").click()
    expect(page.locator("#told")).to_contain_text("You are watching")

    page.evaluate(
        """() => {
            window.shown = new Set();
            const note = () => shown.add(document.body.dataset.seq);
            new MutationObserver(note).observe(document.body, {attributeFilter: ["data-seq"]});
        }"""
    )
    play(*players, moves=12)
    assert_level_with(page, players[0], skipping=False)
    assert page.evaluate("shown.size") < 6


@pytest.mark.slow
def test_cards_show_their_words_until_they_are_drawn(site, visitor, duel):
    page = visitor(site)
    page.route("**/faces/", lambda route: route.fulfill(json={"pending": True, "faces": {}}))
    card = duel(page).reach(1)["view"]["turned_up"]
    expect(piece(page, "attack-card")).to_contain_text(f"{card['name']}Attack {card['attack']:g}")
    page.unroute("**/faces/")
    expect(piece(page, "attack-card").locator("img")).to_have_js_property("naturalWidth", 375)


def test_a_game_with_no_board_is_played_on_the_plain_one(site, visitor):
    page = sit(visitor(site, PHONE), site.open_table("sealed-bid", ["human", "random"]), "Ann")
    expect(page.get_by_role("group", name="Your moves").get_by_role("button")).to_have_count(3)
    assert_usable(page)
    press(page, "Bid 2")
    expect(piece(page, "spent.0")).to_have_text("2")
    click_to_the_end([page], ".plain-moves button")
    expect(prompt(page)).to_contain_text("after 3 turns")
    expect(page.locator("#scores li")).to_have_count(2)


@pytest.mark.slow
def test_a_board_that_fails_gives_way_to_the_plain_one(site, visitor, duel, console_errors):
    page = visitor(site)
    faulty = "export const createBoard = () => ({ show() { throw new Error('a fault'); } });"
    page.route(
        "**/shape-duel.js", lambda route: route.fulfill(body=faulty, content_type="text/javascript")
    )
    ben = duel(page)
    press(page, "Attack Ben")
    ben.reach(2)
    settle(page, 2)
    assert "a fault" in console_errors.pop()


@pytest.mark.slow
def test_a_broken_table_says_so_and_keeps_its_log(site, visitor):
    page = sit(visitor(site), site.open_table("fragile:raises", ["human", "random"]), "Ann")
    page.locator(".plain-moves button").first.click()
    expect(prompt(page)).to_contain_text("this table cannot go on")
    page.reload()
    expect(page.locator("#events")).to_contain_text("Ann plays the")
    expect(page.locator("#board")).to_be_hidden()
    expect(page.get_by_role("button", name="Send feedback")).to_be_visible()
