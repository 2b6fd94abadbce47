"""Positions set up by hand, and played by the words that a player sees."""

from collections import Counter

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, REFEREE
from rules.games.feed_the_beast.game import GAME
from rules.games.feed_the_beast.settings import MenuRow
from rules.games.feed_the_beast.turns import OPEN, play_on
from rules.rulesets import preset
from rules.viewing import events_for, named, position_for

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]
STANDARD = preset(GAME)
FOODS = [row.name for row in STANDARD.sheets["foods"]]
BEASTS = [row.name for row in STANDARD.sheets["beasts"]]


def steps(ruleset, players, seed, events=None):
    """Yields the state before each move of a random game, and at its end."""
    state = ruleset.prepare(players).start(seeded(seed), events)
    rng = seeded(seed, 0, BOT_STREAM)
    while state.seat != NOBODY:
        yield state
        state.apply(state.seat, state.random_move(state.seat, rng))
    yield state


def pile(words):
    """From "bread*2 fish"."""
    parts = (word.partition("*") for word in words.split())
    return Counter({food: int(count or 1) for food, _, count in parts})


class Game:
    """Ann is to feed. All twelve menus have the same recipes, and right food earns the reward."""

    def __init__(self, *hands, menu=("bread", ""), fed="", moon=False, sheets=None, **settings):
        columns = [f"{kind}_{n}" for n in range(1, 5) for kind in ("recipe", "reward")]
        menus = [MenuRow(name=f"M{n}", **dict(zip(columns, menu, strict=False))) for n in range(12)]
        settings = {"beast": "plain", "right_food": "reward", "hand_size": 1, **settings}
        self.ruleset = STANDARD.changed(settings, {"menus": menus, **(sheets or {})})
        self.events = []
        self.state = state = self.ruleset.prepare(len(hands)).start(seeded(1), self.events)
        places = [player.hand for player in state.seats] + [state.fed]
        for place in places:
            place.pour_into(state.supply)
        for place, words in zip(places, [*hands, fed], strict=True):
            self.put(place, words)
        state.moon = moon
        self.restart()

    def put(self, place, words):
        for food, count in pile(words).items():
            self.state.supply.add(self.state.foods.names.index(food), -count)
            place.add(self.state.foods.names.index(food), count)

    def restart(self):
        """Begin the turn again, after a change by hand."""
        self.state.question, self.state.stage, self.state.hungry_turns = None, OPEN, 0
        play_on(self.state)

    @property
    def moves(self):
        moves = position_for(self.state, self.state.seat, NAMES)["moves"]
        return {move["label"]: move["id"] for move in moves}

    @property
    def options(self):
        """The labels, without what they add in brackets."""
        return sorted(label.partition(" (")[0] for label in self.moves)

    def do(self, *starts):
        """Make the first move whose label starts so, for each."""
        for start in starts:
            found = [move for label, move in self.moves.items() if label.startswith(start)]
            assert found, (start, list(self.moves))
            self.state.apply(self.state.seat, found[0])
        return self

    def why_not(self, move):
        return named(self.state.why_not(self.state.seat, move), NAMES)

    @property
    def view(self):
        return self.state.view(REFEREE)

    def _named(self, counts):
        return +Counter(dict(zip(self.state.foods.names, counts, strict=True)))

    def hand(self, seat=0):
        return self._named(self.view["players"][seat]["hand"])

    @property
    def sizes(self):
        return [player["size"] for player in self.view["players"]]

    @property
    def fed(self):
        return self._named(self.view["beast"]["fed"])

    @property
    def menus(self):
        return [menu["name"] for menu in self.view["menus"]]

    @property
    def market(self):
        return [menu["name"] for menu in self.view["market"]]

    @property
    def asked(self):
        """Who is asked what."""
        return NAMES[self.state.seat], self.state.decision(self.state.seat)

    def metric(self, name):
        return self.state.metrics()[[metric.name for metric in GAME.metrics].index(name)]

    def log(self, viewer):
        return [event["text"] for event in events_for(self.events, viewer, NAMES)]


def feeds(name):
    return name, "Feed the beast"
