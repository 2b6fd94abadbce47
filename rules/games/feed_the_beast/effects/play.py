# playbench: compile
"""Effects that feed the beast more."""

from typing import final

from mypy_extensions import i64

from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.moves import (
    OWN,
    PAY,
    RECIPE,
    add_each,
    first_of,
    make,
    third_of,
    verb_of,
)
from rules.games.feed_the_beast.objections import why_barred, why_unpaid
from rules.games.feed_the_beast.payments import Purse, pay
from rules.games.feed_the_beast.pieces import BEAST_SLOT
from rules.games.feed_the_beast.piles import NONE
from rules.games.feed_the_beast.steps import Question, Task


def grant_reward(feast: Feast, seat: i64, slot: i64) -> None:
    recipe = feast.recipe_at(slot)
    assert recipe is not None
    if feast.events is not None:
        feast.say("reward", seat, f"takes the reward: {feast.foods.unpictured(recipe.reward.text)}")
    feast.plan(recipe.reward, seat)


class FeedMore(Question):
    """Asks for an extra token, which is neither right nor wrong food. Subclasses limit which."""

    kind = "Feed an extra token"
    prompt = "Feed one more token: tap any of yours."
    doing = "Feed"

    def allowed(self, feast: Feast, seat: i64) -> i64:
        return ~feast.barred(seat)

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return add_each([], feast.hand(task.seat).foods & self.allowed(feast, task.seat), OWN)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        if feast.events is not None:
            feast.tell_fed("extra", task.seat, [first_of(move)], " as well")
        feast.feed(task.seat, first_of(move))

    def objection(self, feast: Feast, task: Task, move: i64) -> str:
        if verb_of(move) == OWN and first_of(move) < feast.foods.count:
            return why_barred(feast, task.seat, first_of(move))
        return ""


@final
class FeedFed(FeedMore):
    prompt = "Feed one more token: tap one of a food that is on the beast."

    def allowed(self, feast: Feast, seat: i64) -> i64:
        return feast.fed.foods & ~feast.barred(seat)


@final
class FeedUnfed(FeedMore):
    prompt = "Feed one more token: tap one of a food that is not on the beast."

    def allowed(self, feast: Feast, seat: i64) -> i64:
        return ~feast.fed.foods & ~feast.barred(seat)


@final
class FeedExtreme(FeedMore):
    prompt = "Feed one more token: tap one of a food that you hold most or fewest of."

    def allowed(self, feast: Feast, seat: i64) -> i64:
        hand = feast.hand(seat)
        return (hand.extremes(1) | hand.extremes(-1)) & ~feast.barred(seat)


@final
class FeedFreely(FeedMore):
    prompt = "Feed one more token, whatever the beast’s rules say: tap one of yours."

    def allowed(self, feast: Feast, seat: i64) -> i64:
        return ~feast.banned


@final
class FeedRewarded(FeedMore):
    prompt = "Feed one more token. If it pays a lit recipe alone, you take that reward."

    def choices(self, feast: Feast, task: Task) -> list[int]:
        purse = Purse(feast, task.seat)
        purse.try_single_tokens()
        moves = purse.moves
        unrewarded = purse.playable
        for move in moves:
            unrewarded &= ~(1 << (third_of(move) - 1))
        return add_each(moves, unrewarded, OWN)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        if verb_of(move) == PAY:
            pay(feast, task.seat, move)
            grant_reward(feast, task.seat, first_of(move))
        else:
            super().choose(feast, task, move)


class PayBeast(Question):
    kind = "Pay another recipe"
    prompt = "Pay the beast’s recipe as well: tap it."
    doing = "Feed"

    def slot(self) -> i64:
        return BEAST_SLOT

    def choices(self, feast: Feast, task: Task) -> list[int]:
        purse = Purse(feast, task.seat)
        purse.try_recipe(self.slot(), feast.recipe_at(self.slot()))
        return purse.moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        pay(feast, task.seat, move)
        grant_reward(feast, task.seat, first_of(move))

    def objection(self, feast: Feast, task: Task, move: i64) -> str:
        if verb_of(move) == PAY and first_of(move) == self.slot():
            return why_unpaid(feast, task.seat, self.slot(), NONE)
        return ""


@final
class PayAgain(PayBeast):
    """Offers to pay the recipe in slot `subject` again, if its menu is still `task.about`."""

    prompt = "You may pay the same recipe again, for its reward: tap it."
    optional = True

    def slot(self) -> i64:
        return self.subject

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return super().choices(feast, task) if feast.menu_at(self.subject) == task.about else []


@final
class AnyReward(Question):
    kind = "Pick a reward"
    prompt = "Tap a recipe on the menu to take its reward for free."
    doing = "Take the reward of"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        slots = range(BEAST_SLOT)
        return [make(RECIPE, slot) for slot in slots if feast.recipe_at(slot) is not None]

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        grant_reward(feast, task.seat, first_of(move))
