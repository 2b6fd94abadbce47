"""Free Table's presets, each played by its rules to a declared result, on two phones."""

import re
from itertools import cycle, product

import pytest
from playwright.sync_api import expect

from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.frontend.browser.free_players import seat_two
from tests.frontend.browser.pages import assert_usable, log_lines, prompt

pytestmark = pytest.mark.slow


def assert_hands_are_private(*people):
    for one, other in (people, people[::-1]):
        held = one.part("Hand")["count"]
        expect(one.page.locator(".felt-hands .felt-card")).to_have_count(held)
        assert other.names("Hand", of=one) == [None] * held


def assert_won(winner, name, loser):
    winner.declare(name)
    expect(prompt(winner.page)).to_contain_text("You win after")
    expect(prompt(loser.page)).to_contain_text(f"{name} wins after")
    expect(loser.page.locator(".free-bar button")).to_have_count(0)


def fetch(person, deck, *names):
    """Searches a deck for the cards that the game below needs, since the deal is random."""
    person.tap(person.zone(deck), "More…", "Search…", "Search").did("searches")
    for name in set(names) - set(person.names()):
        person.page.locator(".free-gallery").get_by_role("button", name=name).tap()
        person.did(name)
    person.tap("Done").did("ends the search")


def test_the_duel(site, visitor):
    ann, ben = seat_two(site, visitor, "free-table:duel")
    fetch(ann, "Tide", "Grey Shark", "Shell Mail", "Bubble")
    fetch(ben, "Ember", "Ash Boar", "Hot Blade", "Flare")
    assert_hands_are_private(ann, ben)
    assert not ben.knows_of("Grey Shark")
    assert not ann.knows_of("Ash Boar")
    ann.tap(ann.zone("Ember", of=ben))
    expect(ann.page.locator("#told")).to_have_text("Only Ben may touch that.")

    def begin_turn(person, deck):
        if any(card.get("turn") for card in person.part("Field")["cards"]):
            person.tap(person.zone("Field"), "All upright").did("upright")
        person.count("Energy", 3 - person.part("Energy")["value"])
        person.tap(person.zone(deck), "Draw").did("draws")

    def turn_sideways(person, fighter):
        person.tap(person.card(fighter, "Field"), "Sideways").did(f"{fighter}.* sideways")

    def equip(person, fighter, gear):
        person.tap(person.card(gear), "More…", "Attach to…", person.card(fighter, "Field"))
        person.did(f"attaches {gear}")
        person.count("Energy", -3)

    ann.tap(ann.card("Grey Shark"), "Play to my Field").did("plays Grey Shark")
    turn_sideways(ann, "Grey Shark")
    equip(ann, "Grey Shark", "Shell Mail")
    expect(ben.card("Grey Shark", "Field", ann)).to_have_accessible_name(re.compile("sideways"))
    expect(ben.card("Shell Mail", "Field", ann)).to_have_accessible_name(re.compile("attached"))
    ann.end_turn()

    begin_turn(ben, "Ember")
    assert "Ben draws a card from their Ember." in log_lines(ann.page)
    ben.drag(ben.card("Ash Boar"), ben.zone("Field")).did("Ash Boar")
    turn_sideways(ben, "Ash Boar")
    equip(ben, "Ash Boar", "Hot Blade")
    ben.end_turn()

    begin_turn(ann, "Tide")
    ann.tap(ann.card("Bubble"), "Discard").did("Bubble")
    ann.count("Energy", -1)
    ann.tap(ann.card("Grey Shark", "Field"), "More…", "Shield +1").did("Shield")
    assert_usable(ann.page)
    ann.tap("Close")
    expect(ben.card("Grey Shark", "Field", ann).locator(".felt-token")).to_have_text("1 Shield")
    turn_sideways(ann, "Grey Shark")
    ann.count("Life", -4, of=ben)
    ann.end_turn()

    # The Shield stops the Flare, so the Boar goes for Ann.
    begin_turn(ben, "Ember")
    ben.tap(ben.card("Flare"), ben.zone("Discard")).did("Flare")
    ben.count("Energy", -1)
    ben.tap(ben.card("Grey Shark", "Field", ann), "More…", "Shield −1", "Close").did("Shield")
    expect(ann.page.locator(".felt-token")).to_have_count(0)
    turn_sideways(ben, "Ash Boar")
    ben.count("Life", -5, of=ann)
    ben.end_turn()

    begin_turn(ann, "Tide")
    turn_sideways(ann, "Grey Shark")
    ann.tap(ann.card("Ash Boar", "Field", ben), "More…", *["Damage +1"] * 4, "Close")
    expect(ben.card("Ash Boar", "Field").locator(".felt-token")).to_have_text("4 Damage")
    ben.caught_up().tap(ben.zone("Field"), "Select several", "Select all", "Discard").did("Boar")
    assert sorted(ann.names("Discard", of=ben)) == ["Ash Boar", "Flare", "Hot Blade"]
    expect(ann.page.locator(".felt-token")).to_have_count(0)

    while ben.part("Life")["value"] > 0:
        ann.end_turn()
        begin_turn(ben, "Ember")
        ben.end_turn()
        begin_turn(ann, "Tide")
        turn_sideways(ann, "Grey Shark")
        ann.count("Life", -4, of=ben)
    assert_hands_are_private(ann, ben)
    for one, other in ((ann, ben), (ben, ann)):
        unplayed = set(one.names()) - {*one.names("Discard"), *one.names("Field")}
        assert not any(map(other.knows_of, unplayed))
    assert_won(ann, "Ann", ben)
    assert ben.state["result"]["scores"] == [10, -1]


# Clockwise from the top, as a tile's sides are listed.
AROUND = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def best_lay(sides, country):
    """Returns the sides that touch, the cell and the turn of a tile's best place, if it has one."""
    free = {(x + dx, y + dy) for (x, y), (dx, dy) in product(country, AROUND)} - set(country)
    lays = []
    for (x, y), turn in product(sorted(free), range(4)):
        pairs = [
            (sides[side - turn], country[x + dx, y + dy][side - 2])
            for side, (dx, dy) in enumerate(AROUND)
            if (x + dx, y + dy) in country
        ]
        if all(mine == theirs for mine, theirs in pairs):
            lays.append((len(pairs), (x, y), turn))
    return max(lays, key=lambda lay: (lay[0], -abs(lay[1][0]) - abs(lay[1][1])), default=None)


def test_the_tile_game(site, visitor):
    ann, ben = seat_two(site, visitor, "free-table:tiles")
    rows = {row.name: row for row in preset(game_named("free-table"), "tiles").sheets["cards"]}
    sides = {name: row.model_dump()["sides"].split(" | ") for name, row in rows.items()}
    land = ann.part("Land")["count"]
    assert_hands_are_private(ann, ben)

    # An Estate is laid first, and turned so that its second half lies below.
    estate = ann.names()[0]
    ann.tap(ann.card(0), ann.spot("Country", 0, 0), "Turn right")
    expect(ann.page.locator(".surface-ghost")).to_have_attribute("data-turn", "1")
    assert_usable(ann.page)
    assert not ann.sent
    ann.tap("Lay here").did(estate)
    expect(ben.card(estate, "Country")).to_have_attribute("data-turn", "1")
    expect(ben.spot("Country", 0, 1)).to_have_accessible_name(re.compile(estate))
    country = {(0, 0): [sides[estate][0]] * 4, (0, 1): [sides[estate][1]] * 4}
    ann.end_turn()

    for number, (person, other) in enumerate(cycle([(ben, ann), (ann, ben)])):
        if not person.part("Land")["count"]:
            break
        person.tap(person.zone("Land"), "Draw").did("draws")
        tile = person.names()[-1]
        assert tile not in other.last_line
        assert_hands_are_private(ann, ben)
        touching, cell, turn = best_lay(sides[tile], country)
        spot = person.spot("Country", *cell)
        if number % 3:
            person.tap(person.card(-1), spot)
        else:
            person.drag(person.card(-1), spot)
        # A tile is turned before it is laid, or after.
        if number % 2:
            person.tap(*["Turn right"] * turn, "Lay here").did(tile)
        else:
            person.tap("Lay here").did(tile)
            person.tap(person.card(-1, "Country"), *["Turn left"] * (4 - turn), "Close")
        person.count("Points", [1, 3, 6, 10][touching - 1] + (touching > 1) * bonus(rows[tile]))
        laid = other.part("Country")["cards"][-1]
        assert (laid["name"], (laid["x"], laid["y"]), laid.get("turn", 0)) == (tile, cell, turn)
        expect(other.spot("Country", *cell)).to_have_accessible_name(re.compile(tile))
        country[cell] = [sides[tile][side - turn] for side in range(4)]
        if person.names("Pawns"):
            person.tap(person.card(0, "Pawns"), spot).did("Camp")
        person.end_turn()

    for person in (ann, ben):
        cards, seat = person.part("Country")["cards"], person.state["seat"]
        camps = [card for card in cards if card["name"] == "Camp" and card["seat"] == seat]
        around = product(camps, (-1, 0, 1), (-1, 0, 1))
        near = sum((camp["x"] + dx, camp["y"] + dy) in country for camp, dx, dy in around)
        person.count("Points", near - len(camps))
        expect(person.page.locator(".surface-piece[data-piece]")).to_have_count(1 + land + 4)
    points = [person.part("Points")["value"] for person in (ann, ben)]
    assert_won(*((ann, "Ann", ben) if points[0] >= points[1] else (ben, "Ben", ann)))
    assert ben.state["result"]["scores"] == points


def bonus(row):
    return int(row.model_dump().get("bonus") or 0)


JUMPS = {6: 11, 13: 8, 17: 22, 20: 16, 26: 30, 31: 25, 34: 27}
LUCKY, FINISH = {4, 9, 15, 23, 28}, 36


def cell_of(space):
    row, along = divmod(space - 1, 6)
    return (5 - along if row % 2 else along), 5 - row


def test_the_race(site, visitor):
    ann, ben = seat_two(site, visitor, "free-table:race")
    spaces = {ann: 1, ben: 1}
    assert_usable(ann.page)

    def runner(viewer, of):
        cards = viewer.part("Mountain")["cards"]
        return viewer.card([card["seat"] for card in cards].index(of.state["seat"]), "Mountain")

    def run(person, whose, space, dragged):
        if space == spaces[whose]:
            return
        spot = person.spot("Mountain", *cell_of(space))
        if dragged:
            person.drag(runner(person, whose), spot)
        else:
            # A tap on another Runner could also mean that one, so the table asks.
            person.tap(runner(person, whose), spot)
            expect(prompt(person.page)).not_to_contain_text("tap where it goes")
            if person.button("Put here").count():
                assert space in spaces.values()
                person.tap("Put here")
        person.did("Runner")
        spaces[whose] = space
        for viewer in (ann, ben):
            expect(runner(viewer, whose)).to_have_attribute(
                "data-spot", "{}-{}".format(*cell_of(space))
            )

    for number, (person, other) in enumerate(cycle([(ann, ben), (ben, ann)])):
        dragged = number % 4 < 2
        if "Second Wind" in person.names():
            person.tap(person.card("Second Wind"), "Discard").did("Second Wind")
            assert other.names("Discard")[-1] == "Second Wind"
            run(person, person, min(spaces[person] + 3, FINISH), dragged)
        person.tap("Roll all").did("rolls")
        dice = [part["value"] for part in other.state["view"]["tabletop"] if part["kind"] == "die"]
        assert other.last_line.endswith("rolls {} (d6), {} (d6).".format(*dice))
        stops = [min(spaces[person] + die, FINISH) for die in dice]
        stop = max(stops, key=lambda space: JUMPS.get(space, space))
        run(person, person, JUMPS.get(stop, stop), dragged)
        if stop == FINISH:
            break
        if stop in LUCKY and person.part("Luck")["count"]:
            person.drag(person.zone("Luck"), person.zone("Hand")).did("draws")
            assert other.last_line.endswith("draws a card from Luck.")
        if spaces[other] == spaces[person]:
            run(person, other, max(1, spaces[other] - 2), dragged)
        assert_hands_are_private(ann, ben)
        person.end_turn()
    assert_won(person, "Ann" if person is ann else "Ben", other)
