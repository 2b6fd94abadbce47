"""A table with no rules, on which a test uses each part as an author would."""

from PIL import Image

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.tabletop.parts.journal import CHOICE, ENDED
from rules.viewing import events_for

SOURCE = """
import playbench

class Row(playbench.CardRow):
    power: int = 1
    hunch: int = 777

class Tile(playbench.CardRow):
    sides: tuple[str, ...] = ()

class Bare(playbench.State):
    def setup(self):
        pass

    def moves(self, seat):
        return []

GAME = playbench.Game(
    slug="bare",
    name="Bare",
    players=(2, 3),
    state=Bare,
    sheets={"cards": Row, "own": Row, "bones": Tile},
    shapes={"bones": "domino"},
    own_decks=["own"],
    hidden_columns=["hunch"],
    pictures={"map.png": (3, 2)},
    show_known=True,
)
"""


def write_bare(folder):
    home = folder / "bare"
    home.mkdir()
    (home / "game.py").write_text(SOURCE)
    (home / "cards.csv").write_text("name\n" + "\n".join("ABCDEFGH"))
    (home / "own.csv").write_text("name,copies\nCoin,2\nLand,1")
    (home / "bones.csv").write_text("name,sides\nLow,1 2\nHigh,5 6")
    Image.new("RGB", (30, 20), "#00ff00").save(home / "map.png")
    return home


class Table:
    """A game of three. A test calls its rules' methods, and `done` ends each move."""

    def __init__(self):
        self.state = preset(game_named("bare")).prepare(3).start(seeded(1), [])
        self.rules = self.state.rules
        self.cards = self.rules.cards()

    def done(self):
        self.state.journal.append(ENDED)

    def chose(self, seat, *cards):
        self.state.journal.append((CHOICE, seat, ("move", *cards)))

    def filled(self, zone, cards):
        zone.add(*cards)
        self.done()
        return zone

    def part(self, part, viewer=SPECTATOR, state=None):
        return (state or self.state).view(viewer)["tabletop"][part._number]

    def known(self, part, viewer=SPECTATOR):
        """Names the cards that a viewer knows in a hidden part, in a pile with their depths."""
        shown = self.part(part, viewer)
        cards = [card for card in shown.get("known", shown["cards"]) if card.get("known")]
        return "".join(f"{card['name']}{card.get('depth', '')}" for card in cards)

    def guesses(self, part, viewer=SPECTATOR):
        """Returns the contents that a part has in many redeals."""
        rng = seeded(2)
        twins = (self.state.redeal(viewer, rng) for _ in range(150))
        return {"".join(map(str, twin.parts[part._number])) for twin in twins}

    def log(self, viewer):
        return [
            each["text"] for each in events_for(self.state.events, viewer, ["Ann", "Ben", "Cy"])
        ]
