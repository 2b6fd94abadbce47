"""Two tiny interpreted games, made up for the tests: hidden hands with dice, and secret bids."""

import copy

from pydantic import Field

from rules.engine.state import NOBODY, REFEREE, Setup, State, who
from rules.fields import Settings
from rules.game import Chance, Game, Metric, Preset, Section
from rules.problems import Problem

PASS = 0


class ToySetup(Setup):
    def __init__(self, state_class, settings, players):
        self.state_class = state_class
        self.settings = settings
        self.players = players

    def start(self, rng, events):
        state = self.state_class(self.settings, self.players, rng, events)
        state.deal()
        return state


class ToyState(State):
    """The most points win."""

    def __init__(self, settings, players, rng, events):
        super().__init__(players, settings.turn_limit, rng, events)
        self.settings = settings
        self.points = [0] * players

    def winners(self):
        return [seat for seat, points in enumerate(self.points) if points == max(self.points)]

    def scores(self):
        return [float(points) for points in self.points]

    def estimate(self, seat):
        return float(self.points[seat] - max(self.points))

    def clone(self):
        twin = type(self)(self.settings, self.players, self.rng.clone(), None)
        twin.copy_progress(self)
        for name, value in self.snapshot().items():
            setattr(twin, name, copy.deepcopy(value))
        return twin


class ToyGame(Game):
    designer = "Playbench"
    revision = 1
    players = (2, 4)
    usual_players = 2
    has_secrets = True
    state_class = ToyState

    def prepare(self, ruleset, players):
        return ToySetup(self.state_class, ruleset.settings, players)

    def rulebook(self, ruleset):
        return [Section("Rules", [self.summary])]


class HighCardSettings(Settings):
    cards: int = Field(12, ge=2, le=30, description="The deck holds the cards from 1 to this.")
    hand_size: int = Field(2, ge=1, le=5, description="Cards dealt to each player.")
    die_sides: int = Field(6, ge=2, le=20, description="The sides of the die.")
    passing: bool = Field(False, description="A player may pass in place of playing a card.")
    pass_points: int = Field(1, ge=0, le=5, description="What a pass scores.")


class HighCardState(ToyState):
    """A move is the card to play, or PASS."""

    def deal(self):
        self.deck = list(range(1, self.settings.cards + 1))
        self.rng.shuffle(self.deck)
        self.played = []
        self.hands = [[] for _ in range(self.players)]
        self.tell("deal", "The cards are dealt.", {})
        for seat in range(self.players):
            for _ in range(self.settings.hand_size):
                self.hands[seat].append(self.deck.pop())
            self.hands[seat].sort()
            hand = self.hands[seat].copy()
            self.tell("hand", f"You hold {', '.join(map(str, hand))}.", {"cards": hand}, [seat])

    def legal_moves(self, seat):
        return [PASS] * self.settings.passing + self.hands[seat]

    def apply(self, seat, move):
        if move == PASS:
            self.points[seat] += self.settings.pass_points
            self.tell("pass", f"{who(seat)} passes.", {"seat": seat})
        else:
            self.play(seat, move)
            if self.deck:
                self.draw(seat)
        order = [(seat + step) % self.players for step in range(1, self.players + 1)]
        self.end_turn(next((other for other in order if self.hands[other]), NOBODY))

    def roll(self):
        return self.rng.below(self.settings.die_sides) + 1

    def play(self, seat, card):
        self.hands[seat].remove(card)
        self.played.append(card)
        roll = self.roll()
        self.points[seat] += card * roll
        text = f"{who(seat)} plays the {card} and rolls {roll}."
        self.tell("play", text, {"seat": seat, "card": card, "roll": roll})

    def draw(self, seat):
        card = self.deck.pop()
        self.hands[seat] = sorted([*self.hands[seat], card])
        self.tell("draw", f"You draw the {card}.", {"card": card}, [seat])

    def metrics(self):
        return [float(len(self.played))]

    def view(self, viewer):
        view = {
            "points": self.points.copy(),
            "played": self.played.copy(),
            "hand_sizes": [len(hand) for hand in self.hands],
            "deck_size": len(self.deck),
        }
        if viewer >= 0:
            view["hand"] = self.hands[viewer].copy()
        if viewer == REFEREE:
            view["hands"] = copy.deepcopy(self.hands)
        return view

    def label(self, seat, move):
        return "Pass" if move == PASS else f"Play the {move}"

    def why_not(self, seat, move):
        if move == PASS:
            return "" if self.settings.passing else "You may not pass."
        return "" if move in self.hands[seat] else "You do not hold that card."

    def shuffle_hidden(self, viewer, rng):
        others = [seat for seat in range(self.players) if seat != viewer]
        hidden = self.gather(others)
        rng.shuffle(hidden)
        for seat in others:
            self.hands[seat] = sorted(hidden.pop() for _ in self.hands[seat])
        self.deck = hidden

    def gather(self, seats):
        return sorted(self.deck + [card for seat in seats for card in self.hands[seat]])

    def snapshot(self):
        return {name: getattr(self, name) for name in ("deck", "hands", "played", "points")}

    def pieces(self):
        return [f"card {card}" for card in self.gather(range(self.players)) + self.played]


class HighCard(ToyGame):
    slug = "high-card"
    name = "High Card"
    summary = "Play a card from your hidden hand, score it times a die, and draw another."
    settings = HighCardSettings
    presets = {"standard": Preset("No passing.")}
    metrics = (Metric("cards_played", "Cards played"),)
    state_class = HighCardState

    def conflicts(self, ruleset, players):
        if ruleset.settings.cards < players * ruleset.settings.hand_size:
            return [Problem(f"Too few cards for {players} players.", setting="cards")]
        return []

    def chances(self, ruleset, players):
        def rolls(events):
            return [event["details"]["roll"] for event in events if event["kind"] == "play"]

        return [
            Chance("the die", dict.fromkeys(range(1, ruleset.settings.die_sides + 1), 1), rolls)
        ]


class SealedBidSettings(Settings):
    rounds: int = Field(3, ge=1, le=6, description="Rounds, and so bid cards a player.")


class SealedBidState(ToyState):
    """A move is the card to bid. A card stays in `hands` until the bids are shown."""

    def deal(self):
        self.hands = [list(range(1, self.settings.rounds + 1)) for _ in range(self.players)]
        self.spent = [[] for _ in range(self.players)]
        self.bids = [None] * self.players

    def to_move(self):
        waiting = [seat for seat, bid in enumerate(self.bids) if bid is None]
        return [] if self.seat == NOBODY else waiting

    def legal_moves(self, seat):
        return self.hands[seat].copy()

    def apply(self, seat, move):
        self.bids[seat] = move
        self.tell("sealed", f"{who(seat)} has bid.", {"seat": seat})
        self.tell("bid", f"You bid {move}.", {"bid": move}, [seat])
        if None in self.bids:
            self.seat = self.bids.index(None)
        else:
            self.show_bids()

    def show_bids(self):
        bids, self.bids = self.bids, [None] * self.players
        for seat, bid in enumerate(bids):
            self.hands[seat].remove(bid)
            self.spent[seat].append(bid)
            self.points[seat] += (self.turns + 1) * (bid == max(bids))
        self.tell("shown", f"The bids are {', '.join(map(str, bids))}.", {"bids": bids})
        self.end_turn(0 if self.hands[0] else NOBODY)

    def view(self, viewer):
        view = {"points": self.points.copy(), "spent": copy.deepcopy(self.spent)}
        if viewer >= 0:
            view["bid"] = self.bids[viewer]
        if viewer == REFEREE:
            view["bids"] = self.bids.copy()
        return view

    def label(self, seat, move):
        return f"Bid {move}"

    def why_not(self, seat, move):
        return "" if move in self.hands[seat] else "You do not hold that bid."

    def shuffle_hidden(self, viewer, rng):
        for seat, hand in enumerate(self.hands):
            if seat != viewer and self.bids[seat] is not None:
                self.bids[seat] = hand[rng.below(len(hand))]

    def snapshot(self):
        return {name: getattr(self, name) for name in ("bids", "hands", "points", "spent")}

    def pieces(self):
        return [f"bid {bid}" for cards in self.hands + self.spent for bid in cards]


class SealedBid(ToyGame):
    slug = "sealed-bid"
    name = "Sealed Bid"
    summary = "All bid a card at once, in secret. The highest bids score the round's number."
    settings = SealedBidSettings
    presets = {"standard": Preset("Three rounds.")}
    state_class = SealedBidState


HIGH_CARD = HighCard()
SEALED_BID = SealedBid()
