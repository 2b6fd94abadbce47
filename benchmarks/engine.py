"""Moves a second of each game beside its peers, and memory against the number of games.

python -m benchmarks.engine [GAME...]
"""

import json
import os
import sys
import tempfile
from collections import deque
from typing import Any

from benchmarks import peers
from benchmarks.memory import peak_megabytes
from benchmarks.timing import Work, rates
from rules import ENGINE
from rules.loading.registry import games_with_bots
from rules.rulesets import preset, split_reference
from simulations.play.batches import play_chunk
from simulations.play.plans import make_plan

SECONDS = 1.0


def random_play(slug: str, players: int | None = None) -> Work:
    """Plays random games as a simulation does, so dealing, metrics and tallies are timed too."""
    plan = make_plan([(slug, preset(*split_reference(slug)))], players)
    first, count = 0, 1

    def work() -> float:
        nonlocal first, count
        totals = deque(play_chunk(plan, first, count), maxlen=1)[0]
        first, count = first + count, totals.seeds_in(SECONDS / 2)
        return totals.variants[0].moves

    for _ in range(3):
        work()
    return work


def simulate(slug: str, count: int, pure: bool = False) -> tuple[dict[str, Any], float]:
    """Runs `playbench simulate` on one core, and returns its report and peak memory in MB."""
    flags = ["--games", str(count), "--workers", "1", "--json"]
    command = [sys.executable, "-m", "playbench", "simulate", slug, *flags]
    env = os.environ | {"PLAYBENCH_PURE": "1" if pure else ""}
    with tempfile.TemporaryFile() as output:
        peak = peak_megabytes(command, stdout=output, env=env)
        output.seek(0)
        return json.load(output), peak


def main(slugs: list[str]) -> None:
    others = {
        "OpenSpiel crazy_eights (C++)": peers.open_spiel_native("crazy_eights"),
        "RLCard uno": peers.rlcard_uno(),
        "OpenSpiel python_block_dominoes": peers.open_spiel_dominoes(),
    }
    measured = rates(others | {slug: random_play(slug) for slug in slugs}, SECONDS)
    print(f"Random play on one core, {ENGINE} engine")
    for name in others:
        print(f"{name}: {measured[name]:,.0f} moves/s")
    for slug in slugs:
        sample, _ = simulate(slug, 200)
        games_a_second = int(measured[slug] * sample["games"] / sample["moves"])
        pure, _ = simulate(slug, games_a_second // 10 + 1, pure=True)
        against = {name: measured[name] for name in others}
        against["itself, interpreted"] = pure["moves"] / pure["seconds"]
        print(f"{slug}: {measured[slug]:,.0f} moves/s")
        for name, rate in against.items():
            print(f"  {measured[slug] / rate:6.2f} x {name}")
        for count in (games_a_second, 10 * games_a_second):
            print(f"  {simulate(slug, count)[1]:6.1f} MB at most for {count:,} games")


if __name__ == "__main__":
    main(sys.argv[1:] or list(games_with_bots()))
