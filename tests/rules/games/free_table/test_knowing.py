"""What is seen stays known until it is shuffled away, and nothing else becomes known."""

from itertools import permutations

import pytest

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.games.free_table.moves import EVERYONE, Verb, number, order_of
from rules.games.free_table.play.rights import GONE
from tables.log.lines import Step, shows_secrets
from tests.rules.games.free_table.sitting import ANN, BEN, CY, Sitting, ruleset_of

RULES = ruleset_of("name\n" + "".join(f"Owl {n}\n" for n in range(30)), hand_size=3)
DECK, DISCARD, TABLE, ANNS_ROW, ANNS_HAND, BENS_ROW, BENS_HAND = range(7)


@pytest.fixture
def t():
    return Sitting(RULES)


def test_a_card_taken_openly_is_known_until_any_card_leaves_the_hand_unseen(t):
    card, name = t.lay(ANN, DECK, DISCARD)
    t.do(ANN, Verb.MOVE, card, ANNS_HAND)
    t.do(ANN, Verb.MOVE, t.handles(ANNS_HAND)[0], DISCARD)
    known, *backs = t.cards(ANNS_HAND, SPECTATOR)
    assert (known["name"], known["known"], backs) == (name, True, [{"back": "back"}] * 2)
    assert not {"handle", "piece"} & known.keys()
    held = t.state
    for handle in t.handles(ANNS_HAND):
        t.state = held
        t.do(ANN, Verb.MOVE, handle, TABLE, 1)
        assert t.told(BEN) == ["Ann plays a card face down to Table."]
        assert t.names(ANNS_HAND, BEN) + t.names(TABLE, BEN) == [None] * 3


def test_a_hand_laid_face_down_does_not_keep_the_order_in_which_it_came():
    places = set()
    for seed in range(20):
        t = Sitting(RULES, seed=seed)
        card, name = t.lay(ANN, DECK, DISCARD)
        t.do(ANN, Verb.MOVE, card, ANNS_HAND)
        t.do(ANN, Verb.CARRY, ANNS_HAND, TABLE, 1, stamp=t.stamp(ANNS_HAND), which=0b1111)
        assert t.told(BEN) == [f"Ann plays {name} and 3 other cards face down to Table."]
        assert t.names(TABLE, BEN) == [None] * 4
        places.add(t.names(TABLE, ANN).index(name))
    assert len(places) == 4


def test_a_card_put_openly_on_a_deck_is_followed_until_the_shuffle(t):
    card, name = t.lay(ANN, DECK, DISCARD)
    t.do(ANN, Verb.MOVE, card, DECK)
    t.do(BEN, Verb.MOVE, t.handles(BENS_HAND)[0], DECK)
    assert t.known(DECK, CY) == {1: name}
    assert len(t.known(DECK, BEN)) == 2
    assert t.cards(DECK, BEN) == [{"back": "back"}]
    stacked = t.state
    t.do(ANN, Verb.PULL, DECK, ANNS_HAND, many=2)
    assert t.told(CY) == [f"Ann draws {name} and another card from Deck."]
    t.state = stacked
    t.do(CY, Verb.SHUFFLE, DECK)
    assert t.known(DECK, CY) == t.known(DECK, BEN) == {}


def test_a_card_is_shown_to_one_player_or_to_all(t):
    card = t.cards(ANNS_HAND)[1]
    assert t.refusal(BEN, Verb.SHOW, card["handle"], 1 << BEN) == GONE
    t.do(ANN, Verb.SHOW, card["handle"], 1 << BEN)
    assert t.told(BEN) == [f"Ann shows {card['name']} in their hand to Ben."]
    assert t.told(CY) == ["Ann shows a card in their hand to Ben."]
    assert [t.names(ANNS_HAND, seat)[0] for seat in (BEN, CY)] == [card["name"], None]
    t.do(ANN, Verb.SHOW, card["handle"], EVERYONE)
    assert t.names(ANNS_HAND, SPECTATOR) == [card["name"], None, None]


def test_a_look_at_a_face_down_card_is_in_the_log(t):
    card, name = t.lay(ANN, DECK, TABLE, down=1)
    t.do(BEN, Verb.SHOW, card, 1 << BEN)
    assert t.told(ANN) == ["Ben looks at a card in Table."]
    assert [t.names(TABLE, seat) for seat in (ANN, BEN)] == [[None], [name]]
    assert t.cards(TABLE, BEN)[0]["down"]


def test_a_hand_is_seen_only_with_its_owners_consent(t):
    t.do(BEN, Verb.ASK, ANN)
    t.do(CY, Verb.ASK, ANN)
    assert t.told(ANN) == ["Cy asks to see Ann's hand."]
    assert t.names(ANNS_HAND, BEN) == [None] * 3
    t.do(ANN, Verb.SORT, 0, how=1)
    t.do(ANN, Verb.SHOW_HAND, to=1 << BEN)
    in_deck_order = t.names(ANNS_HAND)[::-1]
    assert t.told(BEN) == [f"Ann shows their hand to Ben: {', '.join(in_deck_order)}."]
    assert t.told(CY) == ["Ann shows their hand to Ben."]
    assert t.state.view(ANN)["asks"] == [{"seat": CY, "of": ANN}]
    t.do(ANN, Verb.DECLINE, CY)
    assert "asks" not in t.state.view(ANN)
    t.lay(ANN, DECK, ANNS_HAND)
    assert t.names(ANNS_HAND, BEN) == [*in_deck_order, None]
    assert t.names(ANNS_HAND, CY) == [None] * 4


def test_every_order_has_a_number():
    assert {tuple(order_of(n, 4)) for n in range(24)} == set(permutations(range(4)))
    assert order_of(0, 3) == [0, 1, 2]


def test_the_top_cards_are_looked_at_and_put_back_in_any_order(t):
    first, second, third, fourth = t.names(DECK)[:-5:-1]
    t.do(BEN, Verb.SHOW_TOP, DECK, 1 << BEN, many=4)
    t.do(ANN, Verb.SHOW_TOP, DECK, 1 << ANN, many=3)
    assert t.told(ANN) == [f"Ann looks at the top 3 cards of Deck: {first}, {second}, {third}."]
    assert t.told(CY) == ["Ann looks at the top 3 cards of Deck."]
    which = next(n for n in range(6) if order_of(n, 3) == [2, 0, 1])
    t.do(ANN, Verb.ARRANGE, DECK, how=2, stamp=t.stamp(DECK), many=3, which=which)
    assert t.known(DECK, ANN) == {0: third, 19: first, 20: second}
    assert t.known(DECK, BEN) == {1: fourth}


def test_a_choice_among_the_top_cards_is_secret_even_from_one_who_knew_them(t):
    second = t.names(DECK)[-2]
    t.do(ANN, Verb.SHOW_TOP, DECK, EVERYONE, many=3)
    stamp = t.stamp(DECK)
    t.do(ANN, Verb.CHOOSE, DECK, ANNS_HAND, stamp=stamp, many=3, which=0b010)
    assert t.told(ANN) == [f"Ann draws {second} from the top 3 of Deck."]
    assert t.told(BEN) == ["Ann draws a card from the top 3 of Deck."]
    assert (len(t.known(DECK, ANN)), t.known(DECK, BEN)) == (2, {})
    assert "just changed" in t.refusal(BEN, Verb.ARRANGE, DECK, stamp=stamp, many=3, which=1)


def test_a_search_does_not_tell_one_who_knew_the_order_what_is_taken(t):
    t.do(BEN, Verb.SHOW_TOP, DECK, 1 << BEN, many=5)
    t.do(ANN, Verb.SEARCH, DECK)
    assert t.known(DECK, ANN) == {}
    t.do(ANN, Verb.TAKE, DECK, ANNS_HAND, t.state.cards[DECK][-1].design)
    assert t.told(BEN) == ["Ann draws a card from Deck."]
    assert t.names(ANNS_HAND, BEN) == [None] * 4


def test_an_undo_reveals_only_what_was_not_known():
    look = number(Verb.SHOW_TOP, DECK, 1 << ANN, many=2)
    moves = [look, number(Verb.PULL, DECK, ANNS_HAND, many=2), number(Verb.SORT, 1)]
    line = (Step(1, "ab" * 16), *(Step(seq, "", ANN, move) for seq, move in enumerate(moves, 2)))
    setup = RULES.prepare(2)
    reveals = [shows_secrets(setup, line, seq, [ANN, BEN], seeded(1)) for seq in (2, 3, 4)]
    assert reveals == [True, False, False]
