"""A table for tests, at which zones and cards are named as players would name them."""

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.games.free_table.game import GAME
from rules.games.free_table.moves import Verb, number
from rules.games.free_table.settings import BOARDS, CARDS
from rules.rulesets import preset
from rules.viewing import events_for, position_for, refusal_for

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
ANN, BEN, CY = range(3)


def ruleset_of(cards, boards="", **settings):
    sheets = {"cards": CARDS.read(cards.encode()).rows}
    if boards:
        sheets["boards"] = BOARDS.read(boards.encode()).rows
    return preset(GAME).changed(settings, sheets)


class Sitting:
    def __init__(self, ruleset, players=3, seed=1):
        self.state = ruleset.prepare(players).start(seeded(seed), [])

    def zone(self, name, owner=None):
        zones = self.state.equipment.zones
        return next(n for n, zone in enumerate(zones) if (zone.name, zone.owner) == (name, owner))

    def hand(self, seat):
        return self.zone("Hand", seat)

    def part(self, zone, viewer=REFEREE):
        return self.state.view(viewer)["tabletop"][zone]

    def cards(self, zone, viewer=REFEREE):
        return self.part(zone, viewer)["cards"]

    def names(self, zone, viewer=REFEREE):
        return [card.get("name") for card in self.cards(zone, viewer)]

    def handles(self, zone):
        return [card["handle"] for card in self.cards(zone)]

    def known(self, pile, viewer):
        return {card["depth"]: card["name"] for card in self.part(pile, viewer).get("known", ())}

    def stamp(self, zone):
        return self.part(zone)["stamp"]

    def shown(self, viewer):
        return position_for(self.state, viewer, NAMES)

    def refusal(self, seat, *move, **fields):
        return refusal_for(self.state, seat, number(*move, **fields), NAMES)

    def do(self, seat, *move, **fields):
        """Makes a move on a copy, as a live table does."""
        assert self.refusal(seat, *move, **fields) == ""
        self.state = self.state.clone()
        self.state.events = []
        self.state.apply(seat, number(*move, **fields))

    def lay(self, seat, source, to, down=0):
        """Moves the top card of a pile, and returns its handle and its name."""
        self.do(seat, Verb.PULL, source, to, down, many=1)
        return self.handles(to)[-1], self.names(to)[-1]

    def told(self, viewer):
        return [event["text"] for event in events_for(self.state.events, viewer, NAMES)]
