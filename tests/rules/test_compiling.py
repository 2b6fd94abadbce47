"""The build is tested on copies of the package, and only the one-module copy is ever compiled."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress

import psutil
import pytest

from rules.compiled import MARK, PACKAGE, build_folder
from rules.compiling import NotCompiled, build, build_or_explain
from tests.compilers import HeldCompiler
from tests.sites import alive, wait_for

needs_build = pytest.mark.skipif(
    not build_folder(PACKAGE).is_dir(),
    reason="The engine is not compiled. With a C compiler, run: ./run install",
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
def tiny(tmp_path, monkeypatch):
    """A package with the real loader and one marked module."""
    monkeypatch.setenv("MYPYC_OPT_LEVEL", "0")
    package = tmp_path / "rules"
    package.mkdir()
    for name in ("__init__.py", "compiled.py", "compiling.py", "processes.py"):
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


@pytest.mark.slow
@needs_compiler
def test_a_build_is_used_and_replaces_stale_ones(tiny):
    stale = build_folder(tiny)
    stale.mkdir(parents=True)
    (tiny / "engine" / "rng.py").write_bytes(MARK + b"\nMASK = 2\n")
    build(tiny)
    assert list(stale.parent.iterdir()) == [build_folder(tiny)]
    assert run(tiny.parent, ENGINE) == "compiled False 2"


@pytest.mark.parametrize(
    "compiler",
    ["no-such-compiler", *(pytest.param(cc, marks=pytest.mark.slow) for cc in ("false", "true"))],
    ids=["missing", "failing", "idle"],
)
def test_with_no_compiler_the_engine_runs_interpreted(tiny, monkeypatch, capsys, compiler):
    monkeypatch.setenv("CC", compiler)
    assert build_or_explain(tiny) is False
    assert list(tiny.glob("_compiled/*")) == []
    assert "will run as plain Python" in capsys.readouterr().err
    assert not build_folder(tiny).exists()
    assert run(tiny.parent, ENGINE) == "interpreted True 1"


@needs_compiler
def test_a_folder_that_cannot_be_written_is_named(tiny, monkeypatch):
    # Root may write anywhere, so the system's answers are stood in for.
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode, **_: mode != os.W_OK)
        with pytest.raises(NotCompiled, match="rules is read-only"):
            build(tiny)

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(type(tiny), "write_bytes", full)
    with pytest.raises(NotCompiled, match="_compiled cannot be written: No space left"):
        build(tiny)
    assert list(tiny.glob("_compiled/*")) == []


@pytest.fixture
def compiler(tmp_path):
    return HeldCompiler(tmp_path)


@pytest.fixture
def start_build(tiny, compiler, tmp_path):
    started = []
    (tmp_path / "tmp").mkdir()
    env = os.environ | compiler.env | {"PYTHONPATH": str(tmp_path), "TMPDIR": f"{tmp_path}/tmp"}

    def start():
        command = [sys.executable, "-P", "-m", "rules.compiling"]
        started.append(psutil.Popen(command, env=env, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            process.kill()
        process.wait()
        process.stderr.close()


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_an_interrupted_build_does_no_harm(tiny, tmp_path, compiler, start_build, how):
    name, first = build_folder(tiny), start_build()
    compiler.calls()
    family = first.children(recursive=True)
    first.send_signal(how)
    assert "Traceback" not in first.communicate()[1]
    wait_for(lambda: not any(map(alive, family)), "the compiler to end")
    assert run(tiny.parent, ENGINE) == "interpreted True 1"
    assert build_folder(tiny) == name

    compiler.release()
    assert start_build().wait() == 0
    assert run(tiny.parent, ENGINE) == "compiled False 1"
    assert [*name.parent.iterdir(), *(tmp_path / "tmp").iterdir()] == [name]


@pytest.mark.slow
def test_two_builds_at_once_compile_once(compiler, start_build):
    first = start_build()
    compiler.calls()
    second = start_build()
    assert any("Another process is compiling" in line for line in second.stderr)
    compiler.release()
    seen = []
    wait_for(lambda: second.poll() is not None or seen.extend(children_of(second)), "the build")
    assert (first.wait(), second.wait(), seen) == (0, 0, [])


def children_of(process):
    with suppress(psutil.NoSuchProcess):
        return process.children()
    return []


@pytest.mark.slow
def test_an_edit_during_a_build_is_not_hidden_by_it(tiny, compiler, start_build):
    name, building = build_folder(tiny), start_build()
    compiler.calls()
    (tiny / "engine" / "rng.py").write_bytes(MARK + b"\nMASK = 2\n")
    compiler.release()
    assert building.wait() == 0
    assert list(name.parent.iterdir()) == [name]
    assert run(tiny.parent, ENGINE) == "interpreted True 2"


@pytest.mark.slow
@needs_compiler
def test_a_running_process_keeps_the_build_that_it_started_with(tiny):
    build(tiny)
    with subprocess.Popen(
        [sys.executable, "-c", f"import rules; print(flush=True); input(); {ENGINE}"],
        cwd=tiny.parent,
        env=os.environ | {"PLAYBENCH_PURE": ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as running:
        running.stdout.readline()
        (tiny / "engine" / "rng.py").write_bytes(MARK + b"\nMASK = 2\n")
        build(tiny)
        assert running.communicate("\n")[0] == "compiled False 1\n"
    assert run(tiny.parent, ENGINE) == "compiled False 2"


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
