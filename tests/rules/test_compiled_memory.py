"""Compiled objects must be freed without harm to their neighbours.

Python puts off freeing an object that is nested 50 deep, and notes that in the object's header for
the garbage collector. mypyc's `acyclic=True` drops the header but still puts objects off, so the
note overwrites whatever lies before the object.
"""

import os
import subprocess
import sys
from importlib import import_module

import pytest

from rules import ENGINE
from rules.compiled import PACKAGE, marked_sources

pytestmark = pytest.mark.skipif(
    ENGINE != "compiled",
    reason="The engine is not compiled. With a C compiler, run: ./run install",
)

# Py_TPFLAGS_HAVE_GC
HAS_HEADER = 1 << 14

FREE_GAMES = """
from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.loading.registry import games
from rules.rulesets import preset

for game in games().values():
    ruleset, rng = preset(game), seeded(1)
    setup = ruleset.prepare(ruleset.usual_players())
    # Each part of a state lies at the critical depth in one of these rounds.
    for depth in range(60):
        state = setup.start(seeded(depth), [])
        for _ in range(20):
            if state.seat != NOBODY:
                state.apply(state.seat, state.random_move(state.seat, rng))
        for _ in range(depth):
            state = [state]
        del state
"""


def test_every_compiled_class_has_the_collectors_header():
    paths = marked_sources(PACKAGE)
    modules = [import_module(path.removesuffix(".py").replace("/", ".")) for path in paths]
    classes = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
    ]
    assert classes
    assert [each for each in classes if not each.__flags__ & HAS_HEADER] == []


def test_freeing_a_game_writes_to_no_other_memory():
    """The debugging allocator guards each object's edges, and aborts if they were written to."""
    done = subprocess.run(
        [sys.executable, "-c", FREE_GAMES],
        cwd=PACKAGE.parent,
        env=os.environ | {"PYTHONMALLOC": "debug"},
        capture_output=True,
        errors="replace",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
