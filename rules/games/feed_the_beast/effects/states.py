# playbench: compile
"""Effects on the beast's state, sun or moon."""

from typing import final

from mypy_extensions import i64

from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.laws import ON_FLIP
from rules.games.feed_the_beast.steps import Step, Task


def flip(feast: Feast, seat: i64) -> None:
    feast.moon = not feast.moon
    feast.counts.state_changes += 1
    if feast.events is not None:
        feast.say("flip", seat, f"turns the beast to {'moon' if feast.moon else 'sun'}")
    feast.fire(ON_FLIP, seat)


class Flip(Step):
    def wanted(self, feast: Feast) -> bool:
        return True

    def run(self, feast: Feast, task: Task) -> None:
        if self.possible(feast, task):
            flip(feast, task.seat)
        elif feast.events is not None and self.wanted(feast):
            feast.tell("blocked", "The beast’s state cannot change now.", {})

    def possible(self, feast: Feast, task: Task) -> bool:
        return self.wanted(feast) and not feast.state_frozen and not feast.sun_for_good


@final
class ToSun(Flip):
    def wanted(self, feast: Feast) -> bool:
        return feast.moon


@final
class ToMoon(Flip):
    def wanted(self, feast: Feast) -> bool:
        return not feast.moon


@final
class SunForGood(Step):
    def run(self, feast: Feast, task: Task) -> None:
        if feast.moon:
            flip(feast, task.seat)
        feast.sun_for_good = True
        if feast.events is not None:
            feast.tell("freeze", "The beast stays in the sun for good.", {})


@final
class FreezeState(Step):
    def run(self, feast: Feast, task: Task) -> None:
        feast.state_frozen |= 1 << task.seat
        if feast.events is not None:
            feast.say("freeze", task.seat, "freezes the beast’s state for a round")


@final
class Stir(Step):
    """Flips the beast's state after a whole round of passes, even if the state is frozen."""

    def run(self, feast: Feast, task: Task) -> None:
        feast.sun_for_good = False
        flip(feast, task.seat)
