"""What testing one placement costs in Vines, against the size of the plant.

python -m benchmarks.vines
"""

from benchmarks.timing import Work, rates
from rules import ENGINE
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY
from rules.games.vines.garden import Garden
from rules.games.vines.state import Growing
from rules.loading.registry import game_named
from rules.rulesets import preset

SIZES = (10, 30, 100, 280)
PLANTS = 30


def gardens() -> dict[int, list[Garden]]:
    """Grows random plants to the largest size, and returns a copy of each at every size."""
    ruleset = preset(game_named("vines")).changed({"deals": 50, "deal_size": 6, "thresholds": []})
    setup = ruleset.prepare(1)
    found: dict[int, list[Garden]] = {size: [] for size in SIZES}
    for index in range(100 * PLANTS):
        state, rng = setup.start(seeded(1, index), None), seeded(1, index, BOT_STREAM)
        assert isinstance(state, Growing)
        stages = {}
        while state.seat != NOBODY:
            state.apply(0, state.random_move(0, rng))
            if state.turns in SIZES:
                stages[state.turns] = state.garden.clone()
        if len(stages) == len(SIZES):
            for size, garden in stages.items():
                found[size].append(garden)
        if len(found[SIZES[0]]) == PLANTS:
            break
    return found


def placements(plants: list[Garden]) -> Work:
    """Tests every shape at every angle on each plant's newest free end, with caches cleared."""
    ends = [[end for end in garden.ends if garden.has_room(end)][-1:] for garden in plants]

    def work() -> float:
        tests = 0
        for garden, newest in zip(plants, ends, strict=True):
            for end in newest:
                for shape in garden.plot.shapes:
                    end.turns, end.blocked = None, 0
                    garden.legal_turns(end, shape)
                    tests += len(garden.plot.turns)
        return tests

    return work


def main() -> None:
    measured = rates({str(size): placements(plants) for size, plants in gardens().items()}, 0.3)
    print(f"Testing one placement on one core, {ENGINE} engine")
    for size, rate in measured.items():
        ratio = measured[str(SIZES[0])] / rate
        print(f"{size:>4} tiles: {1e9 / rate:6,.0f} ns, {ratio:.2f} x the cost at {SIZES[0]}")


if __name__ == "__main__":
    main()
