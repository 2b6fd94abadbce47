"""Zones, and the marks on their cards, on a table with no rules."""

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.loading.registry import game_named
from rules.rulesets import preset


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
