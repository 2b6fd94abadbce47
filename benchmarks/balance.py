"""The balance study's promise: how often it names a planted card, and how often an innocent one.

python -m benchmarks.balance [GAME...] [--seeds N] [--keep FILE] [--slips] [--no-timing]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.planted import BLUNDERS, FIEFS, SLIPS, Blunder, planted, unplanted
from rules.rulesets import Ruleset
from rules.versions.variant_files import write_variant
from simulations import local
from simulations.play.plans import make_plan
from simulations.reports.estimates import ALPHA, exact_interval
from simulations.studies import Options
from simulations.studies.balance import AGAIN, Balance
from simulations.studies.base import Run

# So many studies share one training, which costs more than they do.
STUDIES_A_TRAINING = 3
# A game with nothing planted has so many times the seeds of each blunder.
INNOCENT_SEEDS = 3
# Here the bot looks ahead at many moves, which is slow. So it plays every third seed, and fewer
# games a card.
SLOW_GAME, SLOW_GAMES_A_CARD = "tile-laying", 100

Outcome = dict[str, Any]


class StrongOnly(Balance):
    """Leaves out the second look at weak cards, which has no say in what is too strong."""

    def stage(self, done: Sequence[Run]) -> list[Run]:
        return [run for run in super().stage(done) if run["round"] != AGAIN]


def named(
    ruleset: Ruleset,
    seed: int,
    workers: int = 1,
    games: int = Balance.usual_games,
    effort: float = 1.0,
) -> list[str]:
    """Lists what a study with the usual choices calls too strong."""
    plan = make_plan([("proof", ruleset)], None, games, Balance.usual_bots, seed)
    plan = replace(plan, training_seed=1 + (seed - 1) // STUDIES_A_TRAINING, effort=effort)
    findings = local.carry_out(StrongOnly(plan, Options()), workers).result["findings"]
    return [each["component"] for each in findings if each["code"] == "dominant_component"]


def _cases(options: argparse.Namespace) -> Iterator[tuple[str, Blunder | None, int]]:
    """Goes seed by seed, so that a run that is cut short has tried everything alike."""
    blunders = SLIPS if options.slips else BLUNDERS
    for seed in range(options.seeds):
        for game in options.games or blunders:
            if game == SLOW_GAME and seed % STUDIES_A_TRAINING:
                continue
            yield from ((game, blunder, seed + 1) for blunder in blunders.get(game, ()))
            yield from ((game, None, seed * INNOCENT_SEEDS + n + 1) for n in range(INNOCENT_SEEDS))


def _outcomes(options: argparse.Namespace) -> Iterator[Outcome]:
    kept: list[Outcome] = []
    if options.keep and options.keep.exists():
        kept = list(map(json.loads, options.keep.read_text().splitlines()))
    for game, blunder, seed in _cases(options):
        case = {"game": game, "blunder": str(blunder or ""), "seed": seed}
        if not (found := next((e for e in kept if case.items() <= e.items()), None)):
            ruleset = planted(game, blunder) if blunder else unplanted(game)
            found = case | {"card": blunder and blunder.card}
            games = SLOW_GAMES_A_CARD if game == SLOW_GAME else Balance.usual_games
            found["named"] = named(ruleset, seed, options.workers, games)
            print(json.dumps(found), file=sys.stderr, flush=True)
            if options.keep:
                with options.keep.open("a") as file:
                    print(json.dumps(found), file=file)
        yield found


def _rate(hits: Sequence[bool]) -> str:
    low, high = exact_interval(sum(hits), len(hits), ALPHA)
    return f"{sum(hits)} of {len(hits)} ({low:.0%} to {high:.0%})"


def _row(name: str, outcomes: Sequence[Outcome]) -> str:
    plants = [each for each in outcomes if each["card"]]
    rates = (
        [each["card"] in each["named"] for each in plants],
        [bool({*each["named"]} - {each["card"]}) for each in plants],
        [bool(each["named"]) for each in outcomes if not each["card"]],
    )
    return f"| {name} | {' | '.join(map(_rate, rates))} |"


def whole_study_seconds() -> float:
    """Times the command on a game of 20 cards with one planted, on two cores, training included."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fiefs.toml")
        file.write_text(write_variant("Fiefs", planted(FIEFS, BLUNDERS[FIEFS][0])))
        command = [sys.executable, "-m", "playbench", "balance", str(file), "--workers", "2"]
        started = time.perf_counter()
        subprocess.run(
            command,
            check=True,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"PLAYBENCH_DATA": folder},
        )
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(BLUNDERS))
    parser.add_argument("--seeds", type=int, default=3, help="for each blunder")
    parser.add_argument("--keep", type=Path, help="a file of outcomes, to go on from and add to")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--slips", action="store_true", help="plant milder mistakes instead")
    parser.add_argument("--no-timing", action="store_true")
    options = parser.parse_args()
    if strange := set(options.games) - set(BLUNDERS):
        parser.error(f"There is no game {min(strange)}.")
    with ExitStack() as stack:
        # Trained bots are kept beside the outcomes, and never among the user's own.
        folder = options.keep and f"{options.keep}.data"
        os.environ["PLAYBENCH_DATA"] = folder or stack.enter_context(tempfile.TemporaryDirectory())
        outcomes = list(_outcomes(options))
    print("| Game | The planted card is named | Another is too | With nothing planted, any is |")
    print("|---|---|---|---|")
    for game in dict.fromkeys(each["game"] for each in outcomes):
        print(_row(game, [each for each in outcomes if each["game"] == game]))
    print(_row("All", outcomes))
    if not options.no_timing:
        print(f"\nA whole study of 20 cards, on two cores: {whole_study_seconds():.0f} s")


if __name__ == "__main__":
    main()
