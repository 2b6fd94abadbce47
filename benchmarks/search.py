"""Iterations a second of the `mcts` bot beside OpenSpiel's ISMCTS.

python -m benchmarks.search [GAME...]
"""

import itertools
import sys

from benchmarks import peers
from benchmarks.timing import Work, rates
from rules import ENGINE
from rules.bots import bot_named
from rules.engine.rng import seeded
from rules.engine.state import NOBODY
from rules.loading.registry import games_with_bots
from rules.rulesets import preset, split_reference

ITERATIONS = 200


def search(slug: str) -> Work:
    """Has the bot search positions of random games, those that have several legal moves."""
    ruleset, rng = preset(*split_reference(slug)), seeded(0)
    setup, bot = ruleset.prepare(ruleset.usual_players()), bot_named(f"mcts:{ITERATIONS}")
    found = []
    for index in range(20):
        state = setup.start(seeded(1, index), None)
        while state.seat != NOBODY:
            if len(state.legal_moves(state.seat)) > 1:
                found.append(state.clone())
            state.apply(state.seat, state.random_move(state.seat, rng))
    rng.shuffle(found)
    positions = itertools.cycle(found)

    def work() -> float:
        state = next(positions)
        bot.choose(state, state.seat, rng)
        return ITERATIONS

    return work


def main(slugs: list[str]) -> None:
    others = {
        "OpenSpiel ISMCTS on hearts (C++)": peers.open_spiel_search(ITERATIONS, native=True),
        "OpenSpiel ISMCTS on hearts (Python)": peers.open_spiel_search(ITERATIONS, native=False),
    }
    measured = rates(others | {slug: search(slug) for slug in slugs}, 1.0)
    print(f"Search on one core, {ENGINE} engine")
    for name, rate in measured.items():
        print(f"{name}: {rate:,.0f} iterations/s")
        for other in others if name in slugs else ():
            print(f"  {rate / measured[other]:6.2f} x {other}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(games_with_bots()))
