"""The built-in games have one shape: the same parts, files and tests."""

from importlib.metadata import entry_points
from pathlib import Path

import pytest

from rules.games.built_in import BuiltInGame, Functions
from rules.games.vines.game import Vines
from rules.loading.registry import GROUP, game_named
from tests.sites import ROOT

# The Workshop has no rules of its own: each version brings them.
FOLDERS = sorted(
    p.parent for p in ROOT.glob("rules/games/*/game.py") if p.parent.name != "workshop"
)
FILES = "settings box conflicts preparing state views wording metrics chances rulebook faces"


def test_every_game_of_ours_has_the_base_class():
    ours = [each for each in entry_points(group=GROUP) if each.value.startswith("rules.games.")]
    assert len(ours) >= 6
    assert [each.name for each in ours if not isinstance(each.load(), BuiltInGame)] == ["workshop"]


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


def stems(folder):
    return {path.stem for path in folder.glob("*.py")}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_each_game_has_the_same_files_and_tests(folder):
    game = game_named(folder.name.replace("_", "-"))
    files, tests = {*FILES.split()}, {"test_rules", "test_sheets"}
    if game.functions.generated_sheets:
        files |= {"generator", "freezing"}
    if game.has_bots:
        tests |= {"positions", "model", "test_model", "test_figures"}
    assert files <= stems(folder)
    assert tests <= stems(Path(__file__).with_name(folder.name))
