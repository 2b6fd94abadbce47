import json
import os
import subprocess
import sys

import pytest

from rules import ENGINE
from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.viewing import position_for
from rules.workshop.inspecting import cards_in
from rules.workshop.machine import layout
from tests.rules.workshop.language.random_games import course_of, positions, random_text

NAMES = list("ABCD")


def check_cards(game):
    linked, state, found = game.linked, game.state, []
    zones = [each.records[0] for each in linked.placed if each.type.kind in ("zone", "board")]
    for zone in [*zones, linked.box]:
        cards = list(cards_in(state, zone))
        assert len(cards) == state.mem[zone + layout.COUNT]
        assert [state.mem[card + layout.BELOW] for card in cards] == [layout.NONE, *cards][:-1]
        assert {state.mem[card + layout.ZONE] for card in cards} <= {zone}
        found += [state.mem[card] for card in cards]
    assert sorted(found) == linked.facts_of


def check_game(seed):
    """Returns how many redeals differed from the true deal."""
    differing = 0
    for made, game in enumerate(positions(seed, [])):
        state = game.state
        check_cards(game)
        viewer = [*range(state.players), SPECTATOR][made % (state.players + 1)]
        twin = state.redeal(viewer, seeded(made))
        seen = [position_for(each, viewer, NAMES) for each in (state, twin)]
        assert seen[0] == seen[1], f"Seed {seed}, move {made}:\n{random_text(seed)}"
        differing += twin.snapshot() != state.snapshot()
    return differing


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 250), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_card_is_lost_and_no_view_depends_on_a_secret(seeds):
    assert sum(map(check_game, seeds)) > 5 * len(seeds)


def test_games_and_their_steps_are_the_same_compiled_and_interpreted():
    command = [sys.executable, "-m", "tests.rules.workshop.language.random_games", "25"]
    other = os.environ | {"PLAYBENCH_PURE": "1", "PYTHONHASHSEED": "7"}
    engine, courses = json.loads(subprocess.check_output(command, env=other, timeout=120))
    assert (ENGINE, engine) == ("compiled", "interpreted") or "PLAYBENCH_PURE" in os.environ
    assert courses == [course_of(seed) for seed in range(25)]
