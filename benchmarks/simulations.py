"""Workers, Celery, memory and all against all, each as a ratio.

python -m benchmarks.simulations [workers] [memory] [fights]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from typing import Any

from benchmarks import servers
from benchmarks.memory import peak_megabytes
from benchmarks.servers import PLAYBENCH, Site
from benchmarks.timing import spread
from rules.loading.registry import game_named
from rules.rulesets import preset

GAME = "shape-duel"
# Seconds of play on one core: enough that starting the processes is a small part of it.
SECONDS = 30
TURNS = 3
SETS, FIGHTS = 10, 10_000


def timed(*arguments: object) -> tuple[Any, float]:
    started = time.perf_counter()
    command = [*PLAYBENCH, *map(str, arguments), "--json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return json.loads(output), time.perf_counter() - started


def job_seconds(site: Site, games: int) -> tuple[Any, float]:
    started = time.perf_counter()
    job_id = site.post("/simulations", variants=[GAME], games=games)["id"]
    while (job := site.get(f"/simulations/{job_id}"))["status"] in ("queued", "running"):
        # Polls each second, as the job's page does, and more often near the end.
        time.sleep(min(1, max(0.1, (job["seconds_left"] or 0) / 2)))
    return job["reports"][0], time.perf_counter() - started


def workers() -> None:
    sample, _ = timed("simulate", GAME, "--games", 100_000, "--workers", 1)
    games = int(SECONDS * sample["games"] / sample["seconds"])
    gains, costs = [], []
    # The set-ups are measured in rotation, since a shared machine's speed drifts.
    for _ in range(TURNS):
        (alone, one), (pooled, two) = (
            timed("simulate", GAME, "--games", games, "--workers", count) for count in (1, 2)
        )
        with servers.site("--workers", "2") as site:
            # A site's workers are already running when a designer asks.
            job_seconds(site, games // 10)
            queued, seconds = job_seconds(site, games)
        if not alone["metrics"] == pooled["metrics"] == queued["metrics"]:
            raise SystemExit("The three reports differ.")
        print(f"{games:,} games: one worker {one:.1f} s, two {two:.1f} s, Celery {seconds:.1f} s")
        gains.append(one / two)
        costs.append(seconds / two)
    print(f"Two workers against one: {spread(gains)}")
    print(f"Celery's time against the command line's: {spread(costs)}")


def memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [*PLAYBENCH, "simulate", GAME, "--workers", "1", "--csv", folder, "--games"]
        few, many = (
            peak_megabytes([*command, str(games)], stdout=subprocess.DEVNULL)
            for games in (100_000, 1_000_000)
        )
    print(
        f"With a CSV row a game: {few:.0f} MB for 100,000 games, {many:.0f} MB for 1,000,000: "
        f"{many / few:.2f} x"
    )


def plain_fights(cards: list[dict[str, Any]], times: int) -> list[int]:
    """Rolls Shape Duel's standard fights in plain Python, as a designer's own script would."""
    counts = [0, 0, 0]
    for attacker in cards:
        for defender in cards:
            for _ in range(times):
                flees = "escape" in defender["bonus"] and random.randint(1, 6) in (1, 6)
                if flees and random.randint(1, 6) == 3:
                    counts[2] += 1
                    continue
                attack = (1 + attacker["edges"]) * (1 + attacker["symmetry"])
                if "attack" in attacker["bonus"] and random.randint(1, 6) in (1, 6):
                    attack *= max(random.randint(1, 6), random.randint(1, 6))
                defense = defender["age"] + defender["reciprocal"]
                if "defense" in defender["bonus"] and random.randint(1, 6) <= 6:
                    defense += max(random.randint(1, 6), random.randint(1, 6))
                counts[0 if attack > defense else 1] += 1
    return counts


def fights() -> None:
    cards = preset(game_named(GAME)).to_data()["sheets"]["characters"]
    started = time.perf_counter()
    counts = plain_fights(cards, 5000)
    plain = sum(counts) / (time.perf_counter() - started)
    found, seconds = timed("matchups", GAME, "--sets", SETS, "--fights", FIGHTS, "--workers", 1)
    rolling = found["fights"] / sum(each["seconds"] for each in found["sets"])
    ours = found["fights"] / seconds
    print(
        f"{found['fights']:,} fights on one core, start-up included: {seconds:.1f} s, "
        f"{ours / plain:.1f} x plain Python ({plain:,.0f} a second); the rolling alone "
        f"{rolling / plain:.1f} x. The attacker wins "
        f"{found['sets'][0]['attacker_wins']['value']:.2%} and {counts[0] / sum(counts):.2%}."
    )


if __name__ == "__main__":
    for part in (workers, memory, fights):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
