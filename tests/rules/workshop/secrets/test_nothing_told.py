"""A game and a new deal of it are played side by side, and must look alike to the deal's viewer.

They are compared for as long as the same things happen to the same cards, and the viewer is shown
none that differs. That is read from the machine's journal, and not from the code under test.
"""

from collections import Counter

import pytest

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import SPECTATOR
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from rules.viewing import events_for, position_for
from rules.workshop.machine import layout
from rules.workshop.machine.memory import fact
from rules.workshop.secrets.whereabouts import entries
from tests.rules.workshop.language.random_games import ROWS, random_text
from tests.rules.workshop.language.texts import Played
from tests.rules.workshop.showing.games import NAMES
from tests.tiers import slow_unless

OPEN_GAMES = ("tic-tac-toe", "push-your-luck")


def records(state):
    """Returns the record of each card's number."""
    return {fact(state, card, layout.NUMBER): card for card in state.teller.linked.card_records}


def happenings(state, seat, move):
    """Lists what a move would do to cards, which are given by their records."""
    after, cards = state.clone(), records(state)
    after.apply(seat, move)
    of_a_card = (layout.MOVED, layout.SHOWN, layout.FLIPPED)
    return [
        (kind, cards[first] if kind in of_a_card else first, *rest)
        for kind, first, *rest in entries(after.journal)
    ]


def sighted(state, happened, eye):
    zones = {state.teller.linked.box}
    zones.update(*(each.records for each in state.teller.linked.placed))
    for kind, card, second, how in happened:
        if kind == layout.MOVED and not how & layout.FACE_DOWN:
            if second not in zones or fact(state, second, layout.SEEN_BY) & eye:
                yield card
        elif kind == layout.FLIPPED or (kind == layout.SHOWN and second & eye):
            yield card


def is_picking(state):
    seats = (state.image.seats[seat] for seat in state.to_move())
    picks = (state.mem[each + layout.PICKED] - state.mem[each + layout.FIRST] for each in seats)
    return state.asked != state.waiting or any(picks)


def option_of(state, seat, move):
    """Returns an option's site and what it says, in which a card is its record."""
    first = state.mem[state.image.seats[seat] + layout.PICKED]
    at = first + state.legal_moves(seat).index(move) * state.image.stride
    said = state.teller.linked.program.sites[state.options[at + layout.SITE]].said
    values = state.options[at + layout.VALUES : at + layout.VALUES + len(said)]
    return state.options[at + layout.SITE], list(values)


def move_in_step(real, twin, seat, move, viewer):
    """Returns the twin's move that does the same, or None if the viewer may tell them apart."""
    wanted, happened = option_of(real, seat, move), happenings(real, seat, move)
    eye = 1 << (real.players if viewer == SPECTATOR else viewer)
    for card in sighted(real, happened, eye):
        if fact(real, card, layout.CODE) != fact(twin, card, layout.CODE):
            return None
    for other in twin.legal_moves(seat):
        if option_of(twin, seat, other) == wanted and happenings(twin, seat, other) == happened:
            return other
    return None


def read(state, viewer):
    """Leaves out the values of revealed secrets and dice, which the new deal has guessed."""
    return [
        event["text"].partition(": ")[0] if event["kind"] == "show" else event["text"]
        for event in events_for(state.events, viewer, NAMES)
    ]


def guess(state, viewer):
    return state.redeal(viewer, seeded(7)).digest()


def check_redeal(real, twin, viewer):
    assert position_for(twin, viewer, NAMES) == position_for(real, viewer, NAMES)
    assert Counter(twin.pieces()) == Counter(real.pieces())
    assert guess(twin, viewer) == guess(real, viewer)


def check_game(setup, seed, most):
    """Returns how many moves were compared between deals that differ."""
    real, rng = setup.start(seeded(seed), []), seeded(seed, stream=BOT_STREAM)
    twin, viewer, compared = None, SPECTATOR, 0
    for _ in range(most):
        if not (seats := real.to_move()):
            break
        if not twin:
            viewer = [*range(real.players), SPECTATOR][rng.below(real.players + 1)]
            twin = real.redeal(viewer, rng)
            check_redeal(real, twin, viewer)
            twin.rng = real.rng.clone()
            # The others' picks so far are guessed, and will come to light as other ones.
            twin = None if is_picking(real) else twin
        move = real.random_move(seat := seats[rng.below(len(seats))], rng)
        other = twin and move_in_step(real, twin, seat, move, viewer)
        real.events = []
        real.apply(seat, move)
        if other is not None:
            twin.events = []
            twin.apply(seat, other)
            # The rules themselves may show what follows from a hidden card or a secret.
            if position_for(twin, viewer, NAMES) == position_for(real, viewer, NAMES):
                assert read(twin, viewer) == read(real, viewer), f"Seed {seed}"
                compared += twin.digest() != real.digest()
                continue
        twin = None
    return compared


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=slow_unless(name in ("crazy-eights", "draft", "duel")))
        for name in GAME.presets
        if name not in OPEN_GAMES
    ],
)
def test_a_starter_tells_no_secret(name):
    ruleset = preset(GAME, name)
    setup = ruleset.prepare(ruleset.usual_players())
    assert sum(check_game(setup, seed, 60) for seed in range(2)) > 5


@pytest.mark.parametrize(
    "seeds", [range(20), pytest.param(range(20, 150), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_random_rules_tell_no_secret(seeds):
    games = {seed: Played(random_text(seed), ROWS, players=2 + seed % 3) for seed in seeds}
    assert sum(check_game(game.setup, seed, 60) for seed, game in games.items()) > 4 * len(seeds)
