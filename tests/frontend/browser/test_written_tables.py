"""People play written rules on phones, by touch, with no board of the game's own."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontend.browser.felts import HELD, phone
from tests.frontend.browser.pages import assert_usable, log_lines, piece, press, prompt
from tests.frontend.browser.tappers import Tapper
from tests.rules.workshop.showing.games import GOODS, LANDS, NAMES, PARLOUR

pytestmark = pytest.mark.slow

TILES = """
players = seats(1)
class Card:
    shape = "square"
class Player:
    hand = hand(cards)
board = grid()
def play():
    for player in turns(laps=2):
        with menu(player):
            for tile in player.hand:
                for cell in board.empty_cells:
                    for rotation in range(4):
                        if option("Lay {tile} at {cell}, turned {rotation}"):
                            tile.move_to(cell, rotation=rotation)
"""
CREW = """
players = seats(7)
class Card:
    cost: int
class Cell:
    keeper = shown(Player)
class Player:
    vote = secret(["aye", "nay"])
    aboard = shown(False)
market = row(cards)
board = grid(2, 1, holds=int)
def play():
    me = players[0]
    begin_turn(players[1])
    board.at(0, 0).keeper = me
    board.at(1, 0).keeper = me.next
    for player in choose_several(me, players, "Take {} aboard", least=2, most=3, done="Cast off"):
        player.aboard = True
    choose(me.next, market, "Buy {}").move_to(box)
    choose(me.previous, range(0), "Block {}", decline="Let it pass")
    choose(me, range(0), "Block {}", decline="Let it pass")
"""


def open_written(site, name, text, players, rows=()):
    """Returns the code of a new table for these rules."""
    # New rows would take a template, and test_card_sizes.py has those at a table.
    texts = {"rules": text, "rulebook": "", "templates": '[fronts.Card]\nlook = "plain"'}
    changes = {"texts": texts, "sheets": {"cards": rows} if rows else {}}
    version = site.post("/variants", name=name, base="workshop:tic-tac-toe", **changes)
    return site.open_table(version["id"], ["human"] * players)


def answer(player, label):
    def offered(state):
        return [move["id"] for move in state["moves"] if move["label"].startswith(label)]

    player.until(offered)
    player.reach(player.move(offered(player.state)[0])["seq"])


def test_cards_players_and_numbers_are_chosen_by_touch(site, visitor):
    code = open_written(site, "Parlour", PARLOUR, 4, GOODS)
    ann = Tapper(page := phone(visitor, site), code, "Ann")
    others = [site.connect(code, site.join(code, name)) for name in ("<i>Ben", "Cyd", "Dov")]
    expect(page.locator(f"{HELD}[data-lit]")).to_have_count(4)
    ann.choose("Play Apple")
    ann.choose("Play Apple")
    ann.choose("Send Apple to Cyd")
    expect(page.get_by_role("group", name="Cyd").locator(".felt-token").first).to_have_text(
        "2 damage"
    )
    colors = "tokens => tokens.map(each => getComputedStyle(each).backgroundColor)"
    assert len(set(page.locator(".felt-token").evaluate_all(colors))) == 3
    ann.choose("Peek at card 2")
    ann.choose("Steal")
    expect(prompt(page)).to_have_text("Steal a card from <i>Ben's hand.")
    expect(page.locator(".felt-tray button")).to_have_count(1)
    ann.choose("Steal")
    for label in ("Scout", "Keep", "Tidy", "Discard Apple"):
        ann.choose(label)

    expect(page.locator(".felt-tray")).to_contain_text("Picked 1: Apple")
    expect(page.locator(f"{HELD}[aria-current]")).to_have_count(1)
    ann.done()
    ann.choose("Auction")
    page.get_by_role("slider").fill("36")
    answer(others[0], "Bid 5")
    expect(page.get_by_text("has chosen", exact=True)).to_have_count(1)
    press(page, "More")
    assert_usable(page)
    press(page, "Bid 37")
    for player in others[1:]:
        answer(player, "Bid 5")
    expect(page.locator(".felt-counter", has_text="secret")).to_contain_text("37")


def test_cells_dice_and_pairs_of_numbers_are_chosen_by_touch(site, visitor):
    code = open_written(site, "Lands", LANDS, 2)
    ann = Tapper(page := phone(visitor, site), code, "Ann")
    ben = site.connect(code, site.join(code, "Ben"))
    ann.moves()
    ann.tap(page.get_by_role("button", name="e2: mountains"))
    expect(page.locator("#told")).to_have_text("A scout goes one step.")
    ann.choose("Walk from a1 to b1")
    expect(page.get_by_role("button", name="b1: lake, Guard, Scout, 1 gold")).to_be_visible()
    answer(ben, "Roll")
    expect(page.get_by_role("button", name="Cup: hidden")).to_have_count(3)
    assert_usable(page)
    for label in ("Tempt", "Reroll"):
        ann.choose(label)
    ann.done()
    answer(ben, "Roll")
    ann.choose("Claim 7 times 4")
    expect(piece(page, "seat-0")).to_contain_text("out")


def test_a_picking_is_mended_and_a_reaction_names_its_cause(site, visitor):
    goods = [{"name": "Rope", "cost": 1, "text": "Ties a knot."}, {"name": "Oar", "copies": 3}]
    code = open_written(site, "Crew", CREW, 7, goods)
    ann = Tapper(page := phone(visitor, site, {"width": 390, "height": 844}), code, "Ann")
    others = [site.connect(code, site.join(code, name)) for name in NAMES[1:7]]
    ann.moves()
    expect(page.locator(".felt-seat .felt-counter")).to_have_count(0)
    expect(page.locator(".felt-text")).to_be_visible()
    colors = "tokens => tokens.map(each => getComputedStyle(each).backgroundColor)"
    assert len(set(page.locator(".felt-token").evaluate_all(colors))) == 2

    ann.tap("seat-1")
    expect(piece(page, "done")).to_be_disabled()
    for seat in (2, 3, 4):
        ann.tap(f"seat-{seat}")
    expect(page.locator("#told")).to_contain_text("You can pick only 3.")
    ann.tap("seat-2")
    # A state that changes nothing for Ann leaves her picks marked.
    site.host(code, "open_hands", on=True)
    expect(page.locator("#open-hands")).to_be_visible()
    expect(page.locator(".felt-who[aria-current]")).to_have_text(["Benhas the turn", "Dov"])
    assert not any(ann.sent)
    assert_usable(page)
    press(page, "Cast off")
    expect(page.locator(".felt-seat .felt-counter")).to_have_text(["Aboard✓"] * 2)
    assert "Ann: Take Ben and Dov aboard." in log_lines(page)

    answer(others[0], "Buy Oar")
    answer(others[-1], "Let it pass")
    expect(prompt(page)).to_have_text("Ben: Buy Oar. Let it pass.")
    expect(page.locator(".felt-vacancy")).to_have_count(1)
    expect(page.locator(".felt-news")).to_have_attribute("data-text", re.compile(r"Buy Oar\.$"))


def test_a_tile_is_turned_before_it_is_laid(site, visitor):
    code = open_written(site, "Tiles", TILES, 1, [{"name": "Road", "copies": 3}])
    ann = Tapper(page := phone(visitor, site), code, "Ann")
    ann.choose("Lay Road at (0, 0), turned 3")
    ann.choose("Lay Road at (-1, 0), turned 1")
    expect(page.locator('.surface-piece[data-spot="0-0"]')).to_have_attribute("data-turn", "3")
    expect(page.locator('.surface-piece[data-spot="-1-0"]')).to_have_attribute("data-turn", "1")
