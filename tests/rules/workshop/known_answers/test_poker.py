"""Two small poker games, whose information sets are counted from what a seat is really sent.

A secret that is told makes more of them, and a fact that is left out makes fewer.
"""

import json
import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from scipy.stats import chisquare

from rules.engine.rng import seeded
from rules.viewing import events_for, position_for
from tests.rules.workshop.showing.games import NAMES, ruleset_of

RANKS = {"Jack": 1, "Queen": 2, "King": 3}
# Each game's suits, and how many cards it deals.
GAMES = {"kuhn_poker": (["spades"], 2), "leduc_poker": (["spades", "hearts"], 3)}


def dealt(state, cards):
    parts = state.snapshot()["parts"]
    return (*parts["Player 0.hand"], *parts["Player 1.hand"], *parts["deck"][::-1])[:cards]


def openings(name):
    """Returns a game for each deal, with its log."""
    (suits, cards), found = GAMES[name], {}
    rows = [{"name": f"{n} of {s}", "rank": rank} for n, rank in RANKS.items() for s in suits]
    setup = ruleset_of(Path(__file__).with_name(f"{name}.rules").read_text(), rows).prepare(2)
    seeds = count()
    while len(found) < math.perm(len(rows), cards):
        state = setup.start(seeded(next(seeds)), events := [])
        found[dealt(state, cards)] = state, events
    return list(found.values())


@cache
def walked(name):
    """Returns the states of each information set, and what the first player wins at random."""
    sets = defaultdict(list)

    def value(state, events):
        if outcome := state.outcome():
            return Fraction(outcome.scores[0])
        seat = state.seat
        sent = [seat, position_for(state, seat, NAMES), events_for(events, seat, NAMES)]
        sets[json.dumps(sent, sort_keys=True)].append(state)
        values = []
        for move in state.legal_moves(seat):
            child = state.clone()
            child.events = events.copy()
            child.apply(seat, move)
            values.append(value(child, child.events))
        return sum(values) / len(values)

    values = [value(*each) for each in openings(name)]
    return list(sets.values()), sum(values) / len(values)


@pytest.mark.parametrize(
    ("name", "sets", "value"), [("kuhn_poker", 12, 1 / 8), ("leduc_poker", 936, -0.078125)]
)
def test_the_information_sets_and_the_value_at_random(name, sets, value):
    found, won = walked(name)
    assert (len(found), won) == (sets, value)


@pytest.mark.parametrize("name", GAMES)
def test_a_redeal_is_the_same_from_every_state_of_an_information_set(name):
    for seed, states in enumerate(walked(name)[0][::3]):
        assert len(states) > 1
        assert len({each.redeal(each.seat, seeded(seed)).digest() for each in states[:5]}) == 1


@pytest.mark.parametrize("name", GAMES)
def test_redeals_reach_every_hand_that_the_other_may_hold_equally_often(name):
    def other_hand(state):
        return state.snapshot()["parts"][f"Player {1 - state.seat}.hand"][0]

    sets, rng = walked(name)[0], seeded(0)
    for states in sets[:: len(sets) // 12]:
        hands = Counter(other_hand(states[0].redeal(states[0].seat, rng)) for _ in range(200))
        assert set(hands) == set(map(other_hand, states))
        assert chisquare(list(hands.values())).pvalue > 1e-4
