"""Each part, used as an author would, on a table with no rules."""

import pytest
from PIL import Image

import playbench
from cards.paint.painting import paint
from rules.engine.rng import seeded
from rules.engine.state import REFEREE, SPECTATOR
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.tabletop.parts.journal import CHOICE, ENDED
from rules.tabletop.parts.taps import gestures
from rules.viewing import events_for
from tests.rules.own_games.folders import rewrite

SOURCE = """
import playbench

class Row(playbench.CardRow):
    power: int = 1
    hunch: int = 777

class Tile(playbench.CardRow):
    sides: tuple[str, ...] = ()

class Bare(playbench.State):
    def setup(self):
        pass

    def moves(self, seat):
        return []

GAME = playbench.Game(
    slug="bare",
    name="Bare",
    players=(2, 3),
    state=Bare,
    sheets={"cards": Row, "own": Row, "bones": Tile},
    shapes={"bones": "domino"},
    own_decks=["own"],
    hidden_columns=["hunch"],
    pictures={"map.png": (3, 2)},
    show_known=True,
)
"""


@pytest.fixture
def bare(folder):
    home = folder / "bare"
    home.mkdir()
    (home / "game.py").write_text(SOURCE)
    (home / "cards.csv").write_text("name\n" + "\n".join("ABCDEFGH"))
    (home / "own.csv").write_text("name,copies\nCoin,2\nLand,1")
    (home / "bones.csv").write_text("name,sides\nLow,1 2\nHigh,5 6")
    Image.new("RGB", (30, 20), "#00ff00").save(home / "map.png")
    return home


class Table:
    """A game of three. A test calls its rules' methods, and `done` ends each move."""

    def __init__(self):
        self.state = preset(game_named("bare")).prepare(3).start(seeded(1), [])
        self.rules = self.state.rules
        self.cards = self.rules.cards()

    def done(self):
        self.state.journal.append(ENDED)

    def chose(self, seat, *cards):
        self.state.journal.append((CHOICE, seat, ("move", *cards)))

    def filled(self, zone, cards):
        zone.add(*cards)
        self.done()
        return zone

    def part(self, part, viewer=SPECTATOR, state=None):
        return (state or self.state).view(viewer)["tabletop"][part._number]

    def known(self, part, viewer=SPECTATOR):
        """Names the cards that a viewer knows in a hidden part, in a pile with their depths."""
        shown = self.part(part, viewer)
        cards = [card for card in shown.get("known", shown["cards"]) if card.get("known")]
        return "".join(f"{card['name']}{card.get('depth', '')}" for card in cards)

    def guesses(self, part, viewer=SPECTATOR):
        """Returns the contents that a part has in many redeals."""
        rng = seeded(2)
        twins = (self.state.redeal(viewer, rng) for _ in range(150))
        return {"".join(map(str, twin.parts[part._number])) for twin in twins}

    def log(self, viewer):
        return [
            each["text"] for each in events_for(self.state.events, viewer, ["Ann", "Ben", "Cy"])
        ]


@pytest.fixture
def table(bare):
    return Table()


# Zones and marks


def test_cards_are_drawn_from_the_bottom_and_put_under(table):
    deck, row = table.filled(table.rules.pile("Deck"), table.cards[:5]), table.rules.row("Row")
    assert (str(deck.deal(row, 2, bottom=True)), deck.take(bottom=True).name) == ("[A, B]", "C")
    deck.add(*row.take_all(), bottom=True)
    assert (str(list(deck)), deck.bottom.name) == ("[A, B, D, E]", "A")


def test_a_bag_is_drawn_from_evenly_and_shows_only_its_count(table):
    bag, drawn = table.rules.bag(cards=table.cards[:3]), []
    assert table.part(bag).items() >= {"kind": "pile", "bag": True, "count": 3, "cards": []}.items()
    for _ in range(300):
        drawn.append(bag.take())
        bag.add(drawn[-1])
    assert all(75 < drawn.count(card) < 125 for card in table.cards[:3])


def test_each_player_has_a_deck_whose_contents_are_open(table):
    rules = table.rules
    decks = [rules.pile("Deck", owner=n, cards=rules.cards("own", owner=n)) for n in rules.seats]
    table.done()
    assert len({card for deck in decks for card in deck}) == 9
    assert table.guesses(decks[1]) == {"CoinCoinLand", "CoinLandCoin", "LandCoinCoin"}
    copies = {
        face.key: face.copies for face in game_named("bare").faces(preset(game_named("bare")))
    }
    assert (copies["own/Coin"], copies["cards/A"]) == (6, 1)


def test_tokens_turns_and_attachments_are_shown_until_the_card_leaves_play(table):
    (a, b, *_), rules = table.cards, table.rules
    row, other, pile = table.filled(rules.row("Row"), [a, b]), rules.row("Other"), rules.pile("P")
    blank = table.state.digest()
    row.add_tokens(a, "Damage", 3)
    row.add_tokens(a, "Damage", -5)
    assert (row.tokens(a, "Damage"), table.state.digest()) == (0, blank)
    row.add_tokens(a, "Damage", 2)
    row.turn(a)
    row.attach(b, a)
    first, second = table.part(row)["cards"]
    assert (first["tokens"], first["turn"]) == ([{"name": "Damage", "count": 2}], 1)
    assert (second["on"], row.attached(a), row.host(b)) == (first["piece"], [b], a)
    other.add(row.take(a))
    assert (other.tokens(a, "Damage"), other.turned(a), row.host(b)) == (2, 1, None)
    other.deal(pile)
    assert (pile.tokens(a, "Damage"), pile.turned(a)) == (0, 0)


def test_marks_on_hidden_cards_stay_with_the_place_in_a_redeal(table):
    row = table.filled(table.rules.row("Row", face_up=False), table.cards)
    row.add_tokens(row[2], "Curse")
    row.attach(row[5], row[2])
    assert "card-" not in str(table.part(row))
    for seed in range(5):
        state = table.state.redeal(0, seeded(seed))
        twin = state.parts[0]
        assert list(twin) != list(row)
        assert (twin.tokens(twin[2], "Curse"), twin.host(twin[5])) == (1, twin[2])


def test_a_hidden_column_is_neither_printed_nor_sent(table):
    row = table.filled(table.rules.row("Row"), table.cards[:1])
    [card], game = table.part(row, REFEREE)["cards"], game_named("bare")
    assert (card["lines"], card["figures"]) == (["power 1"], [{"label": "Power", "value": "1"}])
    assert (row[0].hunch, "'777'" in str(next(iter(game.faces(preset(game)))))) == (777, False)


def test_a_layout_numbers_the_lines_of_each_area(table):
    rules = table.rules
    deck, board, hands = rules.pile("Deck"), rules.board("B"), [rules.hand(0), rules.hand(1)]
    free, market = rules.die(), rules.row("Market")
    rules.layout([board], [market, deck, *hands])
    shown = [table.part(part) for part in (board, market, deck, *hands, free)]
    places = [(each.get("line"), each.get("place")) for each in shown]
    assert places == [(0, 0), (1, 0), (1, 1), (0, 0), (0, 0), (None, None)]


# Boards


def test_a_growing_board_takes_dominoes_and_stacks(table):
    board, (low, high) = table.rules.board("Field"), table.rules.cards("bones")
    assert board.spots() == [board.spot(0, 0)]
    board.place(low, board.spot(0, 0).turned(3))
    board.place(high, (-1, -1))
    assert (board[0, -1], board[0, 0], len(board.spots())) == ((low, high), (low,), 10)
    board.turn(high, 1)
    assert (board[0, -1], board[-1, 0], board.take((0, -1))) == ((low,), (high,), low)
    [card] = table.part(board)["cards"]
    assert card.items() >= {"shape": "domino", "x": -1, "y": -1, "turn": 1}.items()
    assert gestures((low, board.spot(-2, 3).turned(1))) == {
        "taps": ["card-8", "spot-0--2-3"],
        "lay": {"piece": "card-8", "spot": "spot-0--2-3", "x": -2, "y": 3, "turn": 1},
    }


def test_a_pawn_walks_on_hexes_with_what_is_attached(table):
    rules = table.rules
    board = rules.board("Isle", 3, 3, grid="hex")
    pawn, flag = rules.pawn(owner=1), rules.token("Flag", color="red")
    board.place(pawn, (1, 1))
    board.place(flag, (0, 0))
    board.attach(flag, pawn)
    around = [spot[1:] for spot in board.neighbours(board.where(flag))]
    assert around == [(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)]
    board.place(pawn, board.step((1, 1), 1))
    assert (board[2, 2], board[1, 1], board.step((2, 2), 0)) == ((pawn, flag), (), None)
    first, second = table.part(board)["cards"]
    assert (first["shape"], first["seat"], second["color"]) == ("pawn", 1, "#c2342c")


def test_the_order_of_laying_face_down_tiles_tells_nothing(table):
    board = table.rules.board("Map", 8, 1)
    for card, x in zip(table.cards, (3, 1, 7, 0, 2, 6, 5, 4), strict=True):
        board.place(card, (x, 0), face_up=False)
    table.done()
    assert table.part(board)["cards"] == [
        {"back": "back", "x": x, "y": 0, "down": True} for x in range(8)
    ]
    board.look(1, (3, 0))
    board.place(table.cards[0], (0, 0))
    table.done()
    assert (table.known(board, 0), table.known(board, 1)) == ("", "A")


def test_a_board_shows_a_picture_from_the_games_folder(table):
    board, game = (
        table.rules.board("Map", 24, 16, grid="none", picture="map.png"),
        game_named("bare"),
    )
    [face] = [face for face in game.faces(preset(game)) if face.key == table.part(board)["face"]]
    painted = paint(face)
    assert (painted.warnings, painted.image.getpixel((20, 20))[:3]) == ([], (0, 255, 0))


def test_a_tile_needs_an_entry_for_each_side(bare):
    rewrite(bare / "bones.csv", "5 6", "5 6 7")
    with pytest.raises(playbench.Refused, match='"High" lists 3, but a domino has 2'):
        playbench.Match("bare")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("s.cards(owner=0)", 'add own_decks=["cards"]'),
        ("s.board('B', 2, 2).place(a, (2, 0))", "B has no cell (2, 0)"),
        ("s.board('B', 1, 1).place(s.cards('bones')[0], (0, 0))", "B has no cell (1, 0)"),
        ("s.board('B', 2)", "needs a width and a height"),
        ("s.board('B').place(a, s.board('C').spot(0, 0))", "a spot of another part"),
        ("s.board('B', 3, 2, picture='mop.png')", 'Did you mean "map.png"'),
        ("s.pile('P').add(s.pawn())", "cannot be hidden in P"),
        ("s.pawn(color='puce')", "neither like #3366cc"),
        ("s.bag(cards=[a]).top", "it has no top"),
        ("s.row('R').add_tokens(a, 'X')", "A is not in R"),
        ("s.pile('P', cards=[a]).attach(a, a)", "attached to itself"),
        ("s.pile('P', cards=[a]).show(a, to=7)", "There is no seat 7"),
        ("s.layout(s.pile('P'))", "a list of parts"),
    ],
)
def test_a_mistake_with_a_part_is_named(table, call, words):
    with pytest.raises((TypeError, ValueError, IndexError)) as error:
        eval(call, {"s": table.rules, "a": table.cards[0]})
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"domino"', '"dominoe"', 'Did you mean "domino"'),
        ('["own"]', '"own"', 'must be a list, such as ["own"]'),
        ('["hunch"]', '["text"]', "no column of your own"),
        ('"map.png"', '"world.png"', 'no PNG, JPEG, WebP or GIF file "world.png"'),
        ("(3, 2)", "(3, 200)", "each 1 to 64"),
    ],
)
def test_a_mistake_in_the_games_keywords_is_named(bare, old, new, words):
    rewrite(bare / "game.py", old, new)
    with pytest.raises(playbench.Refused) as error:
        game_named("bare")
    assert words in str(error.value)


# Knowledge


def test_a_look_is_told_to_the_looker_and_holds_until_a_shuffle(table):
    deck, hand = table.filled(table.rules.pile("Deck"), table.cards), table.rules.hand(1)
    assert str(deck.look(0, 2)) == "[H, G]"
    table.done()
    assert table.log(0) == ["Ann looks at the top 2 cards of Deck: H, G."]
    assert table.log(1) == table.log(SPECTATOR) == ["Ann looks at the top 2 cards of Deck."]
    assert (table.known(deck, 0), table.known(deck, 2)) == ("H0G1", "")
    deck.deal(hand)
    table.done()
    assert (table.known(deck, 0), table.known(hand, 0), table.guesses(hand, 0)) == (
        "G0",
        "H",
        {"H"},
    )
    deck.shuffle()
    table.done()
    assert (table.known(deck, 0), table.known(hand, 0)) == ("", "H")


def test_a_shown_card_is_remembered_until_a_card_leaves_the_hand_unseen(table):
    deck = table.filled(table.rules.pile("Deck"), table.cards[3:])
    hand = table.filled(table.rules.hand(0), table.cards[:3])
    hand.show(hand[1], to=2)
    deck.deal(hand)
    table.done()
    assert table.log(2) == ["1 card of Ann's Hand is shown to Cy: B."]
    assert (table.known(hand, 2), table.known(hand, 1)) == ("B", "")
    deck.add(hand.take(hand[0]))
    table.done()
    assert (table.known(hand, 2), table.known(deck, 2), table.known(deck, 0)) == ("", "", "A0")
    assert {"B" in guess for guess in table.guesses(hand, 2)} == {True, False}


def test_bots_know_what_went_openly_into_a_deck(table):
    rules = table.rules
    heaps = [table.filled(rules.pile("Heap", face_up=True), table.cards[n : n + 2]) for n in (0, 2)]
    decks = [rules.pile("Deck") for _ in heaps]
    for deck, heap in zip(decks, heaps, strict=True):
        deck.add(*heap.take_all())
        deck.shuffle()
    table.done()
    assert [table.guesses(deck) for deck in decks] == [{"AB", "BA"}, {"CD", "DC"}]
    assert table.known(decks[0]) == ""


def test_one_card_moved_openly_stays_known(table):
    deck = table.filled(table.rules.pile("Deck"), table.cards[2:])
    row = table.filled(table.rules.row("Row"), table.cards[:2])
    deck.add(row.take(row[0]))
    table.done()
    deck.add(row.take(), bottom=True)
    table.done()
    assert table.known(deck) == "A0B7"


def test_a_seat_follows_the_cards_that_it_reorders(table):
    deck = table.filled(table.rules.pile("Deck"), table.cards)
    for seat in (0, 1):
        top = deck.look(seat, 3)
    table.done()
    table.chose(0, tuple(top))
    deck.add(*[deck.take(card) for card in top])
    table.done()
    assert (table.known(deck, 0), table.known(deck, 1)) == ("F0G1H2", "")


SECRET_WAYS = {
    "together": "cards = row.take_all(); left.add(cards[1]); right.add(cards[0])",
    "one by one": "left.add(row.take(row[1])); right.add(row.take(row[0]))",
    "added first": "left.add(row[1]); right.add(row[0]); row.take_all()",
    "to a drawn zone": "s.random(2); row.deal(left); row.deal(right)",
    "shuffled in the open": "row.shuffle(); row.deal(left); row.deal(right)",
    "from cards()": "row.take_all(); done(); left.add(s.cards()[1]); right.add(s.cards()[0])",
}


@pytest.mark.parametrize("way", SECRET_WAYS)
def test_open_cards_that_the_rules_could_have_sent_either_way_are_secret(table, way):
    rules = table.rules
    row = table.filled(rules.row("Row"), table.cards[:2])
    left, right = rules.hand(0), rules.hand(1)
    names = {"s": rules, "row": row, "left": left, "right": right, "done": table.done}
    exec(SECRET_WAYS[way], names)
    table.done()
    assert (table.known(left, 2), table.guesses(left, 2)) == ("", {"A", "B"})


def test_a_card_that_is_hidden_before_anyone_could_look_is_unknown(table):
    row, deck = table.rules.row("Row"), table.rules.pile("Deck")
    row.add(*table.cards)
    row.deal(deck, 8)
    table.done()
    assert (table.known(deck), len({guess[0] for guess in table.guesses(deck)})) == ("", 8)


@pytest.mark.parametrize("place", range(3))
def test_a_search_does_not_tell_where_the_card_lay(table, place):
    deck, hand = table.filled(table.rules.pile("Deck"), table.cards[:3]), table.rules.hand(0)
    deck.show(deck[1])
    table.done()
    hand.add(deck.take(deck[place]))
    table.done()
    assert (table.known(deck, 1), table.guesses(hand, 1)) == ("", {"A", "B", "C"})


@pytest.mark.parametrize("depth", [1, 3])
def test_a_card_slid_into_a_deck_does_not_tell_its_depth(table, depth):
    deck = table.filled(table.rules.pile("Deck"), table.cards[1:])
    row = table.filled(table.rules.row("Row"), table.cards[:1])
    lifted = [deck.take() for _ in range(depth)]
    deck.add(row.take(), *lifted)
    table.done()
    assert {guess.index("A") for guess in table.guesses(deck)} == set(range(8))


@pytest.mark.parametrize("pair", [(0, 1), (1, 2)])
def test_a_secret_swap_does_not_tell_whose_cards_it_took(table, pair):
    rows = [table.filled(table.rules.row("Role", face_up=False), [c]) for c in table.cards[:3]]
    rows[0].look(2)
    table.done()
    first, second = (rows[each] for each in pair)
    table.chose(1)
    taken = first.take(), second.take()
    first.add(taken[1])
    second.add(taken[0])
    table.done()
    assert [table.guesses(row, 2) for row in rows] == [{"A", "B", "C"}] * 3


def test_a_game_that_puts_a_card_in_two_zones_still_plays(table):
    decks = [table.filled(table.rules.pile("Deck"), table.cards[:2]) for _ in range(2)]
    decks[0].look(0)
    table.done()
    assert table.known(decks[0], 0) == ""
    assert table.guesses(decks[0], 0) == {"AA", "AB", "BA", "BB"}
