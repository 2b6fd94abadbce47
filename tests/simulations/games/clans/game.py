"""Each seat has a clan, buys goods, and rolls a die plus its clan's power. A tie has no winner."""

from typing import Literal

import playbench
from playbench import Field, action


class Settings(playbench.Settings):
    clans: Literal["dealt", "chosen", "named"] = Field("dealt", description="How seats get them")


class Clan(playbench.CardRow):
    power: int


class Clans(playbench.State):
    def setup(self):
        self.box = self.pile("Clans")
        self.box.add(*self.cards())
        self.box.shuffle()
        self.seated = [self.row("Clan", owner=seat) for seat in self.seats]
        self.names = [""] * self.players
        self.supply = [self.pile(name, face_up=True) for name in ("Swords", "Shields")]
        for card in self.cards("goods"):
            self.supply[card.name == "Shield"].add(card)
        if self.settings.clans == "dealt":
            for row in self.seated:
                row.add(self.box.take())

    def moves(self, seat):
        if self.seated[seat] or self.names[seat]:
            return [("buy", pile) for pile in self.supply]
        if self.settings.clans == "chosen":
            return [("join", card) for card in self.cards() if card in self.box]
        return [("name", card.name) for card in self.cards() if card.name not in self.names]

    @action("Join the {0}")
    def join(self, seat, card):
        self.seated[seat].add(self.box.take(card))

    @action("Be the {0}")
    def name(self, seat, name):
        self.names[seat] = name

    @action("Buy from the {0}")
    def buy(self, seat, pile):
        if self.turns < 3:
            self.end_turn()
            return
        powers = {card.name: card.power for card in self.cards()}
        names = [self.names[each] or self.seated[each].top.name for each in self.seats]
        first, second = (self.random(6) + powers[name] for name in names)
        self.finish([] if first == second else [int(second > first)])


GAME = playbench.Game(
    slug="clans",
    name="Clans",
    players=(2, 2),
    state=Clans,
    settings=Settings,
    sheets={"cards": Clan, "goods": playbench.CardRow},
)
