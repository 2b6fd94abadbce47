"""No slip at a Free Table tells a secret or costs a turn."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from rules.games.free_table.moves import Verb, number, read
from tables.sockets import SEAT_COOKIE
from tests.frontend.browser import fingers
from tests.frontend.browser.free_players import Person, sampler, seat_two
from tests.frontend.browser.pages import DESKTOP, PHONE, piece, prompt, settle, sit

pytestmark = pytest.mark.slow
# Milliseconds between two taps. In any gap but 0, the first one's state comes.
GAPS = (0, 350)


@pytest.fixture(scope="module")
def variant(site):
    return sampler(site)


@pytest.fixture
def people(site, visitor, variant):
    return seat_two(site, visitor, variant, clock=True)


@pytest.fixture(params=["touch", "mouse"])
def either(request, site, visitor, variant):
    touch = request.param == "touch"
    return seat_two(site, visitor, variant, PHONE if touch else DESKTOP, touch, clock=True)


@contextmanager
def no_time_passing(person):
    """Stops a page's clock, so that taps are as quick on a busy machine as on any."""
    person.rest()
    clock = person.page.clock
    clock.pause_at(person.page.evaluate("Date.now() / 1000") + 3)
    yield clock
    clock.resume()


def twice(person, target, gap):
    target = person.button(target) if isinstance(target, str) else target
    with no_time_passing(person) as clock:
        point = person.point(target)
        person.hit(point)
        if gap:
            clock.run_for(100)
            answered(person)
            clock.run_for(gap - 100)
        person.hit(point)


def answered(person):
    """Waits until no move of theirs is on its way, and the last has been drawn."""
    answers = None
    while answers != len(person.sent):
        answers = person.answers
        person.page.wait_for_timeout(200)
        expect(prompt(person.page)).not_to_contain_text("Sending")


def verbs(person):
    """Returns the verbs of the moves that they have sent since the last call."""
    answered(person)
    sent, person.sent, person.answers = person.sent, [], 0
    return [Verb(read(move).verb) for move in sent]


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
    # It holds for whichever card is picked next.
    ann.tap(ann.card(1), ann.zone("Discard"))
    assert verbs(ann) == []
    ann.tap(ann.card(0), ann.zone("Area")).did("face down")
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


def test_a_tap_on_one_pawn_after_another_moves_neither(site, visitor):
    ann, _ = seat_two(site, visitor, "free-table:race")
    ann.tap(ann.card(0, "Mountain"), ann.card(1, "Mountain"))
    expect(ann.card(1, "Mountain")).to_have_attribute("aria-current", "true")
    ann.tap(ann.spot("Mountain", 3, 3)).did("Runner")
    ann.tap(ann.card(0, "Mountain"), ann.card(1, "Mountain"), "Select Ben's Runner")
    expect(ann.card(1, "Mountain")).to_have_attribute("aria-current", "true")
    assert verbs(ann) == [Verb.PLACE]


def test_a_double_tap_ends_one_turn(either):
    for gap, person in zip(GAPS, either, strict=True):
        twice(person, "End my turn", gap)
        assert verbs(person) == [Verb.END_MY_TURN]
        expect(person.button("End their turn…")).to_be_visible()
    ann, ben = either
    # A rival's turn is ended only by a second answer, which a double tap does not give.
    twice(ben, "End their turn…", 350)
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


def test_an_impatient_tap_on_a_slow_line_ends_no_turn(site, visitor, variant):
    code, delayed = site.open_table(variant), []
    page = visitor(site, PHONE, has_touch=True, reduced_motion="reduce")
    page.route_web_socket(
        "**/ws/tables/**",
        lambda socket: socket.connect_to_server() and socket.on_message(delayed.append),
    )
    sit(page, code, "Ann")
    site.join(code, "Ben")
    piece(page, "zone-0").tap()
    point = fingers.middle(page.get_by_role("button", name="Draw", exact=True))
    page.touchscreen.tap(*point)
    end_turn = page.get_by_role("button", name="End my turn").bounding_box()
    assert end_turn["x"] < point[0] < end_turn["x"] + end_turn["width"]
    page.wait_for_timeout(1200)
    assert (
        page.evaluate("(point) => document.elementFromPoint(...point).className", point)
        == "free-shield"
    )
    assert len(delayed) == 1


def test_a_doubled_or_held_key_is_one_press(people):
    ann, _ = people
    die, keys = ann.page.locator(".felt-die").first, ann.page.keyboard
    with no_time_passing(ann) as clock:
        for _ in range(2):
            die.press("Enter")
            answered(ann)
            clock.run_for(200)
        assert verbs(ann) == [Verb.ROLL]
        for _ in range(3):
            clock.run_for(600)
            die.focus()
            keys.down("Enter")
            answered(ann)
        assert verbs(ann) == [Verb.ROLL]


def test_a_button_that_a_rivals_move_brings_under_the_finger_takes_no_tap(people):
    ann, ben = people
    # Ben is about to end Ann's turn for her, as she ends it herself.
    with no_time_passing(ben.tap("End their turn…")):
        ann.tap("End my turn")
        ben.hit(fingers.middle(ben.button("End my turn")))
    assert verbs(ben) == []

    # Ben is about to turn a card, as Ann takes it.
    ann.tap(ann.card(0), ann.zone("Table")).did("plays")
    with no_time_passing(ben.tap(ben.card(0, "Table"))):
        ann.tap(ann.card(0, "Table"), ann.zone("Discard"))
        ben.hit(fingers.middle(ben.button("End my turn")))
        expect(told(ben)).to_have_text("Somebody has just moved that card.")
    assert verbs(ben) == []
    ben.end_turn()


def turn_up_six(person):
    """Prepares a move that makes the table shift, all but for the tap on "Face up"."""
    return person.tap(person.zone("Omens"), "More…", "Move several…", "6", person.zone("Table"))


def test_a_place_that_has_just_slid_under_the_finger_asks_first(people):
    ann, ben = people
    row = ben.page.locator(".felt-zone", has=ben.zone("Table"))
    with no_time_passing(ben.tap(ben.card(0))):
        was = row.bounding_box()
        turn_up_six(ann).tap("Face up")
        expect(row.locator(".felt-card")).to_have_count(6)
        now = row.bounding_box()
        assert now["x"] + 20 < was["x"]
        ben.hit((now["x"] + 12, now["y"] + 6))
    expect(ben.button("Face up")).to_be_visible()
    assert verbs(ben) == []


def test_a_card_that_has_just_slid_under_the_finger_is_not_played(people):
    ann, ben = people
    ann.tap(ann.zone("Beasts"), "Draw").did("draws")
    ann.tap(ann.zone("Hand"), "More…", "Select all", "More…").rest()
    with no_time_passing(ben) as clock:
        first, was = ben.card(0), ben.card(0).bounding_box()
        ann.tap("Pass to Ben")
        expect(ben.page.locator(".felt-hands .felt-card")).to_have_count(9)
        expect(told(ben)).to_contain_text("Ann passes")
        aimed = was["x"] + was["width"] - 6, fingers.middle(first)[1]
        assert aimed[0] > first.bounding_box()["x"] + first.bounding_box()["width"]
        with fingers.finger(ben.page, aimed) as slide:
            slide(ben.zone("Table"))
            clock.run_for(700)
    expect(ben.button("Face up")).to_be_visible()
    assert verbs(ben) == []


def test_a_card_is_read_in_a_search_without_being_taken(people):
    ann, _ = people
    ann.tap(ann.zone("Omens"), "More…", "Search…", "Search").did("searches").rest()
    closer = fingers.hold(ann.page, ann.page.locator(".free-gallery button").first)
    expect(closer.get_by_role("img", name="Omen 1")).to_be_visible()
    assert verbs(ann) == [Verb.SEARCH]


def test_a_state_waits_for_a_drag_to_end(people):
    ann, ben = people
    name, laid = ben.names()[0], ben.page.locator(".felt-middle .felt-card")
    with no_time_passing(ben) as clock, fingers.finger(ben.page, ben.point(ben.card(0))) as slide:
        slide(ben.zone("Discard"))
        aimed = ben.zone("Discard").bounding_box()
        turn_up_six(ann).tap("Face up")
        while not ben.names("Table"):
            ben.page.wait_for_timeout(20)
        clock.run_for(300)
        assert (ben.zone("Discard").bounding_box(), laid.count()) == (aimed, 0)
    ben.did(f"discards {name}")
    expect(laid).to_have_count(6)


@pytest.mark.parametrize("held_for", [300, 2500])
def test_a_card_that_is_taken_in_mid_drag_is_not_moved(people, held_for):
    ann, ben = people
    ann.tap(ann.card(0), ann.zone("Table")).did("plays")
    with no_time_passing(ben) as clock, fingers.finger(ben.page, ben.card(0, "Table")) as slide:
        slide(ben.zone("Discard"))
        ann.tap(ann.card(0, "Table"), "More…", "To my hand")
        while ben.names("Table"):
            ben.page.wait_for_timeout(20)
        clock.run_for(held_for)
    answered(ben)
    ben.caught_up()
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


def test_an_unknown_card_is_not_seen_by_a_slip_into_ones_own_row(people):
    ann, _ = people
    ann.tap(ann.zone("Omens"), ann.zone("Table"), "Face down").did("face down")
    verbs(ann)
    ann.drag(ann.card(0, "Table"), ann.zone("Area")).tap("Close")
    ann.tap(ann.card(0, "Table"), "More…", "To my Area…", "Close")
    ann.tap(ann.card(0, "Table"), ann.zone("Area"))
    assert verbs(ann) == []
    ann.tap("Move here, and see it").did("Omen . face down")


def test_a_twitch_is_no_drop(people):
    ann, _ = people
    ann.rest()
    x, y = ann.point(ann.zone("Beasts"))
    ann.drag((x, y), (x + 12, y + 3))
    expect(ann.button("Draw")).to_be_visible()
    # A flick from the hand, as if to scroll the page.
    with no_time_passing(ann):
        fingers.drag(ann.page, ann.point(ann.card(0)), ann.zone("Table"))
    expect(ann.button("Face up")).to_be_visible()
    assert verbs(ann) == []


def test_one_person_in_both_seats_ends_one_turn_at_a_time(site, visitor, variant):
    code = site.open_table(variant)
    token = site.post(f"/tables/{code}/join", name="Ann", all_seats=True)["token"]
    page = visitor(site, PHONE, has_touch=True, reduced_motion="reduce")
    page.context.add_cookies([{"name": SEAT_COOKIE, "value": token, "url": site.url}])
    page.clock.install()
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
