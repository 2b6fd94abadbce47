"""Print: what one changed card costs beside a whole deck, and whether memory grows with a deck.

Each figure is one run of `playbench export --format pdf`, in a process of its own.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.memory import peak_megabytes
from rules.loading.registry import game_named
from rules.rulesets import Ruleset, preset
from rules.versions.variant_files import write_variant


def deck(standard: Ruleset, cards: int, changed: bool = False) -> Ruleset:
    """Repeats the first sheet's rows to make a deck. Each card gets its own name, and so face."""
    sheet = standard.game.sheets[0].name
    rows = standard.sheets[sheet]
    names = [f"Card {number}" for number in range(cards)]
    if changed:
        names[cards // 2] = "Changed"
    made = [rows[n % len(rows)].model_copy(update={"name": name}) for n, name in enumerate(names)]
    return standard.changed(sheets={sheet: made})


def export(ruleset: Ruleset, folder: Path, cache: str) -> tuple[float, float, float]:
    """Exports a PDF. Returns the CPU seconds, the peak memory and the file's size, both in MB."""
    (folder / "deck.toml").write_text(write_variant("deck", ruleset))
    line = ["export", "deck.toml", "--format", "pdf", "--out", "deck.pdf"]
    env = os.environ | {"PLAYBENCH_CACHE": str(folder / cache)}
    # Bytecode is cached as in an installed copy, so only the first, small run has to make it.
    env |= {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-P", "-m", "playbench", *line]
    peak = peak_megabytes(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, peak, (folder / "deck.pdf").stat().st_size / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="one whose first sheet has a card a row")
    parser.add_argument(
        "--large", type=int, default=1000, help="cards of the large deck; 0 skips it"
    )
    options = parser.parse_args()
    standard = preset(game_named(options.game))
    with tempfile.TemporaryDirectory() as name:
        export(deck(standard, 10), Path(name), "first")
        first, small, size = export(deck(standard, 100), Path(name), "small")
        again, _, _ = export(deck(standard, 100, changed=True), Path(name), "small")
        print(f"100 cards: {first:.1f} s, {small:.0f} MB of memory, a file of {size:.0f} MB")
        print(f"one of them changed: {again:.1f} s, {again / first:.2f}x the first", flush=True)
        if options.large:
            seconds, large, size = export(deck(standard, options.large), Path(name), "large")
            print(
                f"{options.large:,} cards: {seconds:.1f} s, {large:.0f} MB of memory, "
                f"{large / small:.2f}x that of 100, and a file of {size:.0f} MB"
            )


if __name__ == "__main__":
    main()
