"""A built-in game that lacks a part cannot be made."""

from importlib.metadata import entry_points

import pytest

from rules.games.built_in import BuiltInGame, Functions
from rules.games.vines.game import Vines
from rules.loading.registry import GROUP


def test_every_game_of_ours_has_the_base_class():
    ours = [each for each in entry_points(group=GROUP) if each.value.startswith("rules.games.")]
    assert len(ours) >= 6
    assert [each.name for each in ours if not isinstance(each.load(), BuiltInGame)] == []


@pytest.mark.parametrize("missing", ["functions", "revision", "settings", "presets"])
def test_a_game_that_lacks_an_attribute_cannot_be_made(missing):
    given = {name: value for name, value in vars(Vines).items() if not name.startswith("_")}
    assert type("Whole", (BuiltInGame,), given)().slug == "vines"
    del given[missing]
    with pytest.raises(TypeError, match=missing):
        type("Partial", (BuiltInGame,), given)()


def test_a_game_that_lacks_a_function_cannot_be_made():
    given = {name: each for name, each in vars(Vines.functions).items() if name != "rulebook"}
    with pytest.raises(TypeError, match="rulebook"):
        Functions(**given)
