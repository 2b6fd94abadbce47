# playbench: compile
"""The course of a turn, and the end of the game."""

from typing import Final

from mypy_extensions import i64

from rules.engine.state import NOBODY
from rules.games.feed_the_beast.effects.menus import reset
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.feeding import FEEDING
from rules.games.feed_the_beast.laws import NEVER, ON_TURN_END, ON_TURN_START, Trait
from rules.games.feed_the_beast.steps import Task

# The stages of a turn. The next one starts whenever the agenda is empty.
OPEN: Final = 0
FEED: Final = 1
DIGEST: Final = 2
CLOSE: Final = 3
HAND_OVER: Final = 4

# Effects can trigger each other for ever, so a turn drops its steps after this many.
MAX_STEPS: Final = 500
# While every player has at least this many turns to skip, skips are not logged.
LOGGED_SKIPS: Final = 100


def play_on(feast: Feast) -> None:
    """Runs steps and stages until a player must choose, or the game is over."""
    while feast.question is None and feast.seat != NOBODY:
        task = feast.next_task
        if task is None:
            _next_stage(feast, feast.active)
        elif feast.steps < MAX_STEPS:
            feast.steps += 1
            feast.next_task = feast.later_tasks.pop() if feast.later_tasks else None
            task.step.run(feast, task)
        else:
            feast.next_task = None
            feast.later_tasks.clear()


def _next_stage(feast: Feast, seat: i64) -> None:
    stage = feast.stage
    feast.stage += 1
    if stage == OPEN:
        _open(feast, seat)
    elif stage == FEED:
        FEEDING.run(feast, Task(FEEDING, seat, 1, 0))
    elif stage == DIGEST:
        if _is_full(feast, seat):
            reset(feast, seat, False)
    elif stage == CLOSE:
        _close(feast, seat)
    else:
        following = (seat + feast.players + feast.direction) % feast.players
        feast.active = following if feast.goes_next == NOBODY else feast.goes_next
        feast.goes_next = NOBODY
        feast.stage = OPEN
        feast.end_turn(feast.active)


def _open(feast: Feast, seat: i64) -> None:
    player = feast.seats[seat]
    feast.steps = feast.feedings = 0
    feast.menu_frozen &= ~(1 << seat)
    feast.state_frozen &= ~(1 << seat)
    if player.bans:
        player.bans = feast.banned = 0
        for other in feast.seats:
            feast.banned |= other.bans
    if player.skips:
        player.skips -= 1
        feast.counts.skipped_turns += 1
        feast.stage = HAND_OVER
        if feast.events is not None and any(each.skips < LOGGED_SKIPS for each in feast.seats):
            feast.say("skipped", seat, "skips this turn")
    else:
        feast.hungry_turns += 1
        feast.fire(ON_TURN_START, seat)


def _is_full(feast: Feast, seat: i64) -> bool:
    laws, fed = feast.laws(seat), feast.fed
    if laws.no_reset:
        return False
    if laws.reset_at_alike != NEVER:
        for food in range(feast.foods.count):
            if fed.count(food) >= laws.reset_at_alike:
                return True
    return fed.size >= laws.capacity


def _close(feast: Feast, seat: i64) -> None:
    holding = feast.hand(seat).size > 0
    if holding and feast.feedings < feast.laws(seat).feedings:
        feast.stage = FEED
        return
    for condition in feast.terms.beast.fail:
        if not feast.counts.failed and _is_met(feast, condition):
            _lose_a_life(feast, condition)
    if feast.counts.failed:
        feast.end_turn(NOBODY)
    elif holding:
        feast.fire(ON_TURN_END, seat)
    else:
        if feast.events is not None:
            feast.say("win", seat, "ends their turn with an empty hand, and wins")
        feast.end_turn(NOBODY)


def _is_met(feast: Feast, condition: Trait) -> bool:
    if condition.word == "markers":
        return feast.markers.size >= condition.amount
    if condition.word == "hungry_rounds":
        return feast.hungry_turns >= condition.amount * feast.players
    return all(player.skips > 0 for player in feast.seats)


def _lose_a_life(feast: Feast, condition: Trait) -> None:
    feast.lives -= 1
    feast.counts.failed = feast.lives == 0
    if feast.events is not None:
        spared = f"This time it costs a life, which leaves {feast.lives}."
        feast.tell("fail", f"{condition.text} {spared if feast.lives else 'The beast wins.'}", {})
    if feast.counts.failed:
        return
    if condition.word == "markers":
        feast.markers.pour_into(feast.supply)
    elif condition.word == "hungry_rounds":
        feast.hungry_turns = 0
    else:
        for player in feast.seats:
            player.skips = 0
