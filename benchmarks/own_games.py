"""Moves a second of the tutorial's Crazy Eights, beside OpenSpiel's, with five players in both.

python -m benchmarks.own_games
"""

import os
import tempfile
from pathlib import Path

from benchmarks import peers
from benchmarks.engine import SECONDS, random_play
from benchmarks.timing import rates
from benchmarks.tutorial import write_tutorial
from rules import ENGINE

OURS = "The tutorial's crazy-eights"
PLAYERS = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_tutorial(Path(folder))
        os.environ["PLAYBENCH_GAMES"] = folder
        name = f"crazy_eights(players={PLAYERS})"
        works = {
            OURS: random_play("crazy-eights", PLAYERS),
            "OpenSpiel crazy_eights, all in C++": peers.open_spiel_native(name),
            "OpenSpiel crazy_eights, from a Python loop": peers.open_spiel_from_python(name),
            "OpenSpiel python_block_dominoes": peers.open_spiel_dominoes(),
            "RLCard uno": peers.rlcard_uno(),
        }
        measured = rates(works, SECONDS)
    ours = measured.pop(OURS)
    print(f"Random play on one core, {ENGINE} engine\n{OURS}: {ours:,.0f} moves/s")
    for peer, rate in measured.items():
        print(f"  {ours / rate:6.2f} x {peer} ({rate:,.0f} moves/s)")


if __name__ == "__main__":
    main()
