"""Fills a games folder."""

import shutil
import sys
from pathlib import Path

from rules.loading.registry import games


def forget_games():
    """The games folder is then read anew, as by a new process."""
    games.cache_clear()
    for name in [name for name in sys.modules if name.startswith("rules.own_games.")]:
        del sys.modules[name]


def write_plots(games_folder, slug="plots"):
    folder = games_folder / slug.replace("-", "_")
    shutil.copytree(Path(__file__).with_name("plots"), folder)
    rewrite(folder / "game.py", 'slug="plots"', f'slug="{slug}"')
    return folder


def rewrite(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def write_fair(games_folder):
    return shutil.copytree(Path(__file__).with_name("fair"), games_folder / "fair")
