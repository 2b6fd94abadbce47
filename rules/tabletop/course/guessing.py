"""Deals a paused game anew, for a bot.

The effect's local variables may hold anything that it has read of the secrets, so the paused state
cannot simply be shuffled. The effect is run again from its start, with other hidden cards, other
chance and other answers by the rivals, until it looks the same to the viewer.
"""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import TYPE_CHECKING

from rules.engine.rng import Rng, seeded
from rules.engine.state import NOBODY
from rules.tabletop.course.effects import Pause
from rules.tabletop.course.retakes import Scene, Take
from rules.tabletop.parts.cards import Card

if TYPE_CHECKING:
    from rules.tabletop.course.adapter import Running

# How many other values are tried, to learn whether the viewer can tell an answer or a number.
PROBES = 8
FRESH_TRIES = 24
WALK_STEPS = 60


def guess(pause: Pause, viewer: int, rng: Rng) -> "Running":
    """Returns a paused game that the viewer cannot tell from this one. Copy it before use."""
    if viewer not in pause.guessers:
        pause.guessers[viewer] = _Guesser(pause, viewer)
    guesser: _Guesser = pause.guessers[viewer]
    game = guesser.guess(rng).end
    assert game.pause
    # The viewer knows the same in both games, so one guesser serves them.
    game.pause.guessers[viewer] = guesser
    return game


class _Guesser:
    def __init__(self, pause: Pause, viewer: int) -> None:
        self._scene = scene = Scene(pause.start, pause.steps, pause.chance, viewer)
        self._view = scene.truth.end.view(viewer)
        self._cards = pause.start.kit.cards
        self._numbers = [at for at, each in enumerate(pause.chance) if type(each) is int]
        steps = [at for at, step in enumerate(pause.steps) if step.seat not in (viewer, NOBODY)]
        # What the viewer could not tell is drawn anew. The rest would only spoil most tries.
        self._secret_steps, self._secret_numbers = self._secrets(steps, seeded(0))

    def _secrets(self, steps: list[int], rng: Rng) -> tuple[list[int], list[int]]:
        truth, every = self._scene.truth, set(self._cards)
        secret_steps, secret_numbers = set(), set()

        def probe(moves: Mapping[int, Sequence[int]], numbers: Collection[int]) -> bool:
            take = self._try(truth, rng, every, moves, numbers)
            if take is None:
                return False
            changed = {at for at in moves if take.steps[at].move != truth.steps[at].move}
            others = {at for at in numbers if take.chance[at : at + 1] != truth.chance[at : at + 1]}
            secret_steps.update(changed)
            secret_numbers.update(others)
            return bool(changed or others)

        for at in steps:
            others = self._other_moves(at, rng)
            if not others or any(probe({at: [move]}, ()) for move in others[:PROBES]):
                secret_steps.add(at)
        for at in self._numbers:
            any(probe({}, [at]) for _ in range(PROBES))
        # Secrets may hide each other, as when the viewer was told only that two answers agree.
        if len(steps) + len(self._numbers) - len(secret_steps) - len(secret_numbers) > 1:
            for _ in range(2 * PROBES):
                probe(dict.fromkeys(steps, ()), self._numbers)
        return sorted(secret_steps), sorted(secret_numbers)

    def _other_moves(self, at: int, rng: Rng) -> list[int]:
        """Lists the moves that were not made at a step, those of the same action first."""
        truth = self._scene.truth
        seat, made, _ = truth.steps[at]
        others = [move for move in self._scene.options[at] if move != made]
        rng.shuffle(others)
        if at == 0 or at < len(truth.start.sealed):
            action = truth.start.move_of(seat, made)[0]
            others.sort(key=lambda move: truth.start.move_of(seat, move)[0] != action)
        return others

    def _try(
        self,
        model: Take,
        rng: Rng,
        held: Set[Card],
        moves: Mapping[int, Sequence[int]],
        numbers: Collection[int],
    ) -> Take | None:
        scene = self._scene
        take = scene.retake(model, rng, held, moves, numbers)
        alike = take and take.end.pause and take.end.view(scene.viewer) == self._view
        return take if alike else None

    def guess(self, rng: Rng) -> Take:
        moves = dict.fromkeys(self._secret_steps, ())
        for tries in range(FRESH_TRIES):
            # A number that picked a card which was then seen is another one in another deal.
            numbers = self._numbers if tries % 2 else self._secret_numbers
            if take := self._try(self._scene.truth, rng, frozenset(), moves, numbers):
                return take
        return self._walk(rng)

    def _walk(self, rng: Rng) -> Take:
        """Leaves the true game by many small changes, where few whole deals fit what was heard."""
        take, percent = self._scene.truth, 50
        least = max(2, 300 // max(6, len(self._cards) - len(self._scene.seen[0])))
        for _ in range(WALK_STEPS):
            held = {card for card in self._cards if rng.below(100) >= percent}
            moves = {at: () for at in self._secret_steps if rng.below(100) < percent}
            numbers = [at for at in self._numbers if rng.below(200) < percent]
            if changed := self._try(take, rng, held, moves, numbers):
                take, percent = changed, min(90, percent * 3 // 2)
            else:
                percent = max(least, percent * 2 // 3)
        return take
