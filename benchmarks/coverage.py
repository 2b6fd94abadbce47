"""How often a report's 95% intervals hold the true value: the table in docs/statistics.md.

python -m benchmarks.coverage [GAME]
"""

import statistics
import sys
from dataclasses import replace
from typing import Any

from rules.loading.registry import games
from rules.rulesets import Ruleset, preset
from simulations import local, wording
from simulations.play.plans import make_plan
from simulations.reports import build

RUNS = 1000
TRUE_GAMES, TRUE_SEED = 1_000_000, 1_000_000_000


def figures(ruleset: Ruleset, count: int, seed: int) -> dict[str, Any]:
    plan = replace(make_plan([("", ruleset)], games=count, seed=seed), watched=0)
    return wording.named(build.figures(plan, 0, local.play(plan).variants[0]))


def main(slug: str) -> None:
    ruleset = preset(games()[slug])
    truth = figures(ruleset, TRUE_GAMES, TRUE_SEED)
    columns = {
        "Turns, on average": ["turns"],
        "Turns, median": ["median_turns"],
        "Seat wins": [name for name in truth if name.startswith("seat_wins.")],
        "The game's metrics": [each.name for each in ruleset.game.metrics if each.name in truth],
    }
    print("| Games a run |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for count in (20, 100, 1000):
        runs = [figures(ruleset, count, seed) for seed in range(RUNS)]
        cells = []
        for names in columns.values():
            held = [
                statistics.fmean(
                    run[name]["low"] <= truth[name]["value"] <= run[name]["high"]
                    for run in runs
                    if run.get(name, {}).get("low") is not None
                )
                for name in names
            ]
            ends = dict.fromkeys(f"{100 * end(held):.0f}" for end in (min, max) if held)
            cells.append("-".join(ends) + "%" * bool(ends))
        print(f"| {count:,} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "shape-duel")
