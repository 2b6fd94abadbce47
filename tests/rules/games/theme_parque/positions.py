"""Games with chosen dominoes, and what a test can read from them."""

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.games.theme_parque import moves
from rules.games.theme_parque.game import GAME
from rules.games.theme_parque.grid import cell_at, x_of, y_of
from rules.games.theme_parque.settings import SIDES, DominoRow
from rules.rulesets import preset

PATHS = {"path": "regular path", "common": "common queue", "rare": "rare queue"}
FILLER = "Tree | Tree"


def row(text, **cells):
    """From "path we | Carousel": each half's name, and the first letters of its open sides."""
    for side, half in zip(("left", "right"), text.split(" | "), strict=True):
        name, _, letters = half.rpartition(" ")
        if not name or set(letters) - set("nesw"):
            name, letters = half, ""
        cells[side] = PATHS.get(name, name)
        cells[f"{side}_open"] = [each for each in SIDES if each[0] in letters]
    return DominoRow(name=text, **cells)


def build_move(number, x, y, turn=0):
    return moves.move_of(moves.BUILD, cell_at(x, y), number, turn)


def cell_move(action, x, y, seat=0):
    return moves.move_of(action, cell_at(x, y), seat)


def place_of(move):
    return x_of(moves.cell_of(move)), y_of(moves.cell_of(move))


class Scene:
    """A game in which the seat to move is handed whichever domino the test names."""

    def __init__(self, *dominoes, players=2, items=None, **settings):
        self.names = list(dominoes)
        rows = [*map(row, dominoes), row("Carousel | Tree"), row(FILLER, copies=100)]
        sheets = {"dominoes": rows, **({"items": items} if items else {})}
        ruleset = preset(GAME).changed(settings, sheets)
        self.state = ruleset.prepare(players).start(seeded(1), [])
        self._put_aside()

    def _put_aside(self):
        """The named dominoes leave the deal, and fillers take their places."""
        state = self.state
        piles = [state.deck, state.market, *(player.hand for player in state.people)]
        self.aside = {}
        for pile in piles:
            for place in reversed(range(len(pile))):
                if pile[place].number <= len(self.names):
                    domino = pile.pop(place)
                    self.aside[domino.number] = domino
                    if pile is not state.deck:
                        pile.insert(place, state.deck.pop())

    def hold(self, name):
        number = next(n for n, each in enumerate(self.names) if each == name and n in self.aside)
        self.state.people[self.state.seat].hand[0] = self.aside[number]
        return number

    def refusal(self, name, x, y, turn=0):
        self.reach("build")
        return self.why_not(build_move(self.hold(name), x, y, turn))

    def why_not(self, move):
        return self.state.why_not(self.state.seat, move)

    def play(self, move):
        assert self.why_not(move) == ""
        self.state.apply(self.state.seat, move)
        return self

    def build(self, name, x, y, turn=0):
        self.reach("build")
        number = self.hold(name)
        del self.aside[number]
        return self.play(build_move(number, x, y, turn))

    def claim(self, x, y):
        return self.reach("claim").play(cell_move(moves.CLAIM, x, y))

    def link(self, x, y):
        return self.play(cell_move(moves.TUNNEL, x, y))

    def reach(self, step):
        """Passes, draws, and builds fillers far to the north, until this step comes."""
        while self.view()["step"] != step:
            self.idle()
        return self

    def idle(self):
        legal = self.state.legal_moves(self.state.seat)
        if self.view()["step"] == "build":
            fillers = [move for move in legal if moves.piece_of(move) > len(self.names)]
            return self.play(min(fillers, key=moves.cell_of))
        return self.play(moves.PASS if moves.PASS in legal else legal[0])

    def view(self):
        return self.state.view(SPECTATOR)

    def worth(self, x, y):
        """Its points, and why."""
        return next(tuple(entry[2:4]) for entry in self.view()["worth"] if entry[:2] == [x, y])


def park(*placements, more=(), **settings):
    """A scene with these (domino, x, y, turn) built, and `more` dominoes ready to be."""
    scene = Scene(*(each[0] for each in placements), *more, **settings)
    for placement in placements:
        scene.build(*placement)
    return scene
