"""What must hold in every random game that uses all the parts."""

import re
from collections import Counter

import pytest

from rules.checks import CHECKS, check_game
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, REFEREE, SPECTATOR
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.tabletop.parts.journal import SHOW
from rules.viewing import events_for
from tests.rules.own_games.folders import write_fair

NAMES = ["Ann", "Ben", "Cy"]
SEEDS = [range(4), pytest.param(range(4, 60), marks=pytest.mark.slow)]


@pytest.fixture
def positions(folder):
    """Yields each position of some random games, with a generator and one of its viewers."""
    write_fair(folder)
    setups = [preset(game_named("fair")).prepare(players) for players in (2, 3)]

    def play(seeds):
        for seed in seeds:
            state, rng = setups[seed % 2].start(seeded(seed), []), seeded(seed, 1)
            while state.seat != NOBODY:
                yield state, rng, rng.below(state.players + 1) + SPECTATOR
                state.apply(state.seat, state.random_move(state.seat, rng))

    return play


def guess(state, viewer):
    return state.redeal(viewer, seeded(1)).digest()


def after(state, move, rng):
    twin = state.clone()
    twin.rng, twin.events = rng.clone(), []
    twin.apply(twin.seat, move)
    return twin


def observed(state, viewer):
    """Returns what the last move told and showed, and the view of one who remembers nothing."""
    bit = 1 << (state.players if viewer == SPECTATOR else viewer)
    shown = [entry[2] for entry in state.journal if entry[0] == SHOW and entry[1] & bit]
    blank = state.clone()
    blank.journal, blank.memory = [], type(state.memory)()
    return shown, blank.view(viewer), events_for(state.events, viewer, NAMES)


def by_name(state, viewer):
    """Returns a view in which copies of a card are alike."""
    return re.sub(r"card-\d+", "card", str(state.view(viewer)["tabletop"]))


def backs(state):
    """Counts each deck's cards in each part. A redeal keeps these counts, even in a mixed pile."""
    return Counter((card._back, part._number) for card, part in state.card_places())


@pytest.mark.parametrize("seeds", SEEDS)
def test_every_card_is_in_one_place(positions, seeds):
    for state, rng, viewer in positions(seeds):
        for each in (state, state.redeal(viewer, rng)):
            assert Counter(card for card, _ in each.card_places()) == Counter(state.kit.cards)
        pieces = [
            card["piece"] for part in state.view(REFEREE)["tabletop"] for card in part["cards"]
        ]
        assert len(set(pieces)) == len(pieces) == len(state.kit.cards) + state.markers


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_redeal_changes_no_view_and_does_not_depend_on_the_true_deal(positions, seeds):
    remembered = varied = 0
    for state, rng, viewer in positions(seeds):
        twin, view = state.redeal(viewer, rng), state.view(viewer)
        assert twin.view(viewer) == view
        assert guess(twin, viewer) == guess(state, viewer)
        remembered += "'known'" in str(view)
        varied += twin.snapshot() != state.snapshot()
    assert min(remembered, varied) > 15 * len(seeds)


@pytest.mark.parametrize("seeds", SEEDS)
def test_what_a_viewer_knows_depends_only_on_what_they_observed(positions, seeds):
    compared = 0
    for state, rng, viewer in positions(seeds):
        state.view(viewer)
        move = state.random_move(state.seat, rng)
        action, *arguments = state.move_of(state.seat, move)
        real = after(state, move, rng)
        # The same action, with other secrets, other chance, and another of a rival's cards.
        twin = state.redeal(viewer, rng)
        for other in twin.legal_moves(twin.seat):
            name, *others = twin.move_of(twin.seat, other)
            alike = name == action and str(others[1:]) == str(arguments[1:])
            if other == move or (alike and viewer != state.seat and name in ("put", "hide")):
                guessed = after(twin, other, rng.spawn())
                if observed(guessed, viewer) == observed(real, viewer):
                    compared += 1
                    assert by_name(guessed, viewer) == by_name(real, viewer), action
                    if backs(guessed) == backs(real):
                        deals = [each.redeal(viewer, seeded(1)) for each in (guessed, real)]
                        assert by_name(deals[0], REFEREE) == by_name(deals[1], REFEREE), action
    assert compared > 15 * len(seeds)


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_clone_is_independent(positions, seeds):
    for state, rng, viewer in positions(seeds):
        twin = state.clone()
        before = state.digest(), state.view(viewer), guess(state, viewer)
        assert (twin.digest(), twin.view(viewer), guess(twin, viewer)) == before
        for each in (twin, state.redeal(viewer, rng)):
            each.apply(each.seat, each.random_move(each.seat, rng))
            each.view(viewer)
        assert (state.digest(), state.view(viewer), guess(state, viewer)) == before


def test_knowledge_is_the_same_whenever_it_is_asked_for(positions):
    watched = []
    for state, _, viewer in positions(range(4)):
        state.view(viewer)
        if state.turns % 20 == 19:
            watched.append((state.view(viewer), guess(state, viewer)))
    # Only clones are asked here, so each reads the whole journal at once.
    unwatched = [
        (state.clone().view(viewer), guess(state.clone(), viewer))
        for state, _, viewer in positions(range(4))
        if state.turns % 20 == 19
    ]
    assert unwatched == watched


@pytest.mark.slow
def test_checkgame_finds_no_fault(folder):
    write_fair(folder)
    checks = [code for code in CHECKS if code != "processes"]
    results = check_game(game_named("fair"), checks=checks, effort=0.3)
    assert [result.failure for result in results if result.failure] == []
