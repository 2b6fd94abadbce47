"""A search changes no more than it must."""

import pytest

from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.simulations.lottery import lottery
from tests.simulations.market import study

DUEL = preset(game_named("shape-duel"))


def test_a_version_that_meets_its_target_is_left_alone_and_at_once():
    # Near the edge of the target, so that most changes come nearer to its middle.
    asked = {"vary": ["characters.age=10..49"], "targets": ["turns=20..90"]}
    result = study("tune", DUEL, 500, **asked).result
    ages = [row.age for row in DUEL.sheets["characters"]]
    assert (result["best"]["values"], result["best"]["changes"]) == ({"characters.age": ages}, 0)
    assert result["headlines"][0].startswith("No change is needed")
    assert len(result["trials"]) == 12


@pytest.mark.parametrize("kind", ["sweep", "variations", "tune"])
@pytest.mark.parametrize("target", ["turns=10..40", "turns=20", "turns=5"])
def test_the_unchanged_version_wins_a_tie(kind, target):
    """Every candidate plays alike, and the version's own value is not among those tried."""
    best = study(kind, lottery(), 100, vary=["burn=1..8"], targets=[target]).result["best"]
    assert best["changes"] == 0


@pytest.mark.parametrize("seed", range(3))
def test_what_does_not_help_is_not_changed(seed):
    vary = ["burn=0..500", "extra_turns=0..500", "head_start=0..0.5"]
    best = study("tune", lottery(), 200, seed=seed, vary=vary, targets=["turns=180..260"])
    values = best.result["best"]["values"]
    assert (values["burn"], values["head_start"], best.result["best"]["verdict"]) == (0, 0, "met")
    assert "with 1 change." in best.result["headlines"][0]
