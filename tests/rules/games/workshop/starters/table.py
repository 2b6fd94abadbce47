"""Plays a starter by its labels, and sees its table as a referee would."""

import random
import re

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from rules.viewing import moves_for


def rows_of(name):
    return {row.name: row for row in preset(GAME, name).sheets["cards"]}


def stacked(name, copies, **settings):
    """Returns the starter with only these cards, the first on top, and with no shuffling."""
    ruleset, rows = preset(GAME, name), rows_of(name)
    cards = [rows[card].model_copy(update={"copies": copies[card]}) for card in copies]
    rules = re.sub(r"\S+\.shuffle\(\)", "pass", ruleset.texts["rules"])
    return ruleset.changed(settings, {"cards": cards}, {"rules": rules})


class Table:
    def __init__(self, ruleset, players=2, seed=0):
        self.state = ruleset.prepare(players).start(seeded(seed), None)
        self.seats, self.random, self._parts = range(players), random.Random(seed), None

    @property
    def over(self):
        return not self.state.to_move()

    @property
    def seat(self):
        return self.state.to_move()[0]

    @property
    def parts(self):
        self._parts = self._parts or self.state.view(REFEREE)["tabletop"]
        return self._parts

    def part(self, name, owner=None):
        [found] = [p for p in self.parts if (p["name"], p.get("team", p["owner"])) == (name, owner)]
        return found

    def cards(self, name, owner=None):
        return [card["name"] for card in self.part(name, owner).get("cards", [])]

    def value(self, name, owner=None):
        return self.part(name, owner)["value"]

    def each(self, name):
        return [self.value(name, seat) for seat in self.seats]

    def moves(self):
        names = [f"P{seat}" for seat in self.seats]
        return {move["label"]: move for move in moves_for(self.state, self.seat, names)}

    def play(self, *labels):
        for label in labels:
            self.state.apply(self.seat, self.moves()[label]["id"])
            self._parts = None
        return self

    def play_any(self):
        label = self.random.choice(list(self.moves()))
        self.play(label)
        return label

    def best(self, scores):
        return [seat for seat in self.seats if scores[seat] == max(scores)]


def tables(name, seeds=2, **settings):
    """Yields new games for the fewest and the most players."""
    ruleset = preset(GAME, name).changed(settings)
    counts = ruleset.player_counts()
    for players in sorted({counts[0], counts[-1]}):
        for seed in range(seeds):
            yield Table(ruleset, players, seed)
