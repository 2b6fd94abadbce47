"""Plays small rules texts on the machine alone, with no game around them."""

from textwrap import dedent, indent

from rules.engine.rng import seeded
from rules.workshop.language.reading import read_outline
from rules.workshop.linking import Design, link
from rules.workshop.machine import layout
from rules.workshop.machine.lists import items_of
from rules.workshop.machine.state import WrittenSetup
from rules.workshop.teller import WrittenTeller

SUITS = ("red", "blue")
DECK = [
    {"name": f"{suit} {rank}", "suit": suit, "rank": rank} for suit in SUITS for rank in (1, 2, 3)
]
TABLE = """\
players = seats(1, 4)
Suit = one_of("red", "blue")
class Card:
    suit: Suit
    rank: int
    damage = shown(0)
class Player:
    hand = hand()
    coins = shown(0)
deck = pile(cards)
discard = pile(face_up=True)
market = row()
out = None
"""


def rules(body, above="", table=TABLE):
    """Returns a text whose play() is this body. With no `above`, that begins at line 15."""
    return f"{table}{dedent(above)}def play():\n{indent(dedent(body).strip(), '    ')}\n"


class Played:
    def __init__(self, text, rows=DECK, players=2, seed=1, **settings):
        outline = read_outline(text)
        usual = {name: each.default for name, each in outline.settings.items()}
        designs = [
            Design(row.get("sheet", "cards"), number, row.get("copies", 1), row)
            for number, row in enumerate(rows if outline.sheets else [], 2)
        ]
        self.linked = link(text, {"turn_limit": 1000, **usual, **settings}, designs, players)
        self.setup = WrittenSetup(self.linked.image, WrittenTeller(self.linked))
        self.state = self.setup.start(seeded(seed), None)

    def __getitem__(self, name):
        """Returns the value of a variable of the table, or a list with each player's."""
        found = [each for each in self.linked.placed if each.part.name == name]
        values = [self._value(self.state.mem[each.address], each.type) for each in found]
        return values if found[0].owner is not None else values[0]

    def _value(self, word, type):
        mem, rom = self.state.mem, self.linked.image.rom
        if word == layout.NONE:
            return None
        match type.kind:
            case "list":
                return [self._value(each, type.item) for each in items_of(self.state, word)]
            case "zone":
                card, names = mem[word + layout.BOTTOM], []
                while card != layout.NONE:
                    names.append(self.linked.designs[rom[mem[card]]].cells["name"])
                    card = mem[card + layout.ABOVE]
                return names
            case "card":
                return self.linked.designs[rom[mem[word]]].cells["name"]
            case "cell":
                return rom[mem[word] + layout.X], rom[mem[word] + layout.Y]
            case "player" | "team":
                return rom[mem[word]]
            case "name":
                return self.linked.texts[word]
            case "decimal":
                return word / layout.DECIMAL
        return bool(word) if type.kind == "truth" else word

    def options(self, seat=None):
        return self.state.legal_moves(self.state.seat if seat is None else seat)

    def take(self, *places, seat=None):
        """Makes the moves that stand at these places among the legal ones."""
        for place in places:
            mover = self.state.seat if seat is None else seat
            self.state.apply(mover, self.options(mover)[place])
        return self


def outcome_of(body, above="", **more):
    """Returns what a play() leaves in the variable `out`."""
    return Played(rules(body, above), **more)["out"]
