"""Every game's folder has the same names for the same jobs, as docs/architecture.md lists them."""

from pathlib import Path

import pytest

import rules.games
from rules.game import Game
from rules.loading.registry import game_named

FOLDERS = sorted(path.parent for path in Path(rules.games.__file__).parent.glob("*/game.py"))
each_game = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)

# What each file defines at least.
FILES = {
    "game": "GAME = ",
    "settings": "PRESETS = ",
    "box": "def box_of(",
    "conflicts": "def conflicts(",
    "preparing": "def set_up(",
    "state": "(Setup):",
    "views": "def view_of(",
    "wording": "def ",
    "metrics": "METRICS = ",
    "chances": "def chances(",
    "rulebook": "def rulebook(",
    "faces": "def faces(",
}


def stems(folder):
    return {path.stem for path in folder.glob("*.py")}


@each_game
def test_each_job_is_in_the_file_of_its_name(folder):
    for name, definition in FILES.items():
        assert definition in (folder / f"{name}.py").read_text(), name
    generates = "generated_sheets" in vars(type(game_named(folder.name.replace("_", "-"))))
    assert stems(folder) >= {"generator", "freezing"} or not generates


@each_game
def test_a_game_has_its_methods_in_the_order_of_its_base(folder):
    own = vars(type(game_named(folder.name.replace("_", "-"))))
    methods = [name for name, each in own.items() if callable(each) and not isinstance(each, type)]
    assert methods == [name for name in vars(Game) if name in methods]


@each_game
def test_each_game_has_the_same_tests(folder):
    wanted = {"test_rules", "test_sheets"}
    if game_named(folder.name.replace("_", "-")).has_bots:
        wanted |= {"positions", "model", "test_model", "test_figures"}
    assert wanted <= stems(Path(__file__).with_name(folder.name))
