"""Rulesets, and small boards laid out square by square."""

import itertools

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.games.finger_food.board import FOOD, MONEY, TUTORIAL, Board, Cell, Recipe
from rules.games.finger_food.box import box_of, square_types
from rules.games.finger_food.effects import NO_TYPE
from rules.games.finger_food.game import GAME
from rules.games.finger_food.settings import EXPANSIONS, Square
from rules.games.finger_food.state import FoodSetup
from rules.rulesets import preset
from rules.viewing import refusal_for

STANDARD = preset(GAME)
ROWS = STANDARD.sheets["squares"]
COMBINATIONS = [
    dict(zip(EXPANSIONS, on, strict=True)) for on in itertools.product((False, True), repeat=4)
]
NAMES = ["Ann", "Ben", "Cy", "Dee", "Eve", "Flo"]
# Every square that a test leaves open: it scores 1, whatever happens.
PLAIN = Square(name="Plain", kind="ingredient", effect="if_held", amount=1)


def names_of(combination):
    return "+".join(name for name, on in combination.items() if on) or "none"


def square(name):
    return "ABCDEF".index(name[0]) + 6 * (int(name[1]) - 1)


class Kitchen:
    """A game on 6 by 6 squares. `layout` maps a type's name, or an amount of money, to squares."""

    def __init__(self, layout, players=2, rows=(), prices=None, bans=None, recipes=(), **settings):
        ruleset = STANDARD.changed({"columns": 6, "rows": 6, "adjacency": "free"} | settings)
        terms = box_of(ruleset).terms()
        types = square_types((*ROWS, PLAIN, *rows), 11)
        used = {kind.name: Cell(FOOD, kind) for kind in types if kind.name in (*layout, "Plain")}
        for name, price in (prices or {}).items():
            used[name].price = price
        for name, fingers in (bans or {}).items():
            used[name].ban = sum(1 << finger for finger in fingers)
        cells = [used["Plain"]] * 35 + [Cell(TUTORIAL)]
        for name, places in layout.items():
            for place in places.split():
                cells[square(place)] = used.get(name) or Cell(MONEY, NO_TYPE, name)
        board = Board(terms.grid, cells, list(used.values()), terms.notes)
        board.recipes = [Recipe([used[each] for each in items], n) for items, n in recipes]
        setup = FoodSetup(terms, board, players, ruleset.settings.fingers, True, 200)
        self.events = []
        self.state = setup.start(seeded(0), self.events)

    def put(self, *hands):
        """Each seat's squares, from the thumb on, with no turn taken and no machine set off."""
        for seat, places in enumerate(hands):
            for finger, place in enumerate(places.split()):
                self.state.hands.put(10 * seat + finger, square(place))
        return self

    def move(self, piece, place=None):
        return 1000 * piece + (999 if place is None else square(place))

    def play(self, piece, place=None):
        return self._make(self.move(piece, place))

    def pick(self, rival):
        return self._make(100_000 + rival)

    def _make(self, move):
        assert refusal_for(self.state, self.state.seat, move, NAMES) == ""
        self.state.apply(self.state.seat, move)
        return self

    def refusal(self, piece, place=None):
        return refusal_for(self.state, self.state.seat, self.move(piece, place), NAMES)

    @property
    def view(self):
        return self.state.view(REFEREE)

    @property
    def asked(self):
        """The step, the seat, and the pieces or rivals that it may choose."""
        seat = self.state.seat
        details = [self.state.move_details(seat, move) for move in self.state.listed_moves(seat)]
        return self.view["asking"]["step"], seat, [d.get("piece", d.get("rival")) for d in details]

    def points(self, seat=0):
        return [finger["points"] for finger in self.view["scores"][seat]["fingers"] if finger]

    def places(self, seat):
        squares = self.view["fingers"][seat]
        return " ".join(f"{'ABCDEF'[each % 6]}{each // 6 + 1}" for each in squares if each >= 0)
