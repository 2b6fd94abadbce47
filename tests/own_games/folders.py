"""Fills a games folder."""

import shutil
from pathlib import Path


def write_plots(games_folder, slug="plots"):
    folder = games_folder / slug.replace("-", "_")
    shutil.copytree(Path(__file__).with_name("plots"), folder)
    rewrite(folder / "game.py", 'slug="plots"', f'slug="{slug}"')
    return folder


def rewrite(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
