"""Who knows which card, on a table with no rules."""

import pytest

from rules.engine.state import SPECTATOR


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
