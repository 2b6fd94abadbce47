"""Each kind of Free Table move, by tapping, by dragging and by keyboard."""

import json
import random
import re
from itertools import permutations

import pytest
from playwright.sync_api import expect

from rules.games.free_table import moves
from tests.frontend.browser.free_players import Person, sampler, seat_two
from tests.frontend.browser.pages import DESKTOP, PHONE, assert_usable, prompt, settle, sit

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def variant(site):
    return sampler(site)


@pytest.fixture
def people(site, visitor, variant):
    return seat_two(site, visitor, variant)


def test_the_browser_packs_every_verb_as_the_rules_read_it(site, visitor):
    rng, page = random.Random(1), visitor(site)
    cases = [
        (moves.Verb(verb), {field: draw(width) for field, width in fields.items()})
        for verb, fields in moves.FIELDS.items()
        for draw in (lambda width: 2**width - 1, rng.getrandbits, lambda width: -1)
    ]
    orders = [*permutations(range(4)), range(moves.MAX_LOOK)[::-1]]
    page.goto("/")
    packed, numbers, limits = page.evaluate(
        """async (text) => {
            const [cases, orders] = JSON.parse(text);
            const module = await import("/static/boards/free-table/moves.js");
            const limits = Object.entries(module).filter(([name]) => /^[A-Z]/.test(name));
            const packed = cases.map(([verb, values]) => String(module.move(verb, values)));
            return [packed, orders.map(module.orderNumber), Object.fromEntries(limits)];
        }""",
        json.dumps([[(verb.name.lower(), each) for verb, each in cases], [*map(list, orders)]]),
    )
    assert packed == [str(moves.number(verb, **values)) for verb, values in cases]
    for order, number in zip(orders, numbers, strict=True):
        assert moves.order_of(number, len(order)) == list(order)
    assert limits.pop("MAX_CARRIED") == moves.FIELDS[moves.Verb.CARRY]["which"]
    assert limits.pop("STEPS") == list(moves.STEPS)
    assert limits == {name: getattr(moves, name) for name in limits}


@pytest.mark.parametrize("touch", [True, pytest.param(False, marks=slow)], ids=["touch", "mouse"])
def test_cards_are_dragged_and_dropped(site, visitor, variant, touch):
    ann, ben = seat_two(site, visitor, variant, PHONE if touch else DESKTOP, touch)
    ann.drag(ann.zone("Beasts"), ann.card(0)).did("draws")
    first, *rest = ann.names()
    assert len(rest) == 4
    assert not ben.knows_of(first)
    ann.drag(ann.card(first), ann.zone("Table")).did(first)
    expect(ben.card(first, "Table")).to_be_visible()
    ben.drag(ben.card(first, "Table"), ben.zone("Discard")).did(first)
    assert ann.names("Discard") == [first]


@slow
@pytest.mark.parametrize("touch", [True, False], ids=["touch", "mouse"])
def test_a_drag_reorders_attaches_and_carries_several(site, visitor, variant, touch):
    ann, ben = seat_two(site, visitor, variant, PHONE if touch else DESKTOP, touch)
    a, b, c, d = ann.names()
    box = ann.card(a).bounding_box()
    ann.drag(ann.card(c), (box["x"] + 4, box["y"] + box["height"] / 2))
    ann.until(lambda: ann.names() == [c, a, b, d])
    ann.tap(ann.zone("Hand"), "Select several", ann.card(a), ann.card(b))
    ann.drag(ann.card(b), ann.zone("Table")).did(b)
    assert ben.names("Table") == [a, b]
    ann.drag(ann.card(b, "Table"), ann.card(a, "Table")).tap(f"Attach to {a}").did("attaches")
    expect(ben.card(b, "Table")).to_have_accessible_name(re.compile("attached"))
    ann.tap(ann.card(b, "Table"), *["More…"] * touch, "Detach").did("detaches")
    assert "on" not in ben.part("Table")["cards"][1]


@slow
def test_a_deck_is_drawn_from_looked_at_and_arranged(people):
    ann, ben = people
    ann.tap(ann.zone("Omens"), "More…", "Look at the top…", "6").did("looks at")
    known = [card["name"] for card in ann.part("Omens")["known"]]
    assert not any(map(ben.knows_of, known))
    assert_usable(ann.page)
    a, b, c, d, e, f = known
    ann.tap(f"Bottom: {a}", f"Up: {d}", f"Take: {b}").did(b)
    ann.tap(f"Down: {e}", "Put back in this order").did("Omens")
    assert [card["name"] for card in ann.part("Omens")["known"]] == [d, c, f, e, a]
    assert not any(map(ben.knows_of, known))

    ben.tap(ben.zone("Omens"), "More…", "Draw from the bottom").did("bottom")
    ben.tap(ben.zone("Omens"), "Draw several…", "2").did("draws")
    assert ben.names()[4:] == [a, d, c]
    ann.tap(ann.zone("Omens"), "More…", "Show the top…", "1", "Show to Ben").did("shows")
    expect(ben.page.get_by_label(f"Top of Omens: {f}")).to_be_visible()
    ann.tap(ann.zone("Omens"), "More…", "Move several…", "2", ann.zone("Table"), "Face up").did(e)
    assert ben.names("Table") == [f, e]


@slow
def test_a_hand_is_sorted_shown_and_taken_from(people):
    ann, ben = people
    ann.tap(ann.zone("Hand"), "Sort…", "Sort by name, in reverse")
    a, b, c, d = sorted(ann.names(), reverse=True)
    ann.until(lambda: len(ann.sent) == 1 and ann.state["seq"] == 2)
    assert ann.names() == [a, b, c, d]
    ann.tap(ann.card(a), "More…", "Reorder…", "Move right", "Move right", "Done")
    ann.until(lambda: ann.names() == [b, c, a, d])

    ann.tap(ann.card(c), "More…", "Show…", "Show to Ben").did("shows")
    assert ben.names("Hand", of=ann) == [c, None, None, None]
    expect(ben.page.locator("#told")).to_contain_text(c)
    ben.tap(ben.zone("Hand", of=ann), "Ask to see it").did("asks")
    expect(prompt(ann.page)).to_have_text("Ben asks to see your hand.")
    ann.tap("Decline").did("Ann")
    assert not any(map(ben.knows_of, [a, b, d]))
    ben.tap(ben.zone("Hand", of=ann), "Ask to see it").did("asks")
    ann.tap("Show it…", "Show to Ben").did("shows")
    assert sorted(ben.names("Hand", of=ann)) == [d, c, b, a]

    ann.tap(ann.zone("Hand", of=ben), "A random card…", "To my hand").did("random")
    assert (len(ann.names()), len(ben.names())) == (5, 3)
    ben.tap(ben.zone("Hand"), "More…", "At random…", "2", "Discard…", "Face up to Discard")
    assert len(ben.did("random").names("Discard")) == 2


@slow
def test_several_cards_move_at_once_and_go_home(people):
    ann, ben = people
    ann.tap(ann.zone("Omens"), "Draw").did("draws")
    a, b, c, d, omen = ann.names()
    ann.tap(ann.card(a), "More…", "Select several", ann.card(c), ann.card(omen), "Discard").did(
        omen
    )
    assert (ben.names("Discard"), len(ann.sent)) == ([a, c, omen], 2)
    ben.tap(ben.zone("Discard"), "Look through…")
    ben.page.locator(".free-gallery").get_by_role("button", name=c).tap()
    assert ben.tap("To my hand").did(c).names()[-1] == c
    ben.tap(ben.zone("Discard"), "Return to decks…", "Return each to its deck").did("returns")
    assert [ann.part(pile)["count"] for pile in ("Beasts", "Omens", "Discard")] == [17, 6, 0]

    # They go onto a pile in the order in which they were tapped.
    ann.tap(ann.zone("Hand"), "Select several", ann.card(d), ann.card(b), ann.zone("Omens"))
    ann.tap("On top").did("Omens")
    assert [card["name"] for card in ann.part("Omens")["known"]] == [b, d]
    ann.tap("New round…", "Cards for each player +1", "Deal a new round").did("new round")
    assert [len(each.names()) for each in people] == [5, 5]
    assert [ann.part(pile)["count"] for pile in ("Beasts", "Omens")] == [14, 6]


@slow
def test_a_card_is_shuffled_into_another_deck_with_one_line_in_the_log(people):
    ann, ben = people
    ann.tap(ann.card(0), ann.zone("Omens"), "Shuffle in").did("shuffles Beast")
    assert ben.last_line == "Ann shuffles a card from their hand into Omens."
    assert "known" not in ann.part("Omens")


@slow
def test_a_card_is_shown_to_two_players_of_three(site, visitor, variant):
    code = site.open_table(variant, ["human"] * 4)
    ann = Person(visitor(site, PHONE, has_touch=True), True, [])
    sit(ann.page, code, "Ann")
    others = [site.connect(code, site.join(code, name)) for name in ("Ben", "Cy", "Di")]
    settle(ann.page, 1)
    name = ann.caught_up().names()[0]
    ann.tap(ann.card(0), "More…", "Show…", "Show to several…", "Ben", "Di", "Show to these")
    ann.did("to Ben and Di")
    assert [name in json.dumps(each.reach(2)) for each in others] == [True, False, True]


@slow
def test_a_card_dropped_beside_those_in_a_row_joins_them(site, visitor):
    ann, _ = seat_two(site, visitor, "free-table:duel")
    ann.tap(ann.card(0), ann.zone("Field")).did("plays")
    _, y = ann.point(ann.card(0, "Field"))
    ann.drag(ann.card(0), (PHONE["width"] - 30, y)).did("plays")
    assert ann.part("Field")["count"] == 2


@slow
def test_a_face_down_card_is_peeked_at_marked_and_turned_up(people):
    ann, ben = people
    ann.tap(ann.zone("Omens"), ann.zone("Table"), "Face down").did("face down")
    ben.tap(ben.card(0, "Table"), "+ Wound", "+ Wound", "More…", "Peek").did("looks at")
    (name,) = ben.names("Table")
    assert name.startswith("Omen ")
    assert not ann.knows_of(name)
    expect(ann.card(0, "Table").locator(".felt-token")).to_have_text("2 Wound")
    ben.tap("Turn face up").did(name)
    assert ann.names("Table") == [name]


@slow
def test_tokens_and_cards_are_put_on_a_board_and_stacked(site, visitor):
    board = {"name": "Map", "grid": "hex", "width": 4, "height": 3}
    made = {"base": "free-table", "settings": {"tokens": "Flag", "rows": "", "player_rows": ""}}
    version = site.post("/variants", name="Mapped", sheets={"boards": [board]}, **made)
    ann, ben = seat_two(site, visitor, str(version["id"]))

    def lying():
        return [(card.get("name"), card["x"], card["y"]) for card in ben.part("Map")["cards"]]

    ann.tap(ann.spot("Map", 0, 0), "+ My Flag").did("Flag")
    ann.tap(ann.card("Flag", "Map"), ann.spot("Map", 3, 2)).did("Flag")
    ann.tap(ann.card(0), ann.spot("Map", 1, 1), "Turn left", "Face down").did("face down")
    assert lying() == [("Flag", 3, 2), (None, 1, 1)]
    assert ben.part("Map")["cards"][1]["turn"] == 5
    name = ben.names()[0]
    ben.tap(ben.card(0), ben.spot("Map", 2, 0), ben.spot("Map", 1, 1), "Lay here").did(name)
    ben.tap(ben.card("Flag", "Map"), "Remove").did("Flag")
    assert lying() == [(None, 1, 1), (name, 1, 1)]


@slow
def test_a_tile_goes_from_the_bag_to_the_board_and_back(site, visitor):
    ann, ben = seat_two(site, visitor, "free-table:tiles")
    full = ann.part("Land")["count"]
    ann.drag(ann.zone("Land"), ann.spot("Country", 0, 0))
    expect(ann.page.locator(".surface-ghost")).to_be_visible()
    assert not ann.sent
    ann.tap("Lay face up").did("Country")
    # A finger drags a tile after tapping it, and otherwise moves the board.
    ben.tap(ben.card(0, "Country")).drag(ben.card(0, "Country"), ben.spot("Country", -1, 0))
    assert ben.did("Country").part("Country")["cards"][0]["x"] == -1
    ben.tap(ben.card(0, "Country"), ben.zone("Land"), "Into Land").did("Land")
    assert (ann.names("Country"), ann.part("Land")["count"]) == ([], full)


@slow
def test_a_tile_is_drawn_turned_and_laid_by_keyboard(site, visitor):
    ann, ben = seat_two(site, visitor, "free-table:tiles", touch=False)
    keys = ann.page.keyboard

    def reach(target):
        for _ in range(60):
            if target.evaluate("(each) => each === document.activeElement"):
                return keys.press("Enter")
            keys.press("Tab")
        pytest.fail(f"Tab never comes to {target}.")

    reach(ann.zone("Land"))
    keys.press("Tab")
    expect(ann.button("Draw")).to_be_focused()
    keys.press("Enter")
    expect(ann.did("draws").zone("Land")).to_be_focused()
    tile = ann.names()[-1]
    for target in (ann.card(-1), ann.button("Lay on Country…")):
        reach(target)
    keys.press("ArrowRight")
    keys.press("Enter")
    for name in ("Turn right", "Lay here"):
        reach(ann.button(name))
    ann.did(tile)
    (laid,) = ben.part("Country")["cards"]
    assert (laid["name"], laid["x"], laid["y"], laid["turn"]) == (tile, 1, 0, 1)
    reach(ann.zone("Land"))
    keys.press("Escape")
    expect(ann.button("End my turn")).to_be_visible()


# A lit zone counts as covered if a tap on its middle would land on anything of the panel's.
_COVERED = """() => {
    const lit = [...document.querySelectorAll(".felt [data-lit]")];
    const covered = lit.filter((each) => {
        each.scrollIntoView({ block: "nearest", inline: "nearest" });
        const { x, y, width, height } = each.getBoundingClientRect();
        return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    const cut = [...document.querySelectorAll(".free-bar button")].filter((each) => {
        const { left, right, bottom, width } = each.getBoundingClientRect();
        const bar = each.parentElement.getBoundingClientRect();
        const { scrollWidth, clientWidth, scrollHeight, clientHeight } = each.firstChild;
        if (scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 4) return true;
        return left < bar.left - 1 || right > bar.right + 1 || bottom > innerHeight || width < 31;
    });
    return [lit.length, [...covered, ...cut].map((each) => each.textContent), scrollY];
}"""
_PLACES = """() => [...document.querySelectorAll(".felt-zone")]
    .map((each) => [each.offsetLeft, each.offsetTop, each.offsetWidth, each.offsetHeight])"""


@slow
@pytest.mark.parametrize("size", [(360, 640), (375, 553), (667, 331), (553, 375)], ids=str)
def test_a_pick_covers_and_moves_nothing(site, visitor, variant, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    ann, _ = seat_two(site, visitor, variant, viewport)
    ann.tap(ann.card(0), "Play to my Area").did("plays")
    ann.tap(ann.card(0), "Discard").did("discards")
    before = ann.page.evaluate(_PLACES)
    for thing in (ann.card(0), ann.card(0, "Area"), ann.zone("Beasts"), ann.zone("Discard")):
        ann.tap(thing)
        expect(prompt(ann.page)).to_contain_text("tap where")
        lit, faults, scrolled = ann.page.evaluate(_COVERED)
        assert (lit > 3, faults, scrolled) == (True, [], 0)
        assert ann.page.evaluate(_PLACES) == before
        ann.tap("More…")
        expect(ann.page.locator(".felt [data-lit]")).to_have_count(0)
        ann.tap("Close")
