"""Who may see and touch what."""

import random
from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.games.free_table.game import GAME
from rules.games.free_table.moves import FIRST_VERBS, STEPS, Verb, number
from rules.rulesets import preset
from rules.viewing import events_for, refusal_for

NAMES = ["Ann", "Ben", "Cy"]
# The zones of the standard preset, with a pile of each player's own.
MARKET, WEATHER, DISCARD, TABLE, ANNS_PILE, ANNS_ROW, ANNS_HAND, _, BENS_ROW, BENS_HAND = range(10)
RULES = preset(GAME).changed({"player_face_down_piles": "Stash", "dice": "2d6, Coin: yes/no"})


@pytest.fixture
def state():
    return RULES.prepare(3).start(seeded(1), [])


def do(state, seat, *move):
    """Returns the refusal, or else makes the move."""
    refusal = refusal_for(state, seat, number(*move), NAMES)
    if not refusal:
        state.events.clear()
        state.apply(seat, number(*move))
    return refusal


def told(state, viewer):
    return [event["text"] for event in events_for(state.events, viewer, NAMES)]


def seen(state, viewer, zone):
    return state.view(viewer)["tabletop"][zone]


def test_a_passed_card_is_named_only_to_the_two(state):
    card = seen(state, 0, ANNS_HAND)["cards"][0]
    assert seen(state, 1, ANNS_HAND)["cards"] == [{"back": "back"}] * 4
    assert "not yours" in do(state, 1, Verb.MOVE, card["handle"], BENS_HAND)
    assert do(state, 1, Verb.GATHER, ANNS_HAND, TABLE) == "Only Ann may touch those cards."
    assert do(state, 0, Verb.MOVE, card["handle"], BENS_HAND) == ""
    assert told(state, 0) == told(state, 1) == [f"Ann passes {card['name']} to Ben."]
    assert told(state, 2) == told(state, SPECTATOR) == ["Ann passes a card to Ben."]


def test_a_face_down_card_is_its_owners_until_it_is_turned(state):
    card = seen(state, 0, ANNS_HAND)["cards"][0]
    do(state, 0, Verb.MOVE, card["handle"], ANNS_ROW, 1)
    [own], [others] = (seen(state, viewer, ANNS_ROW)["cards"] for viewer in (0, 1))
    assert (own["name"], "name" in others) == (card["name"], False)
    assert others["handle"] != card["handle"]
    assert "not yours" in do(state, 1, Verb.FLIP, own["handle"])
    do(state, 0, Verb.FLIP, own["handle"])
    assert told(state, 1) == [f"Ann turns {card['name']} face up."]
    assert do(state, 1, Verb.MOVE, seen(state, 1, ANNS_ROW)["cards"][0]["handle"], BENS_ROW) == ""


def test_nobody_sees_a_face_down_card_in_the_middle_or_in_a_pile(state):
    for zone, under in ((TABLE, 1), (ANNS_PILE, 0)):
        do(state, 0, Verb.DRAW, MARKET, zone, under)
        assert "name" not in seen(state, 0, zone)["cards"][0]
        assert " a card " in told(state, 0)[0]
    assert do(state, 1, Verb.DRAW, ANNS_PILE, BENS_HAND) == "Only Ann may touch those cards."


def test_a_search_shows_one_player_the_cards_and_not_their_order(state):
    do(state, 0, Verb.SEARCH, WEATHER)
    found = seen(state, 0, WEATHER)["found"]
    assert [(c["name"], c["copies"]) for c in found] == [("Sunshine", 3), ("Rain", 2), ("Storm", 1)]
    assert "found" not in seen(state, 1, WEATHER)
    assert do(state, 1, Verb.DRAW, WEATHER, BENS_HAND) == "Ann is searching Weather."
    storm = found[2]["design"]
    assert do(state, 1, Verb.TAKE, WEATHER, BENS_HAND, storm) == "You are not searching that pile."
    do(state, 0, Verb.TAKE, WEATHER, ANNS_HAND, storm)
    assert told(state, 0) + told(state, 1) == [
        "Ann draws Storm from Weather.",
        "Ann draws a card from Weather.",
    ]
    # Anyone may end it, or a player who went away would lock the pile.
    assert do(state, 1, Verb.STOP, WEATHER) == do(state, 1, Verb.DRAW, WEATHER, BENS_HAND) == ""


def test_dealing_goes_round_until_the_pile_is_empty(state):
    do(state, 2, Verb.DRAW, WEATHER, TABLE)
    do(state, 2, Verb.DEAL, WEATHER, 30)
    assert [len(state.cards[hand]) for hand in state.equipment.hands] == [6, 6, 5]
    assert told(state, SPECTATOR) == ["Cy deals 5 cards from Weather."]
    assert do(state, 2, Verb.SHUFFLE, WEATHER) == "Weather is empty."


def test_a_card_goes_on_top_of_a_pile_or_under_it(state):
    first, second, *_ = state.cards[ANNS_HAND]
    do(state, 0, Verb.MOVE, first.handle, WEATHER, 0)
    do(state, 0, Verb.MOVE, second.handle, WEATHER, 1)
    pile = state.cards[WEATHER]
    assert (pile[-1].design, pile[0].design) == (first.design, second.design)


def test_the_declared_result_has_the_first_counter_as_score(state):
    do(state, 2, Verb.COUNT, 2, STEPS.index(5))
    assert told(state, 0) == ["Cy raises Ben's Points by 5, to 5."]
    do(state, 0, Verb.DECLARE, 0b110)
    assert (state.outcome().winners, state.outcome().scores) == ([1, 2], [0, 5, 0])


def test_every_die_is_fair(state):
    counts = Counter()
    for _ in range(1200):
        do(state, 0, Verb.ROLL, 3)
        counts.update((p["die"], p["value"]) for p in state.view(0)["tabletop"] if "die" in p)
    assert all(160 < counts[die, face] < 240 for die in (0, 1) for face in range(1, 7))
    assert 540 < counts[2, "yes"] < 660


def test_long_games_keep_every_card_and_secret(state):
    """Random games soon declare a result, so this one picks a verb first, and never that."""
    rng, pieces, verbs = random.Random(1), Counter(state.pieces()), set()
    for _ in range(250):
        seat, viewer = rng.randrange(3), rng.randrange(-1, 3)
        legal = [move for move in state.legal_moves(seat) if move & 15 in FIRST_VERBS]
        verb = rng.choice(sorted({move & 15 for move in legal} - {Verb.DECLARE}))
        move = rng.choice([move for move in legal if move & 15 == verb])
        for near in (move, *(move ^ 1 << bit for bit in (0, 1, 2, 3, 4, 5, 16, 17, 20, 28, 30))):
            if near & 15 in FIRST_VERBS:
                assert state.allows(seat, near) == (near in legal)
        assert state.label(seat, move)
        state.apply(seat, move)
        verbs.add(verb)
        assert Counter(state.pieces()) == pieces
        assert state.redeal(viewer, seeded(2)).view(viewer) == state.view(viewer)
    assert verbs == set(FIRST_VERBS) - {Verb.DECLARE}
