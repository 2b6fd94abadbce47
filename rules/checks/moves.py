"""Checks that `legal_moves`, `why_not` and `random_move` agree on which moves are legal."""

import random
from collections import Counter
from collections.abc import Collection, Hashable

from rules.checks.bench import Bench
from rules.checks.odds import misfit
from rules.checks.watchdog import Fault
from rules.checks.whole_games import require_pieces
from rules.engine.state import State
from rules.viewing import MAX_MOVE

DEEP_TESTS = 5


def _some(moves: Collection[int], count: int, rng: random.Random) -> list[int]:
    return rng.sample(list(moves), min(count, len(moves)))


def probes(legal: list[int], earlier: Collection[int], rng: random.Random) -> list[int]:
    """Returns moves to test: legal ones, near misses, formerly legal ones, and nonsense."""
    some = _some(legal, 16, rng)
    near = [move + step for move in some for step in (-1, 1)]
    near += [move ^ (1 << rng.randrange(move.bit_length() + 1)) for move in some]
    found = [*some, *near, *_some(earlier, 16, rng), *range(-1, 8), -MAX_MOVE, MAX_MOVE]
    return [move for move in dict.fromkeys(found) if abs(move) <= MAX_MOVE]


def _require_unlisted_works(state: State, seat: int, move: int, bench: Bench) -> None:
    if bench.game.lists_all_moves:
        raise Fault(f"why_not allows {move}, but legal_moves({seat}) leaves it out.")
    twin = state.clone()
    twin.events = []
    twin.label(seat, move)
    twin.apply(seat, move)
    require_pieces(Counter(state.pieces()), twin, f"The unlisted move {seat}:{move}")


def legal_moves(bench: Bench) -> None:
    earlier: set[int] = set()
    for state in bench.positions(4000):
        for seat in state.to_move():
            listed = state.legal_moves(seat)
            legal = set(listed)
            if len(legal) < len(listed):
                twice = Counter(listed).most_common(1)[0][0]
                raise Fault(f"legal_moves({seat}) lists the move {twice} twice.")
            for move in probes(listed, earlier, bench.random):
                reason = state.why_not(seat, move)
                if reason and move in legal:
                    raise Fault(f'legal_moves({seat}) lists {move}, but why_not says "{reason}"')
                if not reason and move not in legal:
                    _require_unlisted_works(state, seat, move, bench)
            earlier.update(_some(listed, 16, bench.random))


def _draws_from_the_list(state: State, seat: int, legal: list[int], bench: Bench) -> bool:
    """Whether the game's random_move picks as State's does, and so needs no slow sampling test."""
    rng = bench.rng()
    twin = rng.clone()
    # State's own lists the moves anew for each draw, so more draws would show nothing more.
    draws = 1 if type(state).random_move is State.random_move else 8
    return all(state.random_move(seat, rng) == legal[twin.below(len(legal))] for _ in range(draws))


def random_move(bench: Bench) -> None:
    suspects = 0
    for state in bench.positions(2500):
        for seat in state.to_move():
            legal = state.legal_moves(seat)
            if _draws_from_the_list(state, seat, legal, bench):
                continue
            # Test the first few such positions in depth, and ever fewer of the rest.
            suspects += 1
            deep = bench.random.random() * suspects < DEEP_TESTS
            size = min(max(600, 12 * len(legal)), 3000) if deep else 8
            rng = bench.rng()
            counts: Counter[Hashable] = Counter()
            for _ in range(size):
                bench.trail.allow()
                counts[state.random_move(seat, rng)] += 1
            if complaint := misfit(counts, dict.fromkeys(legal, 1)):
                raise Fault(f"random_move({seat}) is no even draw of the legal moves: {complaint}.")
