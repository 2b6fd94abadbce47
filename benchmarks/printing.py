"""Print: what one changed card costs beside a whole deck, and whether memory grows with a deck.

Each figure is one run of `playbench export --format pdf`, in a process of its own. For free-table,
the deck is a designer's folder: a list in rich text, a picture for each card, and a rulebook with
a table and a picture. With --text-only it is a list of plain words and numbers, whose first export
is the quickest, so that start-up weighs the most. Each takes the template that is guessed for it.
"""

import argparse
import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.memory import peak_megabytes
from rules.loading.registry import game_named
from rules.rulesets import Ruleset, preset
from rules.versions.variant_files import write_variant

# Writes a deck of so many cards into a folder, with one changed or not. Returns export's arguments.
Deck = Callable[[Path, int, bool], list[str]]

_PICTURE = (900, 600)
_KINDS = ("Beast", "Spell")
_EFFECTS = (
    "**Ambush:** deal {Power} damage :fire: to a rival's creature.\n*It waits in the reeds.*",
    "When you play this, gain 2 :coin: and draw a card. If you have **no** :frog:, draw two.",
    "<b>Each turn</b>, pay {Cost} :droplet: → move a creature to <i>any</i> free pond.",
)
_RULES = "Play a card and pay its **cost**. Then each *creature* may attack :frog: once. "


def repeated_rows(standard: Ruleset, folder: Path, cards: int, changed: bool) -> list[str]:
    """Repeats the first sheet's rows to make a deck. Each card gets its own name, and so face."""
    sheet = standard.game.sheets[0].name
    rows = standard.sheets[sheet]
    made = [
        rows[number % len(rows)].model_copy(update={"name": name})
        for number, name in enumerate(_names(cards, changed))
    ]
    (folder / "deck.toml").write_text(write_variant("deck", standard.changed(sheets={sheet: made})))
    return ["deck.toml"]


def illustrated_list(folder: Path, cards: int, changed: bool) -> list[str]:
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Name", "Cost", "Power", "Type", "Effect", "Image"])
        for number, name in enumerate(_names(cards, changed)):
            picture = _picture(folder, number)
            kind, effect = _KINDS[number % 2], _EFFECTS[number % len(_EFFECTS)]
            writer.writerow([name, number % 7, number % 5 + 1, kind, effect, picture])
    table = "| Step | What to do |\n|---|---|\n" + f"| Draw | {_RULES} |\n" * 12
    parts = [f"## Part {number}\n\n{_RULES * 6}\n\n- {_RULES}\n- {_RULES}" for number in range(12)]
    rules = "\n\n".join(["# Pond", f"![The pond]({_picture(folder, 0)})", *parts, table])
    (folder / "rules.md").write_text(rules)
    return ["free-table", "--sheet", "cards=cards.csv", "--rules", "rules.md"]


def text_list(folder: Path, cards: int, changed: bool) -> list[str]:
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Name", "Cost", "Power", "Type", "Effect"])
        for number, name in enumerate(_names(cards, changed)):
            effect = f"When you play this, gain {number} coins. If you have no frog, draw two."
            writer.writerow([name, number % 7, number % 5 + 1, _KINDS[number % 2], effect])
    return ["free-table", "--sheet", "cards=cards.csv"]


def _names(cards: int, changed: bool) -> list[str]:
    names = [f"Card {number}" for number in range(cards)]
    if changed:
        names[cards // 2] = "Changed"
    return names


def _picture(folder: Path, number: int) -> str:
    """Writes a JPEG of smooth random colors, unless it is there, and returns its name."""
    name = f"art/{number}.jpg"
    if not (folder / name).exists():
        (folder / "art").mkdir(exist_ok=True)
        colors = Image.frombytes("RGB", (45, 30), random.Random(number).randbytes(45 * 30 * 3))
        colors.resize(_PICTURE).save(folder / name, quality=85)
    return name


def export(arguments: list[str], folder: Path, cache: str) -> tuple[float, float, float]:
    """Exports a PDF. Returns the CPU seconds, the peak memory and the file's size, both in MB."""
    line = ["export", *arguments, "--format", "pdf", "--out", "deck.pdf"]
    env = os.environ | {"PLAYBENCH_CACHE": str(folder.parent / cache)}
    # Bytecode is cached as in an installed copy, so only the first, small run has to make it.
    env |= {"PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-P", "-m", "playbench", *line]
    peak = peak_megabytes(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, peak, (folder / "deck.pdf").stat().st_size / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="free-table, or one whose first sheet has a card a row")
    parser.add_argument(
        "--large", type=int, default=1000, help="cards of the large deck; 0 skips it"
    )
    parser.add_argument("--text-only", action="store_true", help="free-table, with no pictures")
    options = parser.parse_args()
    deck: Deck = text_list if options.text_only else illustrated_list
    if options.game != "free-table":
        deck = partial(repeated_rows, preset(game_named(options.game)))
    with tempfile.TemporaryDirectory() as name:
        # As for a designer, the caches do not lie among the files that are searched for pictures.
        (folder := Path(name, "deck")).mkdir()
        export(deck(folder, 10, False), folder, "first")
        first, small, size = export(deck(folder, 100, False), folder, "small")
        again, _, _ = export(deck(folder, 100, True), folder, "small")
        print(f"100 cards: {first:.1f} s, {small:.0f} MB of memory, a file of {size:.0f} MB")
        print(f"one of them changed: {again:.2f} s, {again / first:.2f}x the first", flush=True)
        if options.large:
            seconds, large, size = export(deck(folder, options.large, False), folder, "large")
            print(
                f"{options.large:,} cards: {seconds:.1f} s, {large:.0f} MB of memory, "
                f"{large / small:.2f}x that of 100, and a file of {size:.0f} MB"
            )


if __name__ == "__main__":
    main()
