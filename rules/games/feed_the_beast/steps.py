# playbench: compile
"""Steps, the units that a turn is made of. A step acts at once, or asks a player to choose."""

from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from rules.engine.words import capitalized
from rules.games.feed_the_beast.moves import DONE, OPTION, first_of, make
from rules.games.feed_the_beast.piles import NONE

if TYPE_CHECKING:
    from rules.games.feed_the_beast.feast import Feast


@final
@mypyc_attr(free_list_len=1)
class Task:
    """A step that a seat has yet to take, `left` more times. Immutable, so clones share it."""

    def __init__(self, step: "Step", seat: i64, left: i64, about: i64) -> None:
        self.step = step
        self.seat = seat
        self.left = left
        # An argument whose meaning depends on the step, such as a food or a recipe's slot.
        self.about = about


class Step:
    """The base class of all effects. A plain Step does nothing."""

    def __init__(self, amount: i64 = 1, subject: i64 = NONE) -> None:
        self.amount = amount
        # The food or the tier that it names.
        self.subject = subject
        self.text = ""
        self.icon = ""

    def run(self, feast: "Feast", task: Task) -> None:
        pass

    def possible(self, feast: "Feast", task: Task) -> bool:
        return True

    def task(self, seat: i64, about: i64) -> Task:
        return Task(self, seat, self.amount, about)


class Question(Step):
    """A step that asks a player to choose, `amount` times or until there is nothing to choose."""

    # The kind of choice, what the player is told to do, and how a move's label starts.
    kind = ""
    prompt = ""
    doing = ""
    optional = False

    def choices(self, feast: "Feast", task: Task) -> list[int]:
        """Returns the legal answers. The list may be shared, so callers must not change it."""
        raise NotImplementedError

    def choose(self, feast: "Feast", task: Task, move: i64) -> None:
        raise NotImplementedError

    def run(self, feast: "Feast", task: Task) -> None:
        moves = self.choices(feast, task)
        if moves:
            feast.ask(self, task, [*moves, DONE] if self.optional else moves)

    def possible(self, feast: "Feast", task: Task) -> bool:
        return len(self.choices(feast, task)) > 0

    def answer(self, feast: "Feast", task: Task, move: i64) -> None:
        if move != DONE:
            if task.left > 1:
                feast.push(Task(self, task.seat, task.left - 1, self.recall(task, move)))
            self.choose(feast, task, move)

    def recall(self, task: Task, move: i64) -> i64:
        """Returns the `about` of the task that asks this question again after this move."""
        return task.about

    def prompt_for(self, feast: "Feast", task: Task) -> str:
        return self.prompt

    def option(self, feast: "Feast", task: Task, place: i64) -> str:
        return ""

    def objection(self, feast: "Feast", task: Task, move: i64) -> str:
        """Returns why a move is illegal, or "" if repeating the prompt is explanation enough."""
        return ""


@final
class InOrder(Step):
    def __init__(self, steps: list[Step]) -> None:
        super().__init__()
        self.steps = steps

    def run(self, feast: "Feast", task: Task) -> None:
        for step in reversed(self.steps):
            feast.plan(step, task.seat, task.about)

    def possible(self, feast: "Feast", task: Task) -> bool:
        return any(step.possible(feast, step.task(task.seat, task.about)) for step in self.steps)


@final
class Fallback(Step):
    """Runs the first of its steps that can be carried out: "else" in a sheet."""

    def __init__(self, steps: list[Step]) -> None:
        super().__init__()
        self.steps = steps

    def run(self, feast: "Feast", task: Task) -> None:
        for step in self.steps:
            if step.possible(feast, step.task(task.seat, task.about)):
                feast.plan(step, task.seat, task.about)
                return


@final
class Either(Question):
    kind = "Pick an effect"
    prompt = "Pick what happens."

    def __init__(self, steps: list[Step]) -> None:
        super().__init__()
        self.steps = steps

    def choices(self, feast: "Feast", task: Task) -> list[int]:
        return [
            make(OPTION, place)
            for place, step in enumerate(self.steps)
            if step.possible(feast, step.task(task.seat, task.about))
        ]

    def choose(self, feast: "Feast", task: Task, move: i64) -> None:
        feast.plan(self.steps[first_of(move)], task.seat, task.about)

    def option(self, feast: "Feast", task: Task, place: i64) -> str:
        return capitalized(self.steps[place].text)


@final
class Around(Step):
    """Runs a step for each player in order of play, starting with the acting seat or the next."""

    def __init__(self, step: Step, own_too: bool) -> None:
        super().__init__()
        self.step = step
        self.own_too = own_too

    def run(self, feast: "Feast", task: Task) -> None:
        seat = task.seat
        for _ in range(feast.players if self.own_too else feast.players - 1):
            seat = (seat + feast.players - feast.direction) % feast.players
            feast.plan(self.step, seat, task.about)


@final
class Action(Step):
    """A row of the sheet `actions`: runs its effect, and counts the use for reports."""

    def __init__(self, name: str, step: Step, component: i64) -> None:
        super().__init__()
        self.name = name
        self.step = step
        self.component = component

    def run(self, feast: "Feast", task: Task) -> None:
        feast.use(self.component, task.seat)
        self.step.run(feast, self.step.task(task.seat, task.about))

    def possible(self, feast: "Feast", task: Task) -> bool:
        return self.step.possible(feast, self.step.task(task.seat, task.about))


@final
class Announced(Step):
    """A beast's or a victim's reaction, which the log explains before it happens."""

    def __init__(self, step: Step) -> None:
        super().__init__()
        self.step = step

    def run(self, feast: "Feast", task: Task) -> None:
        if feast.events is not None:
            feast.tell("reaction", feast.foods.unpictured(self.text), {})
        feast.plan(self.step, task.seat, task.about)
