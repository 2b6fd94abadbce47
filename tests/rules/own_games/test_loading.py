"""Games from a folder and from a package, and those that fail to load."""

import pytest
from django.contrib.staticfiles.finders import get_finder

import playbench
from frontend.game_files import GameFinder
from rules.loading.registry import failures, game_named, games
from rules.rulesets import preset
from tables.review import replays
from tests.rules.own_games.folders import rewrite, write_plots
from tests.tables.played import play, table_of_two
from variants.presets import store_presets
from variants.versions import create_variant

FAULTS = [
    ("game.py", "def free(self):", "def free(self)", "game.py, line 26: expected ':'."),
    ("game.py", "import playbench\n", "import no_such\n", "game.py, line 3: ModuleNotFoundError"),
    ("game.py", "import playbench\n", "raise SystemExit(3)\n", "game.py, line 3: SystemExit"),
    ("game.py", "GAME =", "game =", "must end with GAME = playbench.Game(...)"),
    ("game.py", "def moves(", "def mvoes(", "Plots lacks moves()"),
    ("game.py", '"plots"', '"My Plots"', "slug must be like my-game"),
    ("game.py", '"plots"', '"shape-duel"', 'Another game has the slug "shape-duel"'),
    ("game.py", '{"seeds":', '{"beans":', "The file beans.csv is missing."),
    ("game.py", "Fill the garden.", "Deal {hand}.", 'names "hand", which is no setting'),
    ("seeds.csv", "🥕,3", "🥕,three", 'row 2, column worth: "three" is not a whole number'),
]


@pytest.mark.parametrize(("file", "old", "new", "words"), FAULTS, ids=range(len(FAULTS)))
def test_a_game_that_fails_to_load_is_explained_and_harms_no_other(
    folder, command, file, old, new, words
):
    rewrite(write_plots(folder) / file, old, new)
    write_plots(folder, "sound")
    assert words in command("checkgame plots").out
    assert (command("checkgame plots").status, command("simulate plots").status) == (1, 2)
    assert list(failures) == ["plots"]
    assert (game_named("sound").name, game_named("shape-duel").name) == ("Plots", "Shape Duel")


def test_a_package_is_loaded_through_its_entry_point(folder, tmp_path, monkeypatch):
    packages = tmp_path / "packages"
    write_plots(packages, "packed-plots")
    (info := packages / "packed_plots-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: packed-plots\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[playbench.games]\nany = packed_plots.game:GAME\n")
    monkeypatch.syspath_prepend(packages)
    assert playbench.Match("packed-plots").to_move == [0]


def test_only_a_games_static_folder_is_served(folder):
    (static := write_plots(folder) / "static").mkdir()
    (static / "board.js").write_text("")
    assert game_named("plots").board == "games/plots/board.js"
    assert type(get_finder("frontend.game_files.GameFinder")) is GameFinder
    assert [(store.prefix, name) for name, store in GameFinder().list([])] == [
        ("games/plots", "board.js")
    ]


def test_a_removed_games_records_stay_readable(folder, owner, client):
    plots = write_plots(folder)
    store_presets()
    version = create_variant(owner, "Mine", preset(game_named("plots")))
    table = play(table_of_two(owner, version)[0])
    replays.keep_frames(table.replay.pk)
    client.force_login(owner)
    frames = client.get(f"/t/{table.code}/replay/data/").json()["frames"]

    (plots / "game.py").unlink()
    games.cache_clear()
    store_presets()
    page = version.get_absolute_url()
    assert "its records are kept" in client.get(page).text
    for url in ("/", f"{page}playtests/", f"/t/{table.code}/", f"/t/{table.code}/replay/"):
        assert client.get(url).status_code == 200
    assert client.get(f"/t/{table.code}/replay/data/").json()["frames"] == frames
    assert len(frames) == 7


@pytest.mark.parametrize("name", ["../up", "9lives", "", "é", "a" * 41, 'a"b', "shape-duel"])
def test_startgame_refuses_a_name_that_will_not_do(folder, command, name):
    done = command("startgame", name)
    assert (done.status, list(folder.iterdir())) == (2, [])
    assert "cannot name a game" in done.err or "already a game" in done.err


def test_startgame_never_overwrites(starter, command):
    (starter / "game.py").write_text("mine")
    done = command("startgame sea-loot")
    assert (done.status, (starter / "game.py").read_text()) == (2, "mine")
    assert "is already there" in done.err
