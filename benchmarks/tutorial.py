"""The game of docs/writing-a-game.md, built from that page's own code."""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs" / "writing-a-game.md"


def tutorial_files() -> dict[str, str]:
    """Returns the tutorial's files: each block of code whose title is a file's name."""
    # The page's other games have files of the same names.
    text = re.sub(
        r"(?ms)^## (Tiles on a board|Choices and teams).*?(?=^## )", "", PAGE.read_text("utf-8")
    )
    blocks: defaultdict[str, list[str]] = defaultdict(list)
    for name, code in re.findall(r'(?ms)^```\w+ title="(.+?)"\n(.*?)^```', text):
        blocks[name].append(code)
    return {name: "\n".join(codes) for name, codes in blocks.items()}


def write_tutorial(games_folder: Path) -> Path:
    folder, files = games_folder / "crazy_eights", tutorial_files()
    folder.mkdir(parents=True)
    for name in ("game.py", "rulebook.md", "make_cards.py"):
        (folder / name).write_text(files[name], "utf-8")
    subprocess.run([sys.executable, "make_cards.py"], cwd=folder, check=True)
    return folder
