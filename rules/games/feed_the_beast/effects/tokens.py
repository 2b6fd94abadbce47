# playbench: compile
"""Effects that move tokens between hands, the supply, the beast and the markers."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.moves import (
    BLIND,
    FED,
    MARKER,
    OWN,
    SEAT,
    SUPPLY,
    SWAP,
    SWAP_FED,
    TAKE,
    TRADE,
    add_each,
    first_of,
    make,
    second_of,
    third_of,
    verb_of,
)
from rules.games.feed_the_beast.piles import MAX_FOODS, NONE, TOP_TIER, Foods, Pile, has, lowest
from rules.games.feed_the_beast.steps import Question, Step, Task

MAX_KNOWN: Final = 1024


def other_seats(feast: Feast, seat: i64) -> list[int]:
    return [make(SEAT, 0, 0, other) for other in range(feast.players) if other != seat]


def _add_pairs(moves: list[int], verb: i64, own: i64, theirs: i64, seat: i64) -> None:
    while theirs:
        food = lowest(theirs)
        add_each(moves, own & ~(1 << food), make(verb, 0, food, seat))
        theirs &= theirs - 1


def _picked(feast: Feast, hand: Pile, food: i64) -> i64:
    return hand.pick(hand.foods, feast.rng) if food == BLIND else food


class Swap(Question):
    """Gives a token to the supply for another. Its subclasses differ in what may be taken."""

    kind = "Swap a token"
    prompt = "Swap: tap one of your tokens, then a food of the same tier in the supply."
    doing = "Swap"

    def __init__(self, amount: i64 = 1, subject: i64 = NONE) -> None:
        super().__init__(amount, subject)
        # Caches the moves by the foods held and in stock, as the same few sets keep coming up.
        self.known: dict[int, list[int]] = {}

    def offered(self, foods: Foods, tier: i64) -> i64:
        return foods.of_tier(tier)

    def choices(self, feast: Feast, task: Task) -> list[int]:
        held, stocked = feast.hand(task.seat).foods, feast.supply.foods
        key: int = held << MAX_FOODS | stocked
        moves = self.known.get(key)
        if moves is None:
            moves = []
            for tier in range(i64(1), TOP_TIER + 1):
                if own := held & feast.foods.of_tier(tier):
                    _add_pairs(moves, SWAP, own, self.offered(feast.foods, tier) & stocked, 0)
            if len(self.known) < MAX_KNOWN:
                self.known[key] = moves
        return moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        own, food = first_of(move), second_of(move)
        rise = feast.foods.tier(food) - feast.foods.tier(own)
        words = "swaps {0} for {1}"
        if rise > 0:
            feast.counts.upgrades += 1
            words = "upgrades {0} to {1}"
        elif rise < 0:
            feast.counts.downgrades += 1
            words = "downgrades {0} to {1}"
        feast.exchange(task.seat, own, food, feast.supply, words)

    def objection(self, feast: Feast, task: Task, move: i64) -> str:
        food = first_of(move)
        if food >= feast.foods.count:
            return ""
        name = feast.foods.names[food]
        if verb_of(move) == SUPPLY and not has(feast.supply.foods, food):
            return f"The supply has no {name} left."
        wanted = self.offered(feast.foods, feast.foods.tier(food)) & ~(1 << food)
        if verb_of(move) == OWN and not wanted & feast.supply.foods:
            return f"The supply has nothing that {name} could become now."
        return ""


@final
class Upgrade(Swap):
    kind = "Upgrade a token"
    prompt = "Upgrade: tap one of your tokens, then a food one tier up in the supply."
    doing = "Upgrade"

    def offered(self, foods: Foods, tier: i64) -> i64:
        return foods.of_tier(tier + 1)


@final
class Downgrade(Swap):
    kind = "Downgrade a token"
    prompt = "Downgrade: tap one of your tokens, then a food one tier down in the supply."
    doing = "Downgrade"

    def offered(self, foods: Foods, tier: i64) -> i64:
        return foods.of_tier(tier - 1)


@final
class Regrade(Swap):
    kind = "Upgrade or downgrade"
    prompt = "Tap one of your tokens, then a food one tier up or down in the supply."

    def offered(self, foods: Foods, tier: i64) -> i64:
        return foods.of_tier(tier - 1) | foods.of_tier(tier + 1)


@final
class Raise(Swap):
    kind = "Upgrade a token"
    prompt = "Tap one of your tokens, then the tier-3 food in the supply that it becomes."
    doing = "Raise"

    def offered(self, foods: Foods, tier: i64) -> i64:
        return foods.third if tier < TOP_TIER else 0


@final
class Trade(Swap):
    kind = "Trade a token"
    prompt = "Trade: tap your token, then a player’s, the beast’s or one of its tier in the supply."
    doing = "Trade"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        moves = super().choices(feast, task).copy()
        own = feast.hand(task.seat).foods
        _add_pairs(moves, SWAP_FED, own, feast.fed.foods, 0)
        for other in range(feast.players):
            hand = feast.hand(other)
            if other != task.seat and hand.size:
                _add_pairs(moves, TRADE, own, 1 << BLIND if hand.secret else hand.foods, other)
        return moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        own, food = first_of(move), second_of(move)
        if verb_of(move) == SWAP:
            super().choose(feast, task, move)
        elif verb_of(move) == SWAP_FED:
            feast.exchange(task.seat, own, food, feast.fed, "trades {0} for {1} with the beast")
        else:
            hand = feast.hand(third_of(move))
            food = _picked(feast, hand, food)
            feast.exchange(task.seat, own, food, hand, "trades {0} for {1} with {other}")


@final
class Take(Question):
    kind = "Take a token"
    prompt = "Take a token: tap one in another player’s hand."
    doing = "Take"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        moves: list[int] = []
        for other in range(feast.players):
            hand = feast.hand(other)
            if other != task.seat and hand.size:
                add_each(moves, 1 << BLIND if hand.secret else hand.foods, make(TAKE, 0, 0, other))
        return moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        hand = feast.hand(third_of(move))
        food = _picked(feast, hand, first_of(move))
        feast.give(task.seat, food, hand, feast.hand(task.seat), "takes {0} from {other}")


@final
class Gain(Step):
    def run(self, feast: Feast, task: Task) -> None:
        for _ in range(min(self.amount, feast.supply.count(self.subject))):
            feast.give(task.seat, self.subject, feast.supply, feast.hand(task.seat), "gains {0}")

    def possible(self, feast: Feast, task: Task) -> bool:
        return has(feast.supply.foods, self.subject)


class GainAny(Question):
    kind = "Gain a token"
    prompt = "You gain a token: tap a lit food in the supply."
    doing = "Gain"

    def offered(self, foods: Foods, task: Task) -> i64:
        return foods.all

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return add_each([], self.offered(feast.foods, task) & feast.supply.foods, SUPPLY)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.give(task.seat, first_of(move), feast.supply, feast.hand(task.seat), "gains {0}")


@final
class GainTier(GainAny):
    def offered(self, foods: Foods, task: Task) -> i64:
        return foods.of_tier(self.subject)


@final
class GainThatTier(GainAny):
    def offered(self, foods: Foods, task: Task) -> i64:
        return foods.of_tier(task.about)


@final
class Draw(Step):
    def run(self, feast: Feast, task: Task) -> None:
        for _ in range(self.amount):
            if self.possible(feast, task):
                food = feast.supply.pick(feast.foods.first, feast.rng)
                feast.give(task.seat, food, feast.supply, feast.hand(task.seat), "draws {0}")

    def possible(self, feast: Feast, task: Task) -> bool:
        return feast.supply.foods & feast.foods.first != 0


class Discard(Question):
    kind = "Discard a token"
    prompt = "Discard: tap one of your tokens."
    doing = "Discard"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return add_each([], feast.hand(task.seat).foods, OWN)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.give(task.seat, first_of(move), feast.hand(task.seat), feast.supply, "discards {0}")


@final
class DiscardSpare(Discard):
    def choices(self, feast: Feast, task: Task) -> list[int]:
        return super().choices(feast, task) if feast.hand(task.seat).size > 1 else []


@final
class HandOut(Question):
    """Asks who gets each of the player's tokens of the food `task.about`, one by one."""

    kind = "Pick a player"
    doing = "Give it to"

    def prompt_for(self, feast: Feast, task: Task) -> str:
        return f"Tap the player who gets your next {feast.foods.names[task.about]}."

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return other_seats(feast, task.seat) if has(feast.hand(task.seat).foods, task.about) else []

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        theirs = feast.hand(third_of(move))
        feast.give(task.seat, task.about, feast.hand(task.seat), theirs, "gives {0} to {other}")
        feast.push(task)


@final
class GiveAll(Discard):
    kind = "Pick a food"
    prompt = "Tap a food in your hand. You give all of it away."
    doing = "Give away all your"

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        if feast.events is not None:
            feast.say("tokens", task.seat, f"gives away all {feast.foods.names[first_of(move)]}")
        feast.plan(HandOut(), task.seat, first_of(move))


@final
class TakeFed(Step):
    def run(self, feast: Feast, task: Task) -> None:
        if feast.events is not None and feast.fed.size:
            feast.say("tokens", task.seat, "takes everything that is on the beast")
        feast.fed.pour_into(feast.hand(task.seat))


@final
class HideHand(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.hand(task.seat).secret = True
        if feast.events is not None:
            feast.say("hide", task.seat, "keeps their hand secret from now on")


@final
class SetAside(Question):
    kind = "Pick a marker"
    prompt = "Tap a token on the beast. It is set aside as a marker."
    doing = "Set aside"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return add_each([], feast.fed.foods, FED)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.give(
            task.seat, first_of(move), feast.fed, feast.markers, "sets {0} aside as a marker"
        )


@final
class DealMarkers(Question):
    kind = "Deal out a marker"
    prompt = "Tap a marker, then the player whose hand it joins."
    doing = "Deal"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        moves: list[int] = []
        for other in range(feast.players):
            if other != task.seat:
                add_each(moves, feast.markers.foods, make(MARKER, 0, 0, other))
        return moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        hand = feast.hand(third_of(move))
        feast.give(task.seat, first_of(move), feast.markers, hand, "deals {0} to {other}")
