"""Games that hide a card which all have seen, by means that the first release already had."""

from playbench import action
from tests.rules.own_games.course.base import Dealt


class Masks(Dealt):
    """Two open cards are laid face down. Then the players swap them, or only pretend to."""

    def setup(self):
        super().setup()
        self.masks = [self.pile("Left"), self.pile("Right")]
        self.deck.deal(self.discard, 2)

    def moves(self, seat):
        return [("hide",)] if self.discard else [("swap", "really"), ("swap", "not")]

    @action("Hide")
    def hide(self, seat):
        for mask in self.masks:
            self.discard.deal(mask)

    @action("Swap {0}")
    def swap(self, seat, how):
        if how == "really":
            self.put_back(1)
        self.next_turn()
        return (mask for mask in self.masks)

    def put_back(self, first):
        cards = [mask.take() for mask in self.masks]
        self.masks[0].add(cards[first])
        self.masks[1].add(cards[1 - first])


class MasksAlwaysLifted(Masks):
    @action("Swap {0}")
    def swap(self, seat, how):
        self.put_back(how == "really")
        self.next_turn()


class Buries(Dealt):
    """The top card is turned up, and put back at a secret depth."""

    def moves(self, seat):
        return [("bury", depth) for depth in (0, 2, None)] if self.discard else [("turn",)]

    @action("Turn")
    def turn(self, seat):
        self.deck.deal(self.discard)

    @action("Bury at {0}")
    def bury(self, seat, depth):
        self.say("At random." if depth is None else "Somewhere.")
        lifted = [self.deck.take() for _ in range(self.random(2) if depth is None else depth)]
        self.deck.add(self.discard.take(), *reversed(lifted))
        self.next_turn()


class Steals(Dealt):
    def moves(self, seat):
        return [("grab", hand.owner, hand.spot(0)) for hand in self.hands]

    @action("Grab from {0}")
    def grab(self, seat, owner, spot):
        self.discard.add(self.hands[owner].take(spot))


class PlacesTwice(Dealt):
    def setup(self):
        super().setup()
        pawn = self.pawn("Scout")
        for name in ("Here", "There"):
            self.board(name).place(pawn, (0, 0))
