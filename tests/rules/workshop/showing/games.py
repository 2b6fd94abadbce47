"""Small games of written rules, for the tests of what they show."""

from pathlib import Path
from textwrap import dedent

from rules.engine.rng import seeded
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from rules.viewing import position_for

PARLOUR, LANDS = (
    Path(__file__).with_name(f"{name}.rules").read_text() for name in ("parlour", "lands")
)
GOODS = [
    {"name": "Apple", "cost": 1, "copies": 6},
    {"name": "The Baron", "cost": 2},
    {"name": "<b>Cask</b> {seat 1}", "cost": 3},
    *(
        {"name": name, "cost": 4, "copies": 4}
        for name in ("Drum", "Egg", "Fig", "Gem", "Hat", "Ink")
    ),
]
NAMES = ["Ann", "Ben", "Cyd", "Dov", "Eve", "Flo", "Gus", "Hal"]


def ruleset_of(text, rows=()):
    base, texts = preset(GAME, "tic-tac-toe"), {"rules": dedent(text), "rulebook": ""}
    sheets = {
        sheet.name: [sheet.row.model_validate(row) for row in rows]
        for sheet in base.game_after(texts).sheets[-1:]
        if rows
    }
    return base.changed(sheets=sheets, texts=texts)


class Table:
    """A game that is played by its labels, and looked at by the names of its parts."""

    def __init__(self, text, rows=(), players=None):
        ruleset = ruleset_of(text, rows)
        self.state = ruleset.prepare(players or ruleset.game.players[0]).start(seeded(1), [])

    def view(self, viewer=None):
        return self.state.view(self.state.seat if viewer is None else viewer)

    def moves(self, start="", seat=None):
        moves = position_for(self.state, self.state.seat if seat is None else seat, NAMES)["moves"]
        return [move for move in moves if move["label"].startswith(start)]

    def taps(self, start=""):
        return {move["label"]: move["taps"] for move in self.moves(start)}

    def play(self, *labels, seat=None):
        for label in labels:
            mover = self.state.seat if seat is None else seat
            self.state.apply(mover, self.moves(label, mover)[0]["id"])
        return self

    def part(self, name, viewer=None, owner=None):
        parts = self.view(viewer)["tabletop"]
        return next(each for each in parts if (each["name"], each["owner"]) == (name, owner))

    def names(self, name, viewer=None, owner=None, key="cards"):
        return [card.get("name") for card in self.part(name, viewer, owner).get(key, ())]
