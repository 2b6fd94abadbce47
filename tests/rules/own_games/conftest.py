import pytest

from benchmarks.tutorial import write_tutorial
from rules.loading.registry import games
from tests.playbench.commands.conftest import playbench as command  # noqa: F401 (a fixture)
from tests.rules.own_games.bare import Table, write_bare
from tests.rules.own_games.folders import forget_games


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty games folder. What a test puts there is loaded when it first names a game."""
    monkeypatch.setenv("PLAYBENCH_GAMES", str(tmp_path / "games"))
    (tmp_path / "games").mkdir()
    games.cache_clear()
    yield tmp_path / "games"
    forget_games()


@pytest.fixture
def eights(folder):
    return write_tutorial(folder)


@pytest.fixture
def starter(folder, command):  # noqa: F811
    assert command("startgame", "Sea Loot").out == f"{folder / 'sea_loot'}\n"
    games.cache_clear()
    return folder / "sea_loot"


@pytest.fixture
def bare(folder):
    return write_bare(folder)


@pytest.fixture
def table(bare):
    return Table()
