"""No slip at a Free Table tells a secret or costs a turn."""

import pytest
from playwright.sync_api import expect

from rules.games.free_table.moves import Verb, number, read
from tables.sockets import SEAT_COOKIE
from tests.frontend.browser import fingers
from tests.frontend.browser.free_players import Person, sampler, seat_two
from tests.frontend.browser.pages import DESKTOP, PHONE, prompt, settle

pytestmark = pytest.mark.slow
# Milliseconds between two taps: before the first one's state has come, and after.
GAPS = (0, 250)


@pytest.fixture(scope="module")
def variant(site):
    return sampler(site)


@pytest.fixture
def people(site, visitor, variant):
    return seat_two(site, visitor, variant)


@pytest.fixture(params=["touch", "mouse"])
def either(request, site, visitor, variant):
    touch = request.param == "touch"
    return seat_two(site, visitor, variant, PHONE if touch else DESKTOP, touch)


def twice(person, target, gap):
    person.rest()
    point = person.point(person.button(target) if isinstance(target, str) else target)
    person.hit(point)
    person.page.wait_for_timeout(gap)
    person.hit(point)


def verbs(person):
    """Returns the verbs of the moves sent since the last call, once no more can be on their way."""
    person.page.wait_for_timeout(600)
    sent, person.sent[:] = [Verb(read(move).verb) for move in person.sent], []
    return sent


def told(person):
    return person.page.locator("#told")


def test_face_down_never_lands_face_up(people):
    ann, ben = people
    secret = ann.names()[0]
    ann.tap(ann.card(0), "Face down")
    expect(ann.button("Discard")).to_be_disabled()
    expect(ann.zone("Discard")).not_to_have_attribute("data-lit", "")
    ann.hit(ann.point(ann.button("Discard")))
    ann.tap(ann.zone("Discard"))
    expect(told(ann)).to_contain_text("Discard lies face up.")
    ann.drag(ann.card(0), ann.zone("Discard"))
    assert verbs(ann) == []
    ann.tap(ann.zone("Area")).did("face down")
    # It stays down from row to row, and is not discarded without a word.
    ann.tap(ann.card(0, "Area"), ann.zone("Table")).did("Table")
    ann.drag(ann.card(0, "Table"), ann.zone("Discard"))
    expect(ann.button("Face up to Discard")).to_be_visible()
    assert not ben.knows_of(secret)


def test_a_tap_on_one_pile_after_another_only_selects_it(people):
    ann, _ = people
    ann.tap(ann.card(0), "Discard").did("discards")
    verbs(ann)
    for name in ("Discard", "Beasts", "Discard", "Omens", "Beasts"):
        ann.tap(ann.zone(name))
        expect(ann.zone(name)).to_have_attribute("aria-current", "true")
        expect(ann.page.locator(".felt [aria-current]")).to_have_count(1)
    assert verbs(ann) == []


def test_a_double_tap_ends_one_turn(either):
    for gap, person in zip(GAPS, either, strict=True):
        twice(person, "End my turn", gap)
        assert verbs(person) == [Verb.END_MY_TURN]
        expect(person.button("End their turn…")).to_be_visible()
    ann, ben = either
    # A rival's turn is ended only by a second answer, which a double tap does not give.
    twice(ben, "End their turn…", 250)
    assert verbs(ben) == []
    ben.tap("End Ann's turn").did("ends Ann's turn")
    assert ann.state["view"]["turns"] == 3


def test_a_double_tap_on_a_button_or_a_die_is_one_tap(either):
    ann, _ = either
    for gap in GAPS:
        for pick, target, verb in (
            ([ann.zone("Beasts")], "Draw", Verb.PULL),
            ([ann.zone("Beasts")], "Shuffle", Verb.SHUFFLE),
            ([ann.card(0)], "Play to my Area", Verb.MOVE),
            ([ann.card(1)], ann.zone("Discard"), Verb.MOVE),
            ([], ann.page.locator(".felt-die").first, Verb.ROLL),
            ([], "Roll all", Verb.ROLL),
        ):
            twice(ann.tap(*pick), target, gap)
            assert verbs(ann) == [verb]
            expect(prompt(ann.page)).to_contain_text("Your turn.")
    # On a counter, two taps are meant as two.
    twice(ann.tap(ann.zone("Points")), "+1", 0)
    assert verbs(ann) == [Verb.COUNT] * 2


def test_what_shows_or_sweeps_much_is_not_reached_by_a_double_tap(people):
    ann, ben = people
    ann.tap(ann.card(0), "Discard").did("discards")
    verbs(ann)
    for way, last, answer in (
        ([ann.zone("Hand")], "Show my hand…", "Show to everyone"),
        ([ann.card(0), "More…"], "Show…", "Show to Ben"),
        ([ann.zone("Beasts"), "More…"], "Search…", "Search"),
        ([ann.zone("Beasts"), "More…"], "Look at the top…", "1"),
        ([ann.zone("Beasts")], "Draw several…", "2"),
        ([ann.zone("Discard")], "Return to decks…", "Return each to its deck"),
        ([ann.zone("Hand", of=ben)], "A random card…", "To my hand"),
        ([], "New round…", "Deal a new round"),
        ([], "Result…", "End the game with no winner"),
    ):
        twice(ann.tap(*way), last, 100)
        expect(ann.button(answer)).to_be_visible()
        ann.page.keyboard.press("Escape")
    assert verbs(ann) == []


def test_a_doubled_or_held_key_is_one_press(people):
    ann, _ = people
    die, keys = ann.page.locator(".felt-die").first, ann.page.keyboard
    die.press("Enter")
    ann.page.wait_for_timeout(200)
    keys.press("Enter")
    assert verbs(ann) == [Verb.ROLL]
    die.focus()
    for _ in range(4):
        keys.down("Enter")
        ann.page.wait_for_timeout(300)
    assert verbs(ann) == [Verb.ROLL]


def test_a_button_that_a_rivals_move_brings_under_the_finger_takes_no_tap(people):
    ann, ben = people
    # Ben is about to end Ann's turn for her, as she ends it herself.
    ben.tap("End their turn…").rest()
    ann.tap("End my turn")
    ben.hit(ben.point(ben.page.locator(".free-bar", has_text="End my turn")))
    ben.hit(fingers.middle(ben.button("End my turn")))
    assert verbs(ben) == []

    # Ben is about to turn a card, as Ann takes it.
    ann.caught_up().tap(ann.card(0), ann.zone("Table")).did("plays")
    ben.tap(ben.card(0, "Table"))
    ann.tap(ann.card(0, "Table"), ann.zone("Discard"))
    ben.hit(fingers.middle(ben.button("End my turn")))
    expect(told(ben)).to_have_text("Somebody has just moved that card.")
    assert verbs(ben) == []


def test_a_place_that_has_just_slid_under_the_finger_asks_first(people):
    ann, ben = people
    ben.tap(ben.card(0)).rest()
    was = ben.zone("Table").locator("xpath=ancestor::*[contains(@class, 'felt-zone')]")
    box = was.bounding_box()
    ann.tap(ann.zone("Omens"), "More…", "Move several…", "6", ann.zone("Table"), "Face up")
    ben.card(0).page.locator(".felt-middle .felt-card").first.wait_for()
    now = was.bounding_box()
    assert now["x"] + 4 < box["x"]
    ben.hit((now["x"] + 3, now["y"] + 8))
    expect(ben.button("Face up")).to_be_visible()
    assert verbs(ben) == []


def test_a_state_waits_for_a_tap_or_a_drag_to_end(people):
    ann, ben = people
    name = ben.names()[0]
    ann.tap(ann.zone("Omens"), "More…", "Move several…", "6", ann.zone("Table")).rest()
    ann_taps = ann.point(ann.button("Face up"))
    with fingers.finger(ben.page, ben.point(ben.card(0))) as slide:
        slide(aimed := ben.point(ben.zone("Discard")))
        ann.hit(ann_taps)
        while ben.state["seq"] == 1:
            ben.page.wait_for_timeout(20)
        ben.page.wait_for_timeout(200)
        assert ben.point(ben.zone("Discard")) == aimed
        expect(ben.page.locator(".felt-middle .felt-card")).to_have_count(0)
    ben.did(f"discards {name}")
    expect(ben.page.locator(".felt-middle .felt-card")).to_have_count(6)


def test_a_card_that_is_taken_in_mid_drag_is_not_moved(people):
    ann, ben = people
    ann.tap(ann.card(0), ann.zone("Table")).did("plays")
    ann.tap(ann.card(0, "Table"), "More…").rest()
    with fingers.finger(ben.page, ben.point(ben.card(0, "Table"))) as slide:
        slide(ben.zone("Discard"))
        ann.tap("To my hand")
        while ben.part("Hand", of=ann)["count"] < 4:
            ben.page.wait_for_timeout(20)
    verbs(ben)
    assert (ben.names("Discard"), len(ann.names())) == ([], 4)


def test_no_drop_shows_a_card_to_the_wrong_eyes(either):
    ann, ben = either
    for source, target, answer in (
        (ann.zone("Beasts"), ann.zone("Discard"), "Face up to Discard"),
        (ann.zone("Beasts"), ann.zone("Table"), "Face up"),
        (ann.zone("Beasts"), ann.zone("Hand", of=ben), "Give to Ben"),
        (ann.card(0), ann.zone("Hand", of=ben), "Pass to Ben"),
        (ann.card(0), ann.zone("Area", of=ben), "Face up"),
        (ann.card(0), ann.zone("Beasts"), "On top"),
    ):
        ann.drag(source, target)
        expect(ann.button(answer)).to_be_visible()
        ann.tap("Close")
    ann.drag(ann.card(0), ann.page.locator(".felt-die").first)
    ann.drag(ann.card(0), ann.page.locator("#prompt"))
    assert verbs(ann) == []


def test_a_twitch_is_no_drop(people):
    ann, _ = people
    ann.rest()
    x, y = ann.point(ann.zone("Beasts"))
    ann.drag((x, y), (x + 12, y + 3))
    expect(ann.button("Draw")).to_be_visible()
    # A flick from the hand, as if to scroll the page.
    session, (start, end) = (
        ann.page.context.new_cdp_session(ann.page),
        map(ann.point, (ann.card(0), ann.zone("Table"))),
    )
    now = ann.page.evaluate("Date.now() / 1000")
    for step, (kind, points) in enumerate(
        [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]
    ):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, "timestamp": now + step * 0.04}
        session.send("Input.dispatchTouchEvent", event)
    expect(ann.button("Face up")).to_be_visible()
    assert verbs(ann) == []


def test_one_person_in_both_seats_ends_one_turn_at_a_time(site, visitor, variant):
    code = site.open_table(variant)
    token = site.post(f"/tables/{code}/join", name="Ann", all_seats=True)["token"]
    page = visitor(site, PHONE, has_touch=True, reduced_motion="reduce")
    page.context.add_cookies([{"name": SEAT_COOKIE, "value": token, "url": site.url}])
    ann = Person(page, True, [])
    page.goto(f"/t/{code}/")
    settle(page, 1)
    for turns, gap in enumerate(GAPS, 1):
        twice(ann, "End my turn", gap)
        assert verbs(ann) == [Verb.END_MY_TURN]
        assert (ann.state["view"]["turns"], ann.state["seat"]) == (turns, turns % 2)

    # What was begun for one seat is not finished for the next.
    other_tab = site.connect(code, token)
    ann.tap(ann.zone("Beasts")).rest()
    with fingers.finger(page, ann.point(ann.zone("Beasts"))) as slide:
        slide(ann.zone("Hand"))
        assert other_tab.move(number(Verb.END_MY_TURN, 2))["type"] == "ack"
        settle(page, 4)
        page.wait_for_timeout(600)
    assert verbs(ann) == []
    expect(page.locator(".felt [aria-current]")).to_have_count(0)
