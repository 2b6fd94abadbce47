"""Finds out what a game's moves cost, since no game says so.

A column is an action's price if the cards on offer reach, and hardly ever pass, a number that the
seat sees. The bot can then learn to spend what it has, which no sum of weights says well.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from rules.bots.learning.school import School
from rules.bots.learning.traits import cells_of
from rules.engine.reading import NO_CARD, Seen
from rules.engine.state import NOBODY, State

MOST_GAMES = 8
MOST_MOVES = 600
MOST_OPTIONS = 40
MOST_WORK = 100_000
LEAST_OFFERS = 20
# Discounts let a few pass it.
PASSED, REACHED = 0.05, 0.2


def _positions(school: School) -> Iterator[State]:
    made = work = 0
    for game in range(MOST_GAMES):
        state, rng = school.deal(game)
        while state.seat != NOBODY:
            if (made := made + 1) > MOST_MOVES or work + school.reader.work_of(state) > MOST_WORK:
                return
            yield state
            state.apply(state.seat, state.random_move(state.seat, rng))
        work += school.reader.work_of(state)


def find_prices(school: School, columns: Collection[str]) -> dict[str, list[str]]:
    """Returns `Weights.prices`, from a few random games."""
    reader, cells, seen = school.reader, cells_of(school.ruleset), Seen()
    # For each action and column: at each offer, the highest cell and the numbers in sight.
    offers: dict[tuple[str, str], list[tuple[float, dict[str, float]]]] = defaultdict(list)
    for state in _positions(school) if columns else ():
        seat, highest = state.seat, dict[tuple[str, str], float]()
        for move in state.distinct_moves(seat)[:MOST_OPTIONS]:
            meaning = reader.meaning(state, seat, move)
            for column in columns if meaning.cards else ():
                if isinstance(cell := cells[meaning.cards[0]].get(column), int | float):
                    key = meaning.action, column
                    highest[key] = max(cell, highest.get(key, cell))
        if highest:
            reader.observe(state, seat, seen)
            sights = ((reader.sights[seen.sights[at]], seen.values[at]) for at in range(seen.count))
            numbers = {each.name: value for each, value in sights if each.card == NO_CARD}
            for key, cell in highest.items():
                if cell > 0:
                    offers[key].append((cell, numbers))
    found = []
    for (action, column), rows in offers.items():
        if len(rows) >= LEAST_OFFERS and len({cell for cell, _ in rows}) > 2:
            met = Counter(name for cell, row in rows for name in row if row[name] == cell)
            for name, reached in met.most_common(3):
                passed = sum(cell > row.get(name, 0) for cell, row in rows)
                if reached >= REACHED * len(rows) and passed <= PASSED * len(rows):
                    found.append((reached / len(rows), action, name, column))
    return {action: [name, column] for _, action, name, column in sorted(found)}
