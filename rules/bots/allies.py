"""Notices, from some random games, that seats play together though the rules declare no team."""

from collections.abc import Iterator
from functools import cached_property

from rules.bots.breathing import OutOfTime
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, Setup, State

TRIAL_GAMES, TRIAL_MOVES = 8, 300


class Allies:
    """The trial games are played when a bot first asks, and stop as soon as the answer is known."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def _positions(self) -> Iterator[tuple[set[float], int, int | None]]:
        """Yields each position's estimates, its players, and at an end its number of winners."""
        try:
            for seed in range(TRIAL_GAMES):
                game, rng = self._setup.start(seeded(seed), None), seeded(seed, 1)
                for _ in range(TRIAL_MOVES):
                    if game.seat == NOBODY:
                        break
                    game.apply(game.seat, game.random_move(game.seat, rng))
                    estimates = {game.estimate(seat) for seat in range(game.players)}
                    over = game.seat == NOBODY and not game.cut_off
                    yield estimates, game.players, len(game.winners()) if over else None
        except OutOfTime:
            raise
        except Exception:
            # A fault that only a trial game meets must not stop the game that is being played.
            return

    @cached_property
    def cooperative(self) -> bool:
        """Whether all seats share one estimate and one fate, and either of those can vary."""
        values: set[float] = set()
        fates: set[int] = set()
        for estimates, players, winners in self._positions():
            if len(estimates) > 1 or winners not in (None, 0, players):
                return False
            values |= estimates
            fates |= set() if winners is None else {winners}
        return len(values) > 1 or len(fates) > 1

    @cached_property
    def _fewest_winners(self) -> int:
        counts, level, players = set(), True, 1
        for estimates, players, winners in self._positions():  # noqa: B007 (it is used below)
            if winners == 1:
                return 1
            level = level and len(estimates) == 1
            counts |= {winners} if winners else set()
        if not counts:
            # A common goal may be out of the reach of random play.
            return players if level else 1
        return min(counts) if min(counts) < players else 1

    def share(self, state: State) -> float:
        """Rates a shared win. It is a whole one if nobody is seen to win in a smaller company."""
        winners = len(state.winners())
        return 1.0 if winners == 1 else min(1.0, self._fewest_winners / winners)
