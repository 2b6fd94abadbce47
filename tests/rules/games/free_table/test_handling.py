"""Drawing, carrying, marking and returning cards, and the slips that must do no harm."""

from collections import Counter

import pytest

from rules.engine.state import SPECTATOR
from rules.games.free_table import state as free_state
from rules.games.free_table.moves import (
    ALL_MINE,
    FIELDS,
    KEEP_ROWS,
    SHUFFLED_IN,
    Move,
    Verb,
    number,
    read,
)
from rules.games.free_table.play.rights import GONE
from rules.viewing import MAX_MOVE
from tables.log.positions import Position, after
from tests.rules.games.free_table.sitting import ANN, BEN, CY, Sitting, ruleset_of

CARDS = "name,deck,cost\n" + "".join(f"Frog {n},Marsh,{(n * 7) % 20}\n" for n in range(40))
CARDS += "Fog,Sky,\nHail,Sky,\nWind,Sky,\n"
RULES = ruleset_of(CARDS, tokens="Damage, Shield", hand_size=3)
MARSH, SKY, DISCARD, TABLE, ANNS_ROW, ANNS_HAND, BENS_ROW, BENS_HAND = range(8)


@pytest.fixture
def t():
    return Sitting(RULES)


def test_every_field_of_every_verb_survives_a_javascript_number():
    for verb in Verb:
        fields = {name: 2**width - 1 for name, width in FIELDS[verb].items()}
        assert number(verb, **fields) < MAX_MOVE
        assert read(number(verb, **fields)) == Move(verb, **fields)
    assert read(-1).verb == read(number(Verb.ASK) + 2**30).verb == -1


def test_several_cards_are_drawn_in_one_move_from_either_end(t):
    pile = t.names(MARSH)
    t.do(ANN, Verb.PULL, MARSH, ANNS_HAND, many=3)
    assert t.names(ANNS_HAND)[3:] == pile[:-4:-1]
    assert t.told(BEN) == ["Ann draws 3 cards from Marsh."]
    t.do(BEN, Verb.PULL, MARSH, BENS_HAND, many=1, which=1)
    assert t.told(BEN) == [f"Ben draws {pile[0]} from the bottom of Marsh."]
    t.do(BEN, Verb.PULL, SKY, BENS_HAND, many=30)
    assert t.told(ANN) == ["Ben draws 3 cards from Sky."]


def test_a_random_discard_is_one_move_and_takes_any_card():
    places = Counter()
    for seed in range(90):
        t = Sitting(RULES, seed=seed)
        held = t.names(BENS_HAND)
        t.do(ANN, Verb.STEAL, BENS_HAND, DISCARD, many=1)
        [name] = t.names(DISCARD)
        places[held.index(name)] += 1
    assert t.told(CY) == [f"Ann moves {name} at random from Ben's hand to Discard."]
    assert min(places[place] for place in range(3)) > 15


def test_a_stolen_card_is_named_only_to_the_two(t):
    t.do(ANN, Verb.STEAL, BENS_HAND, ANNS_HAND, many=1)
    told = [f"Ann takes {t.names(ANNS_HAND)[-1]} at random from Ben's hand."]
    assert t.told(ANN) == t.told(BEN) == told
    assert t.told(CY) == ["Ann takes a card at random from Ben's hand."]


def test_several_cards_move_together_or_not_at_all(t):
    first, second, third = t.names(ANNS_HAND)
    stamp = t.stamp(ANNS_HAND)
    assert t.refusal(BEN, Verb.CARRY, ANNS_HAND, DISCARD, stamp=stamp, which=1) == GONE
    t.do(BEN, Verb.MOVE, t.handles(BENS_HAND)[0], ANNS_HAND)
    t.do(ANN, Verb.CARRY, ANNS_HAND, DISCARD, stamp=stamp, which=0b101)
    assert t.told(CY) == [f"Ann discards {first}, {third} to Discard."]
    assert t.names(ANNS_HAND)[0] == second

    stamp = t.stamp(ANNS_HAND)
    t.do(BEN, Verb.STEAL, ANNS_HAND, BENS_HAND, many=1)
    refusal = t.refusal(ANN, Verb.CARRY, ANNS_HAND, DISCARD, stamp=stamp, which=1)
    assert refusal == "Your hand has just changed. Look again."


def test_picked_cards_come_from_any_zones_in_the_order_of_picking(t):
    (laid, name), held = t.lay(ANN, SKY, TABLE), t.cards(ANNS_HAND)
    before = t.shown(BEN)
    t.do(ANN, Verb.PICK, held[2]["handle"], how=1, which=laid)
    t.do(ANN, Verb.PICK, held[0]["handle"])
    assert (t.told(BEN), t.shown(BEN)) == ([], before)
    assert "Pick them again" in t.refusal(ANN, Verb.CARRY_PICKED, to=DISCARD, many=2)
    picked = t.state
    t.do(ANN, Verb.CARRY_PICKED, to=DISCARD, many=3)
    assert t.names(DISCARD) == [held[2]["name"], name, held[0]["name"]]
    assert len(t.told(BEN)) == 1

    t.state = picked
    t.do(BEN, Verb.MOVE, laid, BENS_ROW)
    assert t.refusal(ANN, Verb.CARRY_PICKED, to=DISCARD, many=3) == GONE


def test_cards_are_shuffled_into_any_deck_in_one_move(t):
    handle, name = t.lay(ANN, MARSH, TABLE)
    assert t.refusal(ANN, Verb.MOVE, handle, SKY, SHUFFLED_IN) == "There is no such move."
    t.do(ANN, Verb.PICK, handle)
    assert t.refusal(ANN, Verb.CARRY_PICKED, 0, ANNS_ROW, SHUFFLED_IN, many=1)
    t.do(ANN, Verb.CARRY_PICKED, 0, SKY, SHUFFLED_IN, many=1)
    assert t.told(BEN) == [f"Ann shuffles {name} from Table into Sky."]
    assert (name in t.names(SKY), t.known(SKY, ANN)) == (True, {})
    t.do(ANN, Verb.STEAL, BENS_HAND, SKY, SHUFFLED_IN, many=1)
    t.do(ANN, Verb.PULL, MARSH, SKY, SHUFFLED_IN, many=2)
    assert (t.part(SKY)["count"], t.part(SKY)["shuffles"], t.known(SKY, BEN)) == (7, 3, {})


def test_a_card_goes_into_any_gap_of_a_row_or_depth_of_a_pile(t):
    (a, first), (_, second), (c, third) = (t.lay(ANN, MARSH, TABLE) for _ in range(3))
    t.do(BEN, Verb.PUT, a, TABLE, which=2)
    assert t.names(TABLE) == [second, first, third]
    t.do(BEN, Verb.PUT, c, TABLE, which=0)
    assert t.names(TABLE) == [third, second, first]
    t.do(BEN, Verb.PUT, c, MARSH, which=2)
    assert t.told(ANN) == [f"Ben puts {third} from Table under the top 2 of Marsh."]
    assert t.known(MARSH, ANN) == {2: third}


def test_a_hand_is_sorted_and_reordered_with_no_sign_to_the_others(t):
    t.do(ANN, Verb.PULL, MARSH, ANNS_HAND, many=12)
    t.do(ANN, Verb.MOVE, t.lay(ANN, SKY, TABLE)[0], ANNS_HAND)
    others = [t.shown(viewer) for viewer in (BEN, SPECTATOR)]
    t.do(ANN, Verb.SORT, t.state.view(ANN)["sorts"].index("Cost"))
    *frogs, sky = t.names(ANNS_HAND)
    costs = [int(name[5:]) * 7 % 20 for name in frogs]
    assert costs == sorted(costs)
    t.do(ANN, Verb.PUT, t.handles(ANNS_HAND)[-1], ANNS_HAND, which=1)
    t.do(ANN, Verb.PUT, t.handles(ANNS_HAND)[0], ANNS_HAND, which=3)
    assert t.names(ANNS_HAND) == [sky, frogs[1], frogs[0], *frogs[2:]]
    assert (t.state.events, [t.shown(viewer) for viewer in (BEN, SPECTATOR)]) == ([], others)


def test_a_hidden_column_is_nothing_to_sort_by():
    t = Sitting(ruleset_of(f"name,cost,notes\nImp,1,{'weak ' * 9}\n", other_columns="hide"))
    assert t.state.view(ANN)["sorts"] == ["Deck order", "Name", "Colour", "Cost"]


def test_tokens_and_a_turn_stay_on_a_card_until_it_leaves_play(t):
    card, name = t.lay(ANN, MARSH, ANNS_ROW, down=1)
    t.do(BEN, Verb.MARK, card, which=0, many=3)
    assert t.told(BEN) == ["Ben puts 3 Damage on a card, which has 3."]
    t.do(ANN, Verb.MARK, card, how=1, which=0, many=1)
    assert t.told(ANN) == [f"Ann takes 1 Damage off {name}, which has 2."]
    assert t.refusal(ANN, Verb.MARK, card, how=1, which=1, many=1) == "It has no Shield."
    assert "at most 999" in t.refusal(ANN, Verb.MARK, card, which=0, many=998)
    t.do(ANN, Verb.TURN, card, turn=1)
    t.do(ANN, Verb.FLIP, card)
    t.do(BEN, Verb.MOVE, t.handles(ANNS_ROW)[0], TABLE)
    [shown] = t.cards(TABLE, SPECTATOR)
    assert (shown["tokens"], shown["turn"]) == ([{"name": "Damage", "count": 2}], 1)
    t.do(ANN, Verb.MOVE, shown["handle"], DISCARD)
    assert t.told(BEN)[0].endswith("The tokens go back to the supply.")
    t.do(ANN, Verb.MOVE, t.handles(DISCARD)[0], TABLE)
    assert not {"tokens", "turn"} & t.cards(TABLE)[0].keys()
    assert "in a row or on a board" in t.refusal(ANN, Verb.TURN, t.handles(ANNS_HAND)[0], turn=1)


def test_straightening_leaves_the_cards_of_others(t):
    for row in (ANNS_ROW, ANNS_ROW, BENS_ROW):
        t.do(ANN, Verb.TURN, t.lay(ANN, MARSH, row)[0], turn=1)
    t.do(ANN, Verb.STRAIGHTEN, ALL_MINE)
    turns = [card.get("turn") for row in (ANNS_ROW, BENS_ROW) for card in t.cards(row)]
    assert turns == [None, None, 1]


def hosts(t, zone):
    names = {card["piece"]: card["name"] for card in t.cards(zone)}
    return {card["name"]: names.get(card.get("on")) for card in t.cards(zone)}


def test_attachments_travel_with_their_host(t):
    (host, knight), (other, squire) = (t.lay(ANN, MARSH, ANNS_ROW) for _ in range(2))
    sword, curse = t.names(ANNS_HAND)[0], t.names(BENS_HAND)[0]
    t.do(ANN, Verb.ATTACH, t.handles(ANNS_HAND)[0], host)
    t.do(BEN, Verb.ATTACH, t.handles(BENS_HAND)[0], t.handles(ANNS_ROW)[1])
    assert t.told(CY) == [f"Ben attaches {curse} to {knight} in Ann's Area."]
    assert "itself" in t.refusal(ANN, Verb.ATTACH, host, t.handles(ANNS_ROW)[1])
    t.do(ANN, Verb.PUT, other, ANNS_ROW, which=1)
    assert hosts(t, ANNS_ROW) == {knight: None, sword: knight, curse: knight, squire: None}
    t.do(BEN, Verb.MOVE, host, BENS_ROW)
    assert t.told(CY) == [f"Ben moves {knight} from Ann's Area to their Area, with 2 attached."]
    t.do(BEN, Verb.DETACH, t.handles(BENS_ROW)[1])
    assert hosts(t, BENS_ROW) == {knight: None, curse: knight, sword: None}
    t.do(BEN, Verb.MOVE, t.handles(BENS_ROW)[0], DISCARD)
    assert (hosts(t, DISCARD), t.names(BENS_ROW)) == ({knight: None, curse: None}, [sword])


@pytest.mark.parametrize("to", [DISCARD, BENS_ROW, BENS_HAND, TABLE])
def test_a_rival_cannot_carry_off_a_face_down_attachment(t, to):
    host, _ = t.lay(ANN, MARSH, ANNS_ROW)
    trap = t.names(ANNS_HAND)[0]
    t.do(ANN, Verb.ATTACH, t.handles(ANNS_HAND)[0], host, 1)
    t.do(BEN, Verb.MOVE, host, to)
    assert hosts(t, ANNS_ROW) == {trap: None}
    assert f"'{trap}'" not in str(t.shown(BEN))


def test_face_down_never_lands_face_up(t):
    card, _ = t.lay(BEN, MARSH, BENS_ROW)
    held = t.handles(ANNS_HAND)[0]
    for move in ((Verb.MOVE, held), (Verb.PUT, held), (Verb.DRAW, MARSH), (Verb.GATHER, SKY)):
        assert "Discard is a face-up pile" in t.refusal(ANN, *move, DISCARD, 1)
    assert t.refusal(ANN, Verb.ATTACH, held, card, 1) == "Ben sees every face-down card in Area."
    t.lay(ANN, MARSH, TABLE)
    t.lay(ANN, MARSH, TABLE, down=1)
    t.do(ANN, Verb.CARRY, TABLE, ANNS_ROW, stamp=t.stamp(TABLE), which=0b11)
    assert [card.get("down") for card in t.cards(ANNS_ROW)] == [None, True]


def test_a_second_click_does_not_end_the_rivals_turn(t):
    t.do(ANN, Verb.END_MY_TURN, 0)
    assert t.refusal(ANN, Verb.END_MY_TURN, 0) == "That turn has already been ended."
    assert t.refusal(ANN, Verb.END_MY_TURN, 1) == "It is Ben's turn, not yours."
    t.do(ANN, Verb.END_TURN, 1)
    assert t.told(CY) == ["Ann ends Ben's turn."]


def test_a_draw_that_means_a_certain_card_misses_another(t):
    stamp = t.stamp(MARSH)
    t.lay(BEN, MARSH, BENS_HAND)
    assert "just changed" in t.refusal(ANN, Verb.PULL, MARSH, ANNS_HAND, many=1, stamp=stamp)
    t.do(ANN, Verb.PULL, MARSH, ANNS_HAND, many=1)


def test_a_mixed_pile_returns_to_its_decks(t):
    before = [sorted(t.names(deck)) for deck in (MARSH, SKY)]
    (_, frog), (_, fog) = t.lay(ANN, MARSH, DISCARD), t.lay(BEN, SKY, DISCARD)
    t.do(BEN, Verb.RETURN_ALL, DISCARD)
    assert t.told(ANN) == [
        f"Ben returns {frog}, {fog} from Discard to Marsh and Sky, and shuffles them."
    ]
    assert [sorted(t.names(deck)) for deck in (MARSH, SKY)] == before
    assert t.known(MARSH, ANN) == t.known(SKY, ANN) == {}


def test_a_new_round_is_dealt_once_and_keeps_the_counters(t):
    t.lay(ANN, SKY, DISCARD)
    _, kept = t.lay(ANN, MARSH, ANNS_ROW)
    t.do(ANN, Verb.COUNT, 0, 3)
    t.do(BEN, Verb.NEW_ROUND, 0, how=KEEP_ROWS, many=5)
    assert t.refusal(ANN, Verb.NEW_ROUND, 0, many=5) == "A new round has just begun."
    counts = [t.part(zone)["count"] for zone in (MARSH, SKY, DISCARD, ANNS_HAND, BENS_HAND)]
    assert (counts, t.state.counts[0]) == ([24, 3, 0, 5, 5], 1)
    assert t.names(ANNS_ROW, BEN) == [kept]
    t.do(ANN, Verb.NEW_ROUND, 1, many=0)
    assert t.part(MARSH)["count"] == 40


def test_a_hand_shown_just_after_a_new_deal_is_stale(t):
    position = Position(1, t.state, (1, 1, 1), ())
    position, _ = after(position, BEN, number(Verb.DRAW, MARSH, BENS_HAND))
    assert position.asked_at == (1, 2, 1)
    position, _ = after(position, BEN, number(Verb.NEW_ROUND, many=3))
    assert position.asked_at == (3, 3, 3)


def test_each_players_cards_go_back_to_their_own_deck():
    t = Sitting(ruleset_of("name,copies\nImp,6\n", own_decks="Deck", hand_size=2), players=2)
    decks, discard = [t.zone("Deck", seat) for seat in (ANN, BEN)], t.zone("Discard")
    assert [card["seat"] for card in t.cards(t.hand(BEN), BEN)] == [BEN, BEN]
    assert "Only Ben" in t.refusal(ANN, Verb.PULL, decks[BEN], discard, many=1)
    t.do(ANN, Verb.STEAL, t.hand(BEN), discard, many=2)
    t.do(ANN, Verb.STEAL, t.hand(ANN), discard, many=1)
    t.do(ANN, Verb.RETURN_ALL, discard)
    assert [[card["seat"] for card in t.cards(deck)] for deck in decks] == [[ANN] * 5, [BEN] * 6]


def test_handles_start_again_before_they_outgrow_a_move(t):
    t.state.last_handle = free_state.LAST_HANDLE
    card, name = t.lay(ANN, MARSH, TABLE)
    handles = [each.handle for cards in t.state.cards for each in cards if each.handle]
    assert sorted(handles) == list(range(1, 11))
    t.do(ANN, Verb.TURN, card, turn=1)
    assert t.told(BEN) == [f"Ann turns {name} sideways."]
