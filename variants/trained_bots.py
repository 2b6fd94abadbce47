"""The site's store of trained weights, which simulations fill and tables read too."""

import json

from django.dispatch import Signal

from rules.bots.learning.weights import Weights
from rules.bots.lessons import Lesson
from rules.problems import Refused
from variants.models import Designer, TrainedBot, Version

# How many versions back to look for weights to go on from.
ANCESTORS = 5

# Sent with `version`, `players` and `designer`. The simulations answer it with a job.
training_wanted = Signal()


def weights_in(bot: TrainedBot) -> Weights:
    return Weights.from_data(json.loads(bot.weights))


def keep(lesson: Lesson, weights: Weights) -> TrainedBot:
    text = json.dumps(weights.to_data())
    fields = {"subject": lesson.subject, "effort": lesson.effort, "weights": text}
    return TrainedBot.objects.get_or_create(key=lesson.key, defaults=fields)[0]


def kept_for(version: Version, players: int) -> TrainedBot | None:
    """Returns the bot that was trained longest for these very rules, whatever it began from."""
    alike = TrainedBot.objects.filter(subject=Lesson(version.ruleset, players).subject)
    return alike.order_by("-effort", "pk").first()


def inherited_by(version: Version, players: int) -> tuple[Version, TrainedBot] | None:
    """Returns the nearest earlier version that has a trained bot, and that bot."""
    earlier = version
    for _ in range(ANCESTORS):
        if earlier.parent is None:
            return None
        earlier = earlier.parent
        try:
            if bot := kept_for(earlier, players):
                return earlier, bot
        except Refused:
            return None
    return None


def ask_for_training(version: Version, players: int, designer: Designer) -> None:
    """Has workers train the bot in this designer's turn, unless that is done or under way."""
    kept = kept_for(version, players)
    if kept is None or kept.effort < 1:
        training_wanted.send(None, version=version, players=players, designer=designer)
