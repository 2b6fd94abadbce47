# playbench: compile
"""Generates the deck: pairs halves into dominoes whose two halves may legally touch."""

from typing import Final, final

from mypy_extensions import i64

from rules.engine.rng import Rng, seeded
from rules.games.theme_parque import sides
from rules.games.theme_parque.grid import EAST, WEST
from rules.games.theme_parque.pieces import Domino, Half, Pose, inner_fault

ATTEMPTS: Final = 4


@final
class Batch:
    """The halves of one set. Sets are paired separately, so adding one changes no other's."""

    def __init__(self, stream: i64, halves: list[Half], doubles: i64) -> None:
        self.stream = stream
        self.halves = halves
        # How many of its dominoes must carry two scorable halves.
        self.doubles = doubles


def generate(batches: list[Batch], seed: i64) -> list[Domino]:
    """Returns the deck for a layout seed, or an empty list if some half finds no partner."""
    deck: list[Domino] = []
    for batch in batches:
        rng = seeded(seed, batch.stream)
        halves: list[Half] = []
        for _ in range(ATTEMPTS):
            halves = halves or _paired(batch, rng)
        if not halves:
            return []
        for place in range(0, len(halves), 2):
            poses = _best_poses(halves[place], halves[place + 1])
            pose = poses[rng.below(len(poses))]
            deck.append(Domino(len(deck), pose.first, pose.second))
    return deck


def _paired(batch: Batch, rng: Rng) -> list[Half]:
    """Returns the halves ordered so that each pair makes a domino, or [] if this try fails."""
    scorable = [half for half in batch.halves if half.item.scorable]
    rng.shuffle(scorable)
    doubles = scorable[: 2 * batch.doubles]
    rest = scorable[len(doubles) :] + [half for half in batch.halves if not half.item.scorable]
    rng.shuffle(rest)
    for place in range(0, len(rest), 2):
        if not _go_together(rest[place], rest[place + 1]) and not _pair_again(rest, place, rng):
            return []
    return doubles + rest


def _pair_again(halves: list[Half], place: i64, rng: Rng) -> bool:
    """Swaps a half of the pair at `place` with one of another pair, so that both are legal."""
    size: i64 = len(halves)
    start = rng.below(size)
    for step in range(size):
        other = (start + step) % size
        if _go_together(halves[place], halves[other]) and _go_together(
            halves[place + 1], halves[other ^ 1]
        ):
            if other // 2 == place // 2:
                continue
            halves[place + 1], halves[other] = halves[other], halves[place + 1]
            return True
    return False


def _go_together(first: Half, second: Half) -> bool:
    for turn in range(4):
        for other_turn in range(4):
            if not inner_fault(first.turned(turn), second.turned(other_turn)):
                return True
    return False


def _best_poses(first: Half, second: Half) -> list[Pose]:
    """Returns the rotations in which two halves connect, or if none do, all the legal ones."""
    meeting: list[Pose] = []
    apart: list[Pose] = []
    for turn in range(4):
        for other_turn in range(4):
            left, right = first.turned(turn), second.turned(other_turn)
            if not inner_fault(left, right):
                meets = sides.meet(left.look(EAST), right.look(WEST))
                (meeting if meets else apart).append(Pose(left, right))
    return meeting or apart
