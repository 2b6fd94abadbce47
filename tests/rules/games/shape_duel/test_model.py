"""The engine against the slow model, fight by fight."""

import math
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import SPECTATOR
from rules.games.shape_duel.game import GAME
from rules.games.shape_duel.settings import Character
from rules.rulesets import preset
from tests.rules.games.shape_duel.model import Model, attack_of
from tests.rules.games.shape_duel.positions import attack, ruleset_of, stacks_of
from tests.tiers import presets_of

# Small numbers make ties common; the large ones reach the limits.
WHOLE = st.integers(0, 4) | st.integers(0, 999)
AMOUNTS = st.sampled_from([0, 0.1, 0.2, 0.5, 1]) | st.integers(0, 9_990_000).map(lambda n: n / 1e4)
FACE = st.integers(0, 4) | st.just(100)
ROWS = st.fixed_dictionaries(
    {
        "edges": WHOLE,
        "symmetry": AMOUNTS,
        "age": WHOLE,
        "reciprocal": AMOUNTS,
        "bonus": st.tuples(st.booleans(), st.booleans(), st.booleans()).map(
            lambda has: [
                name for name, on in zip(("attack", "defense", "escape"), has, strict=True) if on
            ]
        ),
        "copies": st.integers(1, 3),
    }
)
SETTINGS = st.fixed_dictionaries(
    {
        "stack_size": st.integers(1, 4),
        "siblings": st.integers(1, 3),
        "defense_formula": st.sampled_from(["sum", "product"]),
        "ties": st.sampled_from(["defender", "attacker", "nobody"]),
        "die": st.lists(FACE, min_size=1, max_size=6),
        "escape_on": st.lists(FACE, max_size=3),
        "escape_needs_activation": st.booleans(),
        "attack_on": st.lists(FACE, max_size=5),
        "defense_on": st.lists(FACE, max_size=5),
        "defense_bonus": st.sampled_from(["add", "multiply"]),
        "turn_limit": st.sampled_from([60, 15, 1]),
    }
)


def compare_turn(state, model, target):
    seat, logged = model.seat, len(state.events)
    cards = [model.stacks[each][0]["name"] for each in (seat, target)]
    fight = attack(state, target)
    dice = [(roll["for"], face) for roll in fight["rolls"] for face in roll["faces"]]

    def roll(purpose):
        rolled_for, face = dice.pop(0)
        assert rolled_for == purpose
        assert face in model.settings["die"]
        return face

    result, *values = model.turn(target, roll)
    assert dice == []
    assert [fight["attacking_card"]["name"], fight["defending_card"]["name"]] == cards
    assert (fight["attacker"], fight["defender"], fight["result"]) == (seat, target, result)
    assert [fight["attack"], fight["defense"]] == [value and float(value) for value in values]
    assert stacks_of(state) == [[card["name"] for card in stack] for stack in model.stacks]
    knocked_out = [event["details"]["seat"] for event in state.events[logged + 1 :]]
    assert knocked_out == [each for each in (seat, target) if not model.stacks[each]]


def compare_game(ruleset, players, seed):
    data = ruleset.to_data()
    values, rows = data["settings"], {row["name"]: row for row in data["sheets"]["characters"]}
    state = ruleset.prepare(players).start(seeded(seed), [])
    model = Model(values, [[rows[name] for name in stack] for stack in stacks_of(state)])

    deck = Counter({name: row["copies"] * values["siblings"] for name, row in rows.items()})
    assert len(state.pieces()) == deck.total()
    assert Counter(name for stack in stacks_of(state) for name in stack) <= deck
    assert [len(stack) for stack in model.stacks] == [values["stack_size"]] * players

    bots = seeded(seed, 0, BOT_STREAM)
    while not model.over():
        assert state.to_move() == [model.seat]
        assert state.legal_moves(model.seat) == model.targets()
        top, shown = model.stacks[model.seat][0], state.view(SPECTATOR)["turned_up"]
        assert (shown["name"], shown["attack"]) == (top["name"], float(attack_of(top)))
        compare_turn(state, model, state.random_move(model.seat, bots))

    outcome = state.outcome()
    assert (outcome.winners, outcome.cut_off) == (model.winners(), not model.winners())
    assert state.turns == model.turns
    metrics = [
        model.results.count("attacker") / model.turns,
        model.upsets / model.turns,
        model.results.count("escape"),
        model.first_knockout or math.nan,
    ]
    assert state.metrics() == pytest.approx(metrics, nan_ok=True)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(SETTINGS, st.lists(ROWS, min_size=1, max_size=8), st.integers(2, 6), st.integers(0, 2**32))
def test_random_variants_play_as_the_model_does(values, rows, players, seed):
    cards = [Character(name=f"Card {number}", **row) for number, row in enumerate(rows)]
    deck = sum(card.copies for card in cards) * values["siblings"]
    assume(deck >= players * values["stack_size"])
    compare_game(ruleset_of(cards, **values), players, seed)


@pytest.mark.parametrize("name", presets_of(GAME))
@pytest.mark.parametrize("players", range(2, 7))
def test_presets_play_as_the_model_does(name, players):
    for seed in range(3):
        compare_game(preset(GAME, name), players, seed)
