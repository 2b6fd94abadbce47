"""Reads the starters, each a folder with game.rules, rulebook.md and a CSV file for each sheet."""

from pathlib import Path

from rules.game import Preset
from rules.games.workshop.rulebook import RULEBOOK
from rules.sheets.grids import read_file
from rules.texts import RULES

STARTERS = Path(__file__).with_name("starters")
STANDARD = "crazy-eights"


def _preset(folder: Path) -> Preset:
    files = {RULES: folder / "game.rules", RULEBOOK.name: folder / "rulebook.md"}
    texts = {name: read_file(file) for name, file in files.items() if file.exists()}
    # The docstring is cut out, since parsing every starter would slow each command's start.
    summary = " ".join(texts[RULES].split('"""')[1].split())
    return Preset(summary, texts=texts, sheets={file.stem: file for file in folder.glob("*.csv")})


PRESETS = {file.parent.name: _preset(file.parent) for file in sorted(STARTERS.glob("*/game.rules"))}
