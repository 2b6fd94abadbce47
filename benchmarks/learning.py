"""The learned bot: what its training and its play cost beside random play, and how well it plays.

python -m benchmarks.learning [cost] [strength] [games] [VARIANT:PLAYERS...]
"""

import statistics
import sys
import time
from collections import deque
from pathlib import Path

import numpy as np

from benchmarks.engine import random_play
from benchmarks.planted import FIEFS, unplanted
from benchmarks.timing import Work, rates, spread
from rules import ENGINE
from rules.bots import Bot, bot_named
from rules.bots.learning.training import train
from rules.bots.learning.weights import Weights
from rules.bots.playouts import COLUMNS, play_games
from rules.bots.strategies.lists import read_list
from rules.bots.table import Briefing
from rules.games.workshop.game import GAME
from rules.rulesets import Ruleset, preset, split_reference
from simulations.play.plans import WATCHED_SEEDS, make_plan

DECK_BUILDER = "workshop:deck-builder"
BUY_MONEY = Path(__file__).with_name("buy-money.strategy")
TRAININGS = 3
BUILT_IN = ("shape-duel", "finger-food", "vines", "feed-the-beast", "theme-parque")
# For each game of the table: at most so many games, or so many seconds of them.
GAMES, SECONDS = 2000, 3.0


def _ruleset(name: str) -> Ruleset:
    return unplanted(FIEFS) if name == FIEFS else preset(*split_reference(name))


def _learned(ruleset: Ruleset, players: int, weights: Weights) -> Bot:
    return bot_named("learned", Briefing(ruleset, players, weights))


def _play(ruleset: Ruleset, players: int, bot: Bot, games: int) -> int:
    """Returns the moves of so many games, with the bot in every seat."""
    rows: list[float] = []
    play_games(ruleset.prepare(players), [bot] * players, 1, 0, games, rows)
    return int(sum(rows[:: len(rows) // games]))


def _simulated(ruleset: Ruleset, players: int, games: int) -> float:
    """Returns the CPU seconds of so many random games, from the middle of a simulation."""
    plan, started = make_plan([(DECK_BUILDER, ruleset)], players), time.process_time()
    deque(plan.play(WATCHED_SEEDS, games), maxlen=0)
    return time.process_time() - started


def cost() -> None:
    ruleset = _ruleset(DECK_BUILDER)
    for players in ruleset.player_counts():
        ratios = []
        for seed in range(1, TRAININGS + 1):
            game_seconds = _simulated(ruleset, players, 4000) / 4000
            started = time.process_time()
            weights = train(ruleset, players, seed)
            seconds = time.process_time() - started
            ratios.append(seconds / game_seconds / 20_000)
        bot = _learned(ruleset, players, weights)

        def learned(bot: Bot = bot, players: int = players) -> float:
            return _play(ruleset, players, bot, 200)

        works: dict[str, Work] = {"random": random_play(DECK_BUILDER, players), "learned": learned}
        speeds = rates(works, 0.5)
        print(
            f"{players} players: training takes {seconds:.1f} s, {spread(ratios)} as long as "
            f"20,000 random games; it plays {speeds['learned']:,.0f} moves/s, "
            f"{speeds['learned'] / speeds['random']:.2f} x random"
        )


def _results(
    ruleset: Ruleset, players: int, bot: Bot, other: Bot, games: int, seconds: float
) -> list[float]:
    """Returns what the bot's side won of each game, or scored if it has no rival. Seats rotate."""
    setup, teams = ruleset.prepare(players), ruleset.game.teams(ruleset, players)
    end, results = time.process_time() + seconds, list[float]()
    for game in range(games):
        seat, row = game % players, list[float]()
        if not seat and time.process_time() > end:
            break
        side = next((team for team in teams if seat in team), [seat])
        play_games(setup, [bot if at in side else other for at in range(players)], 1, game, 1, row)
        shares = row[len(COLUMNS) : len(COLUMNS) + players]
        if len(side) == players:
            score = row[COLUMNS.index("score")]
            results.append(shares[seat] if np.isnan(score) else score)
        else:
            # A game that nobody wins is shared.
            results.append(shares[seat] if any(shares) else len(side) / players)
    return results


def _mean(results: list[float]) -> str:
    error = 1.96 * statistics.stdev(results) / len(results) ** 0.5
    return f"{statistics.mean(results):.3f} ± {error:.3f}"


def strength() -> None:
    ruleset = _ruleset(DECK_BUILDER)
    script = Briefing(ruleset, 2, strategies={"money": read_list(BUY_MONEY.read_text())})
    others = {"greedy": bot_named("greedy"), "buy-money": bot_named("strategy:money", script)}
    bots = [_learned(ruleset, 2, train(ruleset, 2, seed)) for seed in range(1, TRAININGS + 1)]
    for name, other in others.items():
        each = [_results(ruleset, 2, bot, other, 600, np.inf) for bot in bots]
        by_seed = ", ".join(f"{statistics.mean(results):.1%}" for results in each)
        print(f"Against {name}, by the seed of the training: {by_seed}")


def against_random(name: str, players: int) -> None:
    ruleset, random, started = _ruleset(name), bot_named("random"), time.process_time()
    weights = train(ruleset, players)
    seconds, bot = time.process_time() - started, _learned(ruleset, players, weights)
    ours = _mean(_results(ruleset, players, bot, random, GAMES, SECONDS))
    sides = len(ruleset.game.teams(ruleset, players)) or players
    theirs = f"{1 / sides:.3f}"
    if sides == 1:
        theirs = _mean(_results(ruleset, players, random, random, GAMES, SECONDS))
    looks = "yes" if weights.looks else "no"
    print(f"| {name} | {players} | {seconds:.0f} s | {looks} | {ours} | {theirs} |", flush=True)


def main(asked: list[str]) -> None:
    print(f"One core, {ENGINE} engine")
    if "cost" in asked:
        cost()
    if "strength" in asked:
        strength()
    tables = [
        (each.rpartition(":")[0], int(each.rpartition(":")[2])) for each in asked if ":" in each
    ]
    if "games" in asked:
        names = (*(f"workshop:{each}" for each in GAME.presets), FIEFS, *BUILT_IN)
        # With the most and the fewest players by turns.
        tables += [
            (name, _ruleset(name).player_counts()[at % 2 - 1]) for at, name in enumerate(names)
        ]
    for name, players in tables:
        against_random(name, players)


if __name__ == "__main__":
    main(sys.argv[1:] or ["cost", "strength", "games"])
