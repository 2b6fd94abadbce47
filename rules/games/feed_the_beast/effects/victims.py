# playbench: compile
"""The step that frees a victim, and the refilling of the row of captives."""

from typing import Final, final

from mypy_extensions import i64

from rules.games.feed_the_beast.feast import Feast
from rules.games.feed_the_beast.laws import ON_FREED, ON_PAIR
from rules.games.feed_the_beast.moves import VICTIM, first_of, make
from rules.games.feed_the_beast.steps import Question, Task


def fill_row(feast: Feast) -> None:
    """Refills the row of captives, drawing each at random from the face-down victims."""
    row, unseen = feast.captives.copy(), feast.unseen_victims.copy()
    while unseen and len(row) < feast.terms.captives:
        row.append(unseen.pop(feast.rng.below(len(unseen))))
        feast.offer(feast.terms.victims[row[-1]].component)
    feast.captives, feast.unseen_victims = row, unseen


@final
class FreeVictim(Question):
    kind = "Free a victim"
    prompt = "You free a victim: tap the captive whose power you want."
    doing = "Free"

    def choices(self, feast: Feast, task: Task) -> list[int]:
        return [make(VICTIM, victim) for victim in feast.captives]

    def choose(self, feast: Feast, task: Task, move: i64) -> None:
        freed: int = first_of(move)
        victim = feast.terms.victims[freed]
        player = feast.seats[task.seat]
        feast.use(victim.component, task.seat)
        if feast.events is not None:
            feast.say("victim", task.seat, f"frees the {victim.name}")
        for trait in reversed(victim.power):
            paired = trait.event == ON_PAIR and trait.subject in player.victims
            if trait.step is not None and (paired or trait.event == ON_FREED):
                feast.plan(trait.step, task.seat)
        player.victims = [*player.victims, freed]
        player.powers = player.powers + victim.power
        player.sun = feast.terms.laws(False, player.powers)
        player.moon = feast.terms.laws(True, player.powers)
        feast.captives = [captive for captive in feast.captives if captive != freed]
        fill_row(feast)


FREE_VICTIM: Final = FreeVictim()
