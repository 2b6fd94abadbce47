"""A game made up for the tests, which uses all that the `playbench` package offers a game."""

from typing import Literal

import playbench
from playbench import Box, Ellipse, Field, Figure, Icon, Polygon, Text, action, who


class Settings(playbench.Settings):
    hand_size: int = Field(2, ge=1, le=3, description="Seeds dealt to each player.")
    rain: bool = Field(False, description="Whether a planted seed may score a point more.")
    size: Literal["small", "large"] = Field("small", description="The orchard's size.")
    season: str = Field("Spring", max_length=12, description="Shown on the table.")
    bids: tuple[int, int] = Field((0, 1), description="What may be paid to go first.")


class Seed(playbench.CardRow):
    worth: int = Field(ge=0, le=9)


class Tool(playbench.CardRow):
    bonus: int = Field(1, ge=0, le=9)


class Orchard(playbench.State):
    def setup(self):
        self.deck = self.pile("Seeds")
        self.deck.add(*self.cards("seeds"))
        self.deck.shuffle()
        self.compost = self.pile("Compost", face_up=True)
        self.deck.deal(self.compost)
        self.shed = self.row("Shed", face_up=False)
        self.deck.deal(self.shed, 2)
        self.tools = self.row("Tools")
        self.tools.add(*self.cards("tools"))
        self.ground = self.grid("Ground", 3 if self.settings.size == "small" else 4, 2)
        self.weather = self.die("Weather", sides=4)
        self.season = self.counter("Season", self.settings.season)
        self.first = self.counter("First", who(0))
        self.hands = [self.hand(seat, name="Basket") for seat in self.seats]
        self.points = [self.counter("Points", owner=seat) for seat in self.seats]
        for hand in self.hands:
            self.deck.deal(hand, self.settings.hand_size)
        self.paid, self.owners, self.offered = {}, {}, set()
        self.asker = None
        self.bidding = True
        self.ask_all(then="begin")

    def free(self):
        return [spot for spot in self.ground.spots() if self.ground[spot] is None]

    def moves(self, seat):
        if self.bidding:
            yield from (("bid", amount) for amount in sorted(set(self.settings.bids)))
        elif self.asker is not None:
            yield from (("answer", word) for word in ("yes", "no"))
        else:
            for spot in self.free():
                yield from (("plant", card, spot) for card in self.hands[seat])
                yield "fence", self.weather, spot
            yield from (("fetch", self.shed.spot(place)) for place in range(len(self.shed)))
            yield from (("use", tool) for tool in self.tools)
            if seat not in self.offered:
                yield ("offer",)

    @action("Bid {0}")
    def bid(self, seat, amount):
        self.paid[seat] = amount
        self.points[seat].value -= amount
        self.say(f"{who(seat)} bids {amount}.")

    def begin(self):
        first = max(self.seats, key=lambda seat: self.paid[seat])
        self.bidding, self.first.value = False, who(first)
        self.end_turn(first)

    @action("Plant {0} at {1.x}, {1.y}")
    def plant(self, seat, card: playbench.Card, spot):
        self.ground[spot.x, spot.y] = self.hands[seat].take(card)
        self.settle(seat, spot, card.worth + (self.random(2) if self.settings.rain else 0))

    @action("Fence {1.x}, {1.y}")
    def fence(self, seat, die, spot):
        self.ground[spot] = who(seat)
        die.roll()
        self.settle(seat, spot, die.value)

    @action("Fetch seed {0.x}")
    def fetch(self, seat, spot):
        card = self.shed.take(self.shed[spot.x])
        self.hands[seat].add(card)
        self.say(f"{who(seat)} fetches a seed.")
        self.say(f"It is {card}.", to=seat)
        self.end_turn()

    @action("Use the {0}")
    def use(self, seat, tool):
        self.points[seat].value += tool.bonus
        self.compost.add(*self.tools.take_all())
        self.say(f"{who(seat)} uses the {tool}. The {self.compost.top} tops the compost.")
        self.end_turn()

    @action("Offer to share")
    def offer(self, seat):
        self.offered.add(seat)
        self.asker = seat
        self.ask((seat + 1) % self.players)

    @action("Say {0}")
    def answer(self, seat, word):
        for each in (seat, self.asker) if word == "yes" else ():
            self.points[each].value += 1
        self.say(f"{who(seat)} says {word} in turn {self.turns}.")
        self.asker = None
        self.end_turn(seat)

    def settle(self, seat, spot, points):
        self.owners[spot] = seat
        self.points[seat].value += points
        self.say(f"{who(seat)} scores {points}.")
        if self.free():
            self.end_turn()
        elif len(set(self.owners.values())) == 1:
            self.finish([seat])
        else:
            self.finish()

    def prompt(self, seat):
        return "Bid to go first." if self.bidding else "Fill the ground."

    def why_not(self, seat, card):
        return f"{card} cannot be planted now."

    def score(self, seat):
        return self.points[seat].value

    def estimate(self, seat):
        return self.score(seat) + len(self.hands[seat]) / 2

    def metrics(self):
        return {"offers": len(self.offered)}


def conflict(settings, cards, players):
    if len(cards) < players * settings.hand_size + 4:
        return f"{len(cards)} cards are too few for {players}."
    return None


def face(row):
    if isinstance(row, Tool):
        return playbench.card_face(
            row.name, text=row.text, icon=row.icon, color="green", subtitle="Tool", corners=["+"]
        )
    forms = (
        Box(-38, 900, 826, 188, radius=0),
        Ellipse((375, 800), 120, 40),
        Polygon(((100, 700), (200, 700), (150, 600))),
    )
    return [
        Figure(forms, "#336633"),
        Icon(row.icon, (375, 400), 120),
        Text(f"{row.name} {row.worth}", Box(60, 60, 630, 120), 70, "#000000"),
    ]


GAME = playbench.Game(
    slug="orchard",
    name="Orchard",
    designer="the tests",
    summary="Fill the ground with seeds and fences.",
    players=(2, 3),
    state=Orchard,
    settings=Settings,
    sheets={"seeds": Seed, "tools": Tool},
    presets={"wet": playbench.Preset("It rains.", {"rain": True})},
    metrics={"offers": "Offers to share"},
    conflict=conflict,
    face=face,
    revision=2,
)
