# playbench: compile
"""Effects on who plays next, and on what they may play."""

from typing import final

from mypy_extensions import i64

from rules.engine.state import who
from rules.engine.words import some
from rules.games.feed_the_beast.effects.tokens import other_seats
from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.moves import ORDER, SUPPLY, add_each, first_of, make, third_of
from rules.games.feed_the_beast.piles import has
from rules.games.feed_the_beast.steps import Question, Step, Task


@final
class OrderFood(Question):
    kind = "Order a food"
    prompt = "Tap a food in the supply, then the player who must feed it next."
    doing = "Order"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        moves: list[int] = []
        for other in range(feast.players):
            if other != task.seat:
                add_each(moves, feast.foods.all, make(ORDER, 0, 0, other))
        return moves

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.seats[third_of(move)].ordered = first_of(move)
        if feast.events is not None:
            name = feast.foods.names[first_of(move)]
            feast.say("order", task.seat, f"orders {who(third_of(move))} to feed {name} next")


@final
class BarFood(Question):
    kind = "Bar a food"
    prompt = "Tap a food in the supply. Nobody may feed it until your next turn."
    doing = "Bar"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return add_each([], feast.foods.all, SUPPLY)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.seats[task.seat].bans |= 1 << first_of(move)
        feast.banned |= 1 << first_of(move)
        if feast.events is not None:
            feast.say("bar", task.seat, f"bars {feast.foods.names[first_of(move)]} for a round")


@final
class SkipOthers(Question):
    """Asks which players skip a turn. `task.about` is a bit mask of the seats picked so far."""

    kind = "Pick a player"
    prompt = "Tap a player. They skip their next turn."
    doing = "Skip"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        picked = self._picked(task)
        return [move for move in other_seats(feast, task.seat) if not has(picked, third_of(move))]

    def recall(self, task: Task, move: i64) -> i64:
        return self._picked(task) | 1 << third_of(move)

    def _picked(self, task: Task) -> i64:
        return task.about if task.left < self.amount else 0

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.seats[third_of(move)].skips += 1
        if feast.events is not None:
            feast.say("skip", task.seat, f"makes {who(third_of(move))} skip a turn")


@final
class Skip(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.seats[task.seat].skips += self.amount
        if feast.events is not None:
            turns = some(self.amount, "turn")
            feast.say("skip", task.seat, f"must skip {turns}")


@final
class Curse(Question):
    kind = "Pick a player"
    prompt = "Tap a player. They lose their wildcards."
    doing = "Take the wildcards of"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return other_seats(feast, task.seat)

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        feast.seats[third_of(move)].cursed = True
        if feast.events is not None:
            feast.say("curse", third_of(move), "has no wildcards from now on")


@final
class Reverse(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.direction = -feast.direction
        if feast.events is not None:
            feast.say("reverse", task.seat, "reverses the order of play")


@final
class GoNext(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.goes_next = task.seat
        if feast.events is not None:
            feast.say("next", task.seat, "goes next")
