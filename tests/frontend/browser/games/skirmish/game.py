"""A game made up for the tests, which starts with a crowded table of cards."""

import playbench
from playbench import Preset, action


class Fighter(playbench.CardRow):
    cost: int
    power: int
    health: int


class Sizes(playbench.Settings):
    hand: int = 10
    reserve: int = 0
    field: int = 4
    laid_out: bool = False


class Skirmish(playbench.State):
    def setup(self):
        settings = self.settings
        self.arena = self.row("Arena")
        self.graves = self.pile("Graves", face_up=True)
        self.decks, self.hands, self.fields = [], [], []
        for seat in self.seats:
            life = self.counter("Life", 20, owner=seat)
            deck = self.pile("Deck", owner=seat)
            # Every test sees the same deal, with one copy of each card before the next.
            cards = self.cards(owner=seat)
            deck.add(*(card for copy in range(5) for card in cards[copy::5][::-1]))
            hand, field = self.hand(seat), self.row("Field", owner=seat)
            deck.deal(field, settings.field)
            deck.deal(hand, settings.hand)
            if settings.reserve:
                deck.deal(self.hand(seat, "Reserve"), settings.reserve)
            if settings.laid_out:
                self.layout([field], [deck, life])
            self.decks.append(deck)
            self.hands.append(hand)
            self.fields.append(field)
        if settings.laid_out:
            self.layout([self.graves, self.arena])

    def moves(self, seat):
        rivals = [field for field in self.fields if field.owner != seat]
        for card in self.hands[seat]:
            yield "play", card, self.fields[seat]
            yield "bury", card, self.graves
            for host in self.fields[seat]:
                yield "equip", card, host
        for card in self.fields[seat]:
            for target in (each for field in rivals for each in field):
                yield "strike", card, target
        if self.decks[seat]:
            yield "draw", self.decks[seat]
        hand = self.hands[(seat + 1) % len(self.seats)]
        yield from (("steal", hand.spot(place)) for place in range(len(hand)))
        yield ("spy",)

    @action("Play {0}")
    def play(self, seat, card, field):
        field.add(self.hands[seat].take(card))

    @action("Bury {0}")
    def bury(self, seat, card, graves):
        graves.add(self.hands[seat].take(card))

    @action("Equip {1} with {0}")
    def equip(self, seat, card, host):
        self.fields[seat].add(self.hands[seat].take(card))
        self.fields[seat].attach(card, host)

    @action("Strike {1} with {0}")
    def strike(self, seat, card, target):
        self.fields[seat].turn(card)
        field = next(field for field in self.fields if target in field)
        field.add_tokens(target, "Damage", 2)
        field.add_tokens(target, "Poison")

    @action("Draw")
    def draw(self, seat, deck):
        deck.deal(self.hands[seat])

    @action("Steal")
    def steal(self, seat, spot):
        self.hands[seat].add(self.hands[(seat + 1) % len(self.seats)].take(spot))

    @action("Spy")
    def spy(self, seat):
        self.decks[seat].look(seat, 2)
        hand = self.hands[(seat + 1) % len(self.seats)]
        hand.show(list(hand)[:2], to=seat)


GAME = playbench.Game(
    slug="skirmish",
    name="Skirmish",
    players=(2, 8),
    state=Skirmish,
    settings=Sizes,
    sheets={"cards": Fighter},
    own_decks=["cards"],
    presets={
        "small": Preset("Few cards.", {"hand": 3, "field": 2}),
        "two-hands": Preset("A second hand.", {"hand": 6, "reserve": 5, "field": 3}),
        "laid-out": Preset("In lines.", {"hand": 5, "laid_out": True}),
        "hoard": Preset("Too many to show.", {"hand": 40, "field": 6}),
    },
)
