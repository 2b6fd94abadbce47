"""Slow, obvious geometry from a view: every bead against every other, with nothing remembered."""

import math

import numpy as np
from shapely import LineString, Point, box

from rules.games.vines.tracing import length, stems_of
from tests.rules.games.vines.positions import move


class Model:
    def __init__(self, ruleset, view):
        self.settings, self.rows, self.view = ruleset.settings, ruleset.sheets["tiles"], view
        self.width = length(self.settings.stem_width)
        most, step = self.settings.max_turn, self.settings.angle_step
        self.turns = [turn for turn in range(-most, most + 1) if turn % step == 0]
        grown = [each for each in view["placed"] if not each["capped"]]
        beads = [self.beads(each["tile"], each, 0) for each in grown]
        self.plant = np.concatenate([[(0, self.width)], *beads])

    def beads(self, row, joint, turn):
        stems = stems_of(self.rows[row].stems, self.width)
        x, y = np.array([(bead.x, bead.y) for stem in stems for bead in stem.beads]).T
        angle = math.radians(joint["heading"] + turn)
        sin, cos = round(math.sin(angle) * 16384), round(math.cos(angle) * 16384)
        across, up = (x * cos + y * sin + 8192) // 16384, (y * cos - x * sin + 8192) // 16384
        return np.stack([joint["x"] + across, joint["y"] + up], axis=1)

    def fits(self, row, end, turn):
        beads, touch = self.beads(row, end, turn), self.width**2
        if (beads[:, 1] <= self.width // 2).any():
            return False
        for each in self.view["obstacles"]:
            gaps = abs(beads - (each["x"], each["y"])) - (each["half_width"], each["half_height"])
            if ((gaps.clip(0) ** 2).sum(1) <= (each["radius"] + self.width // 2) ** 2).any():
                return False
        joint = (end["x"], end["y"])
        ours, theirs = (((each - joint) ** 2).sum(1) < touch for each in (beads, self.plant))
        touching = ((beads[:, None] - self.plant) ** 2).sum(2) < touch
        return not (touching & ~(ours[:, None] & theirs)).any()

    def has_room(self, end):
        rows = {row.stems: index for index, row in enumerate(self.rows)}.values()
        return any(self.fits(row, end, turn) for row in rows for turn in self.turns)

    def placements(self, rows):
        found = set()
        for row in set(rows):
            for end in self.view["ends"]:
                legal = [turn for turn in self.turns if self.fits(row, end, turn)]
                if self.rows[row].group == "finisher" and not self.has_room(end):
                    legal.append(None)
                found |= {move(end["number"], row, turn) for turn in legal}
        return found


def curves(row, joint, turn=0):
    """A tile's true Bezier curves, in floats, from its row of the sheet. They know no beads."""
    t = np.linspace(0, 1, 40)[:, None]
    angle = math.radians(joint["heading"] + turn)
    turning = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    for a, b, c in np.reshape(row.stems, (-1, 3, 2)):
        curve = 3 * (1 - t) ** 2 * t * a + 3 * (1 - t) * t**2 * b + t**3 * c
        yield LineString(curve @ turning + (joint["x"] / 1000, joint["y"] / 1000))


def solid(row):
    if row.shape == "circle":
        return Point(row.x, row.y).buffer(row.width / 2, 32)
    across, up = row.width / 2, (row.height or row.width) / 2
    return box(row.x - across, row.y - up, row.x + across, row.y + up)
