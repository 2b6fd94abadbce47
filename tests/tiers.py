"""Splits the tests into a quick tier, which tries every feature once, and the rest.

A test is left out of the quick tier if it is marked `slow`, or needs PostgreSQL or Redis.
"""

import os
from pathlib import Path

import pytest


def slow_unless(is_quick):
    """Returns the marks for one case of a parametrised test."""
    return [] if is_quick else [pytest.mark.slow]


def presets_of(game):
    """Returns the game's presets as cases, of which the quick tier has the standard one."""
    usual = game.standard_preset
    return [pytest.param(name, marks=slow_unless(name == usual)) for name in game.presets]


def _is_slow(item):
    return item.get_closest_marker("slow") or {"postgres", "redis"} & {*item.fixturenames}


def _uses_database(item):
    return {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker("django_db")


def select(config, items):
    """Keeps the tests that this run is to have. A file that is named runs whole."""
    if os.environ.get("PLAYBENCH_TEST_POSTGRES"):
        items[:] = filter(_uses_database, items)
    if not config.getoption("all"):
        named = {Path(argument.partition("::")[0]).resolve() for argument in config.args}
        left_out = {item for item in items if _is_slow(item) and item.path not in named}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
