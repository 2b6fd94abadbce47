# playbench: compile
"""One seat's hand, freed victims, and the effects that are in force on it."""

from typing import Any, final

from mypy_extensions import i64

from rules.games.feed_the_beast.laws import Laws, Trait
from rules.games.feed_the_beast.piles import NONE, Pile


@final
class Player:
    def __init__(
        self, hand: Pile, sun: Laws, moon: Laws, victims: list[int], powers: list[Trait]
    ) -> None:
        self.hand = hand
        # These four are replaced and never changed, so clones share them.
        self.sun = sun
        self.moon = moon
        self.victims = victims
        self.powers = powers
        self.skips: i64 = 0
        # The food that this player must feed next, and the set of foods that they have barred.
        self.ordered: i64 = NONE
        self.bans: i64 = 0
        self.cursed = False
        self.bundle_spent = False
        # How many menus at the top of the deck this player has seen.
        self.foresight: i64 = 0

    def clone(self) -> "Player":
        twin = Player(self.hand.clone(), self.sun, self.moon, self.victims, self.powers)
        twin.skips = self.skips
        twin.ordered = self.ordered
        twin.bans = self.bans
        twin.cursed = self.cursed
        twin.bundle_spent = self.bundle_spent
        twin.foresight = self.foresight
        return twin

    def snapshot(self) -> Any:
        hand = self.hand
        return [
            [hand.low, hand.high, self.skips, self.ordered, self.bans, self.foresight],
            [hand.secret, hand.unseen_changes, self.cursed, self.bundle_spent],
            self.victims,
        ]
