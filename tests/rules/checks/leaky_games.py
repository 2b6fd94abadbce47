"""The toy games, each giving a secret away, and the check that must find it."""

from rules.engine.state import SPECTATOR, who
from tests.rules.checks.broken_games import caught_by
from tests.toy_games import HighCardState, SealedBidState


def shows(name, words, extra):
    """A game whose view holds something more."""

    def view(self, viewer):
        return {**HighCardState.view(self, viewer), **extra(self, viewer)}

    return caught_by("views", words)(type(name, (HighCardState,), {"view": view}))


shows("DeckInFirstView", "view.top", lambda s, _: {"top": [] if s.turns else s.deck[-1:]})
shows("NextRollInView", "view.luck", lambda s, _: {"luck": s.rng.clone().below(6)})
shows("SpectatorSeesHands", "a spectator", lambda s, v: {"all": v == SPECTATOR and s.hands})
shows("LastSeatSeesFirst", "seat 3", lambda s, v: {"first": v == 3 and s.hands[0]})


@caught_by("views", "same_view(0, 1) is true, but view.hand")
class OneViewForAll(HighCardState):
    def same_view(self, seat, other):
        return True


@caught_by("views", "label")
class SecretInLabel(HighCardState):
    def label(self, seat, move):
        return f"Play the {move} and draw {self.deck[-1:]}"


@caught_by("views", "beats")
class SecretInMoveDetails(HighCardState):
    def move_details(self, seat, move):
        return {"beats": move > max(self.hands[seat - 1], default=0)}


@caught_by("views", "refusals")
class SecretInRefusal(HighCardState):
    def why_not(self, seat, move):
        return "That is in the deck." if move in self.deck else super().why_not(seat, move)


@caught_by("views", "moves is")
class SecretInLegalMoves(HighCardState):
    def legal_moves(self, seat):
        return super().legal_moves(seat) + [99] * (1 in self.deck)


@caught_by("views", "result.scores")
class SecretInResult(HighCardState):
    def scores(self):
        return [float(sum(hand)) for hand in self.hands]


@caught_by("log", "this deal from that of seed")
class DealInLog(HighCardState):
    def deal(self):
        super().deal()
        self.tell("deal", "Dealt.", {"top": self.deck[-1:]})


@caught_by("log", "the secrets dealt anew")
class DrawInLog(HighCardState):
    def draw(self, seat):
        self.tell("draw", f"{who(seat)} draws the {self.deck[-1]}.", {})
        super().draw(seat)


@caught_by("log", "other dice to come")
class NextRollInLog(HighCardState):
    def draw(self, seat):
        super().draw(seat)
        self.tell("hint", "Good luck!", {"next": self.rng.clone().below(6)})


@caught_by("log", "made instead")
class BidInLog(SealedBidState):
    def apply(self, seat, move):
        self.tell("sealed", f"{who(seat)} has bid.", {"bid": move})
        super().apply(seat, move)


@caught_by("log", "another secret roll")
class SecretRollInLog(SealedBidState):
    def apply(self, seat, move):
        bid = self.hands[seat][self.rng.below(len(self.hands[seat]))]
        self.tell("rolled", f"{who(seat)} rolls for a bid.", {"bid": bid})
        super().apply(seat, bid)


@caught_by("asking", "who is asked tells seat")
class TurnFollowsTheDeck(HighCardState):
    def view(self, viewer):
        return {"hand": self.hands[viewer] if viewer >= 0 else []}

    def apply(self, seat, move):
        super().apply(seat, move)
        if self.seat >= 0 and self.deck and self.deck[0] % 2 and self.hands[seat]:
            self.seat = seat


@caught_by("redeal", "never dealt anything anew")
class RedealKeepsAll(SealedBidState):
    def shuffle_hidden(self, viewer, rng):
        pass


@caught_by("redeal", "leaves a secret where it really is")
class RedealKeepsHands(HighCardState):
    def shuffle_hidden(self, viewer, rng):
        self.deck.sort()
        rng.shuffle(self.deck)


@caught_by("redeal", "Sort them before shuffling")
class RedealUnsorted(HighCardState):
    def gather(self, seats):
        return self.deck + [card for seat in seats for card in self.hands[seat]]


@caught_by("redeal", "no new generator")
class RedealKeepsDice(HighCardState):
    def redeal(self, viewer, rng):
        twin = self.clone()
        twin.shuffle_hidden(viewer, rng)
        return twin


@caught_by("redeal", "changed the pieces")
class RedealLosesCard(HighCardState):
    def shuffle_hidden(self, viewer, rng):
        super().shuffle_hidden(viewer, rng)
        del self.deck[:1]


@caught_by("redeal", "changed the game's state")
class RedealInPlace(HighCardState):
    def redeal(self, viewer, rng):
        self.shuffle_hidden(viewer, rng)
        return super().redeal(viewer, rng)


@caught_by("redeal", "has_secrets is False", has_secrets=False)
class UndeclaredSecrets(HighCardState):
    pass
