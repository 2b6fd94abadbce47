"""The build is tested on copies of the package, and only the one-module copy is ever compiled."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from rules.compiling import MARK, PACKAGE, build, build_folder

needs_build = pytest.mark.skipif(
    not build_folder(PACKAGE).is_dir(),
    reason="The engine is not compiled. With a C compiler, run: python rules/compiling.py",
)
needs_compiler = pytest.mark.skipif(
    not shutil.which(os.environ.get("CC", sysconfig.get_config_var("CC") or "cc").split()[0]),
    reason="There is no C compiler. Install gcc or clang.",
)

ENGINE = (
    "import rules, rules.engine.rng as r; print(rules.ENGINE, r.__file__.endswith('.py'), r.MASK)"
)
GAMES = """
import rules
from rules.bots import RandomBot
from rules.bots.playouts import play_games
from rules.loading.registry import games
from rules.rulesets import preset

print(rules.ENGINE)
for game in games().values():
    for name in game.presets:
        ruleset, rows = preset(game, name), []
        players = ruleset.usual_players()
        play_games(ruleset.prepare(players), [RandomBot()] * players, 2**63 - 1, 2**32 - 2, 4, rows)
        print(game.slug, name, rows)
"""


def run(folder, code, pure=""):
    environment = {**os.environ, "PLAYBENCH_PURE": pure, "PYTHONPATH": str(folder)}
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "rules", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


@pytest.fixture
def tiny(tmp_path):
    """A package with the real loader and one marked module."""
    package = tmp_path / "rules"
    package.mkdir()
    for name in ("__init__.py", "compiling.py"):
        shutil.copy(PACKAGE / name, package)
    (package / "engine").mkdir()
    (package / "engine" / "__init__.py").touch()
    (package / "engine" / "rng.py").write_bytes(MARK + b"\nMASK = 1\n")
    return package


@needs_build
def test_an_edit_is_never_hidden_by_a_stale_build(copy):
    source = copy / "rules" / "engine" / "rng.py"
    original = source.read_text()
    assert run(copy, ENGINE) == "compiled False 4294967295"
    source.write_text(original.replace("0xFFFFFFFF", "0x0000FFFF"))
    assert run(copy, ENGINE) == "interpreted True 65535"
    source.write_text(original)
    assert run(copy, ENGINE) == "compiled False 4294967295"


def test_the_builds_name_follows_the_marked_sources_only(tiny):
    names = [build_folder(tiny)]
    (tiny / "plain.py").write_text("A = 1\n")
    assert build_folder(tiny) == names[0]
    (tiny / "plain.py").write_bytes(MARK + b"\nA = 1\n")
    names.append(build_folder(tiny))
    (tiny / "plain.py").rename(tiny / "renamed.py")
    names.append(build_folder(tiny))
    (tiny / "renamed.py").write_bytes(MARK + b"\nA = 2\n")
    names.append(build_folder(tiny))
    assert len(set(names)) == 4


@needs_compiler
def test_a_build_is_used_and_replaces_stale_ones(tiny):
    stale = build_folder(tiny)
    stale.mkdir(parents=True)
    (tiny / "engine" / "rng.py").write_bytes(MARK + b"\nMASK = 2\n")
    assert build(tiny)
    assert list(stale.parent.iterdir()) == [build_folder(tiny)]
    assert run(tiny.parent, ENGINE) == "compiled False 2"


def test_with_no_compiler_the_engine_runs_interpreted(tiny, monkeypatch, capsys):
    monkeypatch.setenv("CC", "false")
    assert build(tiny) is False
    assert "will run as plain Python" in capsys.readouterr().err
    assert not build_folder(tiny).exists()
    assert run(tiny.parent, ENGINE) == "interpreted True 1"


@needs_build
@pytest.mark.parametrize(
    ("pure", "engine"), [("1", "interpreted True"), ("0", "compiled False"), ("", "compiled False")]
)
def test_playbench_pure_turns_the_build_off(pure, engine):
    assert run(PACKAGE.parent, ENGINE, pure).startswith(engine)


@needs_build
def test_compiled_and_interpreted_play_the_same_games():
    compiled, interpreted = (run(PACKAGE.parent, GAMES, pure).splitlines() for pure in "01")
    assert (compiled[0], interpreted[0]) == ("compiled", "interpreted")
    assert compiled[1:] == interpreted[1:] != []
