"""Programs that were written for a release still run, and get what they got from it."""

import os
import re
import subprocess
import sys

import pytest
import tomli_w

from simulations.reports.stored import reworded
from tests.releases.answers import CIRCUMSTANCES, SUMMARIES, assert_kept, differences
from tests.releases.programs import RELEASES, environment, play_on_own_board, run_script, unpack
from tests.sites import Site


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def home(request, tmp_path_factory):
    """A site with the release's games, which is started by the first test that needs it."""
    site = Site(tmp_path_factory.mktemp("programs"), env=environment(request.param))
    site.release = request.param
    site.then = unpack(request.param, site.folder, data_folder=False)[1]
    yield site
    site.stop()


def corrected(answer):
    """58a2cdc called a card dominant from who won. A new report gives only the figures."""
    if isinstance(answer, list):
        return list(map(corrected, answer))
    if not isinstance(answer, dict):
        return answer
    if answer.get("code") == "dominant_component":
        return reworded(answer)
    return {key: corrected(value) for key, value in answer.items()}


def with_any_pixels(answer):
    """58a2cdc printed a new list's numbers bare. Now they have labels, so images' hashes differ."""
    names = {re.sub("[0-9a-f]{12}", "HASH", name): True for name in answer.get("tts", ())}
    return answer | {"tts": names}


def check_script(site, name):
    got = run_script(site.release / "scripts" / name, site)
    then = corrected(site.then[name])
    assert_kept(with_any_pixels(then), with_any_pixels(got), CIRCUMSTANCES | SUMMARIES)


@pytest.mark.slow
def test_a_stored_variant_prints_the_same_pixels(home, tmp_path):
    """The script's Tabletop Simulator images are named by hashes of their content."""
    then = home.then["command_line.py"]
    (tmp_path / "second.toml").write_text(tomli_w.dumps(then["second.toml"]), "utf-8")
    line = [sys.executable, "-m", "playbench", "export", "second.toml", "--format=tts", "--out=tts"]
    subprocess.run(
        line, cwd=tmp_path, env=os.environ | {"PLAYBENCH_CACHE": str(tmp_path)}, check=True
    )
    assert then["tts"].keys() <= {path.name for path in (tmp_path / "tts").iterdir()}


@pytest.mark.slow
def test_a_script_of_the_python_api(home):
    check_script(home, "python_api.py")


@pytest.mark.slow
def test_a_script_of_the_command_line(home):
    check_script(home, "command_line.py")


def test_a_script_of_the_routes_and_the_socket(home):
    check_script(home if home.process else home.start(), "api_and_socket.py")


@pytest.mark.slow
def test_a_games_own_board(home):
    play_on_own_board(home if home.process else home.start())


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ({"a": [1, {"b": 0.3}]}, {"a": [1, {"b": 0.1 + 0.2, "new": 2}], "new": 1}, 0),
        ({"seconds": 1}, {"seconds": 2}, 0),
        ({"seconds": 1}, {}, 1),
        ({"a": None}, {}, 1),
        ({"a": [1]}, {"a": [1, 2]}, 1),
        ({"a": [{"b": 0.3, "c": "x"}]}, {"a": [{"b": 0.3001, "c": "y"}]}, 2),
        ({"a": 1}, {"a": True}, 1),
        ({"a": {}}, {"a": None}, 1),
    ],
)
def test_the_comparison_allows_new_fields_and_nothing_else(old, new, count):
    assert len(list(differences(old, new))) == count
