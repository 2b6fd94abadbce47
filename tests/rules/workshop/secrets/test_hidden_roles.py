"""What each role knows in a game of wolves, by its view, its log and its redeals."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.viewing import events_for, position_for
from tests.rules.workshop.showing.games import NAMES, ruleset_of

ROLES = [
    {"name": "Wolf", "wolf": True, "copies": 2},
    {"name": "Seer"},
    {"name": "Baker", "copies": 2},
]
WOLF, SEER, BAKER = range(3)


def roles(state):
    parts = state.snapshot()["parts"]
    cards = (parts[f"Player {seat}.role"][0] for seat in range(5))
    return tuple(card if isinstance(card, int) else card[0] for card in cards)


@pytest.fixture(scope="module")
def mornings():
    """A game for each of the 30 deals, after everybody has watched the next player."""
    setup = ruleset_of(Path(__file__).with_name("village.rules").read_text(), ROLES).prepare(5)
    games = {roles(state): state for seed in range(250) if (state := setup.start(seeded(seed), []))}
    assert len(games) == 30
    for state in games.values():
        for seat in range(5):
            state.apply(seat, state.legal_moves(seat)[0])
    return games


def may_know(deal, viewer):
    if viewer == SPECTATOR:
        return None
    if deal[viewer] == WOLF:
        return WOLF, tuple(role == WOLF for role in deal)
    return deal[viewer], deal[(viewer + 1) % 5] if deal[viewer] == SEER else None


def grouped(deals, key):
    groups = defaultdict(set)
    for deal in deals:
        groups[key(deal)].add(deal)
    return set(map(frozenset, groups.values()))


@pytest.mark.parametrize("viewer", [0, 1, 4, SPECTATOR])
def test_a_seat_can_tell_apart_just_the_deals_that_its_role_may(mornings, viewer):
    def sent(deal):
        state = mornings[deal]
        return json.dumps(
            [position_for(state, viewer, NAMES), events_for(state.events, viewer, NAMES)]
        )

    def guessed(deal):
        return tuple(mornings[deal].redeal(viewer, seeded(seed)).digest() for seed in range(6))

    allowed = grouped(mornings, lambda deal: may_know(deal, viewer))
    assert grouped(mornings, sent) == allowed
    assert grouped(mornings, guessed) == allowed


@pytest.mark.parametrize("role", [WOLF, SEER, BAKER])
def test_redeals_reach_every_deal_that_fits_and_no_other(mornings, role):
    true, rng = next(deal for deal in mornings if deal[0] == role), seeded(1)
    fitting = {deal for deal in mornings if may_know(deal, 0) == may_know(true, 0)}
    assert {roles(mornings[true].redeal(0, rng)) for _ in range(150)} == fitting
