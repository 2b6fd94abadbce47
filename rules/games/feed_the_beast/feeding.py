# playbench: compile
"""The main choice of a turn: feed right food, feed wrong food, or pass."""

from typing import Final, final

from mypy_extensions import i64

from rules.engine.words import capitalized
from rules.games.feed_the_beast.effects.menus import reset
from rules.games.feed_the_beast.effects.play import PayAgain, grant_reward
from rules.games.feed_the_beast.effects.states import Stir
from rules.games.feed_the_beast.effects.victims import FREE_VICTIM
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.laws import NEVER, ON_WRONG_FOOD
from rules.games.feed_the_beast.moves import (
    OPTION,
    OWN,
    PASS,
    PAY,
    add_each,
    first_of,
    make,
    verb_of,
)
from rules.games.feed_the_beast.objections import why_barred, why_due, why_unpaid
from rules.games.feed_the_beast.payments import Purse, due_food, pay
from rules.games.feed_the_beast.pieces import BEAST_SLOT
from rules.games.feed_the_beast.piles import NONE, has
from rules.games.feed_the_beast.steps import Question, Task

_REWARD_AND_UPGRADE: Final[list[int]] = [make(OPTION, 0), make(OPTION, 1)]


@final
class RewardOrUpgrade(Question):
    """Asks for the reward or an upgrade. `task.about` is the slot of the recipe that was paid."""

    kind = "Reward or upgrade"
    prompt = "Right food! Take the recipe’s reward, or upgrade instead."

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return _REWARD_AND_UPGRADE

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        if first_of(move):
            feast.plan(feast.terms.upgrade, task.seat)
        else:
            grant_reward(feast, task.seat, task.about)

    def option(self, feast: Feast, task: Task, place: i64) -> str:
        recipe, upgrade = feast.recipe_at(task.about), feast.terms.upgrade
        if place == 0 and recipe is not None:
            return f"Reward: {recipe.reward.text}"
        return capitalized(upgrade.text) if upgrade.possible(feast, task) else "Take nothing"


_REWARD_OR_UPGRADE: Final = RewardOrUpgrade()


@final
class Feeding(Question):
    kind = "Feed the beast"
    prompt = "Feed the beast."
    doing = "Feed"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        due = due_food(feast, task.seat)
        purse = Purse(feast, task.seat, due)
        purse.try_everything()
        moves = purse.moves
        if not moves or feast.terms.wrong_food_any_time:
            add_each(moves, purse.playable if due == NONE else 1 << due, OWN)
            if not moves or purse.laws.may_pass:
                moves.append(PASS)
        return moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.seats[task.seat].ordered = NONE
        if move == PASS:
            _pass(feast, task.seat)
        elif verb_of(move) == PAY:
            _right_food(feast, task.seat, move)
        else:
            _wrong_food(feast, task.seat, first_of(move))

    def objection(self, feast: Feast, task: Task, move: i64) -> str:
        seat, food = task.seat, first_of(move)
        due = due_food(feast, seat)
        if verb_of(move) == PAY:
            return why_unpaid(feast, seat, first_of(move), due)
        if move == PASS:
            return "You may not pass now."
        if verb_of(move) != OWN or food >= feast.foods.count:
            return ""
        name = feast.foods.names[food]
        if not has(feast.hand(seat).foods, food):
            return f"You hold no {name}."
        if barred := why_barred(feast, seat, food):
            return barred
        if due != NONE and due != food:
            return why_due(feast, seat, due)
        return f"You can pay a recipe, so you may not give {name} as wrong food."


def _count_feeding(feast: Feast, seat: i64, sign: i64) -> None:
    feast.feedings += 1
    feast.passes = 0
    feast.streak = feast.streak + sign if feast.streak * sign > 0 else sign
    if feast.captives and feast.streak % feast.players == 0:
        feast.plan(FREE_VICTIM, seat)


def _right_food(feast: Feast, seat: i64, move: i64) -> None:
    slot, laws = first_of(move), feast.laws(seat)
    _count_feeding(feast, seat, 1)
    feast.hungry_turns = 0
    feast.counts.right += 1
    if slot == BEAST_SLOT:
        feast.counts.beast_recipes += 1
    recipe = pay(feast, seat, move)
    if recipe.foods & laws.paid_twice or (slot == BEAST_SLOT and laws.beast_recipe_twice):
        feast.plan(PayAgain(1, slot), seat, feast.menu_at(slot))
    if feast.terms.reward_or_upgrade:
        feast.plan(_REWARD_OR_UPGRADE, seat, slot)
        return
    if feast.terms.reward_and_upgrade:
        feast.plan(feast.terms.upgrade, seat)
    grant_reward(feast, seat, slot)


def _wrong_food(feast: Feast, seat: i64, food: i64) -> None:
    laws = feast.laws(seat)
    excused = feast.hand(seat).size >= laws.no_penalty_from
    excused = excused or feast.foods.tier(food) <= laws.forgives
    _count_feeding(feast, seat, -1)
    feast.counts.wrong += 1
    verdict = "wrong food, but unpunished" if excused else "wrong food"
    if feast.terms.wrong_food_is_kept:
        feast.last_food = food
        if feast.events is not None:
            feast.say("wrong", seat, f"offers {feast.foods.names[food]} and keeps it: {verdict}")
    else:
        if feast.events is not None:
            feast.tell_fed("wrong", seat, [food], f": {verdict}")
        feast.feed(seat, food)
    feast.fire(ON_WRONG_FOOD, seat)
    if not excused:
        feast.plan(laws.penalty, seat)


def _pass(feast: Feast, seat: i64) -> None:
    if feast.events is not None:
        feast.say("pass", seat, "passes")
    if not feast.feedings:
        feast.passes += 1
    feast.feedings = NEVER
    if feast.passes == feast.players:
        feast.passes = 0
        if feast.events is not None:
            feast.tell("reaction", "A whole round has passed, and the beast stirs.", {})
        feast.plan(Stir(), seat)
        reset(feast, seat, True)


FEEDING: Final = Feeding()
