"""Finds the best bot for a simulation that must fit a few seconds, by timing a little of each.

Times are of this process's processor, so that a busy machine does not get a weaker bot.
"""

import math
import time
from dataclasses import dataclass, replace

from rules.bots.learning.weights import Weights
from rules.bots.table import LEARNER, UNTRAINED
from rules.engine.words import counted
from simulations.play.plans import Plan, lineups_of
from simulations.play.totals import GameFailed, Totals
from simulations.play.training import NamedLesson, train_on
from simulations.reports import estimates

# Fewer games than this show too little, however well they are played.
LEAST_GAMES = 200
# Only where even random play is too slow for more.
FEWEST_GAMES = 20
# The parts of the time for training, for each probe, and for the match between two bots.
TRAINING_PART, PROBE_PART, MATCH_PART = 0.7, 0.02, 0.08
PLAY_PART, PLAY_AFTER_TRAINING = 0.7, 0.35
# Each untrained bot takes at least this many times as long as the one before it.
SLOWER = 3
# The efforts worth a training. One that goes on from earlier weights needs less.
EFFORTS, EFFORTS_GOING_ON = (1.0, 0.5, 0.25), (1.0, 0.5, 0.25, 0.1)


@dataclass(frozen=True)
class Allowance:
    seconds: float
    cores: int

    def for_play(self, trained: bool) -> float:
        return self.seconds * self.cores * (PLAY_AFTER_TRAINING if trained else PLAY_PART)


@dataclass(frozen=True)
class Choice:
    bot: str
    games: int
    # Names the bot, and says why it was chosen.
    note: str


class _Stumbled(Exception):
    """A bot met an error of the game. The job's own games meet it again, and keep a replay."""

    def __init__(self, bot: str) -> None:
        self.bot = bot


def with_bots(plan: Plan, *bots: str) -> Plan:
    return replace(plan, lineups=lineups_of(bots, plan.players), kept=0)


def _sample(plan: Plan, seconds: float) -> tuple[Totals, float]:
    """Plays one seed after another for about this long. Returns the totals and a seed's time."""
    totals, began = Totals(), time.process_time()
    while totals.seeds < plan.seeds and (not totals.seeds or time.process_time() - began < seconds):
        count = min(totals.seeds_in(seconds / 4), plan.seeds - totals.seeds)
        *_, played = plan.play(totals.seeds, count)
        totals.merge(played)
    return totals, (time.process_time() - began) / totals.seeds


def _games_in(plan: Plan, bot: str, seconds: float, allowance: Allowance) -> int:
    try:
        _, pace = _sample(with_bots(plan, bot), allowance.seconds * PROBE_PART)
    except GameFailed:
        raise _Stumbled(bot) from None
    games = int(seconds / pace)
    # The estimate is rough, and should look it.
    return games - games % (50 if games >= LEAST_GAMES else 10)


def effort_that_fits(plan: Plan, start: Weights | None, allowance: Allowance) -> float | None:
    """Times the start of the last variant's training. Returns None if training takes too long."""
    try:
        if _games_in(plan, UNTRAINED[0], allowance.for_play(True), allowance) < LEAST_GAMES:
            return None
    except _Stumbled:
        return None
    lesson = replace(with_bots(plan, LEARNER), start=start, effort=1.0).lessons[-1]
    began = time.process_time()
    named = NamedLesson(lesson, plan.names[-1], len(plan.names) - 1)
    stint = train_on(named, start, None, 2 * allowance.seconds * PROBE_PART)
    whole = (time.process_time() - began) / max(stint.progress, 1e-6)
    whole *= math.ceil(len(plan.rulesets) / allowance.cores)
    efforts = EFFORTS_GOING_ON if start else EFFORTS
    return next((e for e in efforts if e * whole <= allowance.seconds * TRAINING_PART), None)


def _best_untrained(plan: Plan, seconds: float, allowance: Allowance) -> tuple[str, int]:
    """Climbs from the weakest bot, so that no game of one that is far too slow is begun."""
    best, games = UNTRAINED[0], _games_in(plan, UNTRAINED[0], seconds, allowance)
    for bot in UNTRAINED[1:]:
        if games < SLOWER * LEAST_GAMES:
            break
        if (fitting := _games_in(plan, bot, seconds, allowance)) < LEAST_GAMES:
            break
        best, games = bot, fitting
    return best, games


def _outplays(plan: Plan, rival: str, allowance: Allowance) -> bool:
    """Says whether the rival does clearly better than the learner, in the last variant."""
    last = replace(plan, names=plan.names[-1:], rulesets=plan.rulesets[-1:], watched=0)
    seconds = allowance.seconds * MATCH_PART
    if plan.players > 1 and len(last.teams[0]) != 1:
        match = with_bots(last, rival, *[LEARNER] * (plan.players - 1))
        columns = _sample(match, seconds)[0].variants[0].columns
        wins = estimates.share(columns[f"bot_wins.{rival}"], len(match.lineups))
        fair = 1 / len(last.teams[0] or range(plan.players))
        return wins["low"] is not None and wins["low"] > fair
    found = []
    for bot in (rival, LEARNER):
        columns = _sample(with_bots(last, bot), seconds / 2)[0].variants[0].columns
        found.append(estimates.mean(columns["score" if columns["score"].count else "seat_wins.0"]))
    low, high = found[0]["low"], found[1]["high"]
    return low is not None and high is not None and low > high


def choose(plan: Plan, trained: bool, allowance: Allowance) -> Choice:
    """Chooses for at most the plan's games. If `trained`, the learner's weights are at hand."""
    if not allowance.seconds:
        return Choice(UNTRAINED[0], plan.games, f"Played by {UNTRAINED[0]}, the quickest bot.")
    try:
        return _best(plan, trained, allowance)
    except _Stumbled as error:
        return Choice(error.bot, plan.games, f"Played by {error.bot}, which met an error.")


def _best(plan: Plan, trained: bool, allowance: Allowance) -> Choice:
    def chosen(bot: str, games: int, why: str) -> Choice:
        best = f"the best bot that fits about {counted(int(allowance.seconds), 'second')}"
        games = min(max(games, FEWEST_GAMES), plan.games)
        return Choice(bot, games, f"Played by {bot}, {best}. {why}.")

    seconds = allowance.for_play(trained)
    rival, games = _best_untrained(plan, seconds, allowance)
    if not trained:
        return chosen(rival, games, f"Training {LEARNER} would take longer")
    fitting = _games_in(plan, LEARNER, seconds, allowance)
    if fitting < min(games, LEAST_GAMES) / 2:
        return chosen(rival, games, f"The bot {LEARNER} plays this game too slowly")
    if _outplays(plan, rival, allowance):
        return chosen(rival, games, f"It did better than {LEARNER} in a short trial")
    why = f"The next best that fits, {rival}, did no better in a short trial"
    return chosen(LEARNER, fitting, why)
