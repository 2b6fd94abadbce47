"""Defines and validates a simulation's plan: its variants, bots and seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from rules.bots.base import Bot
from rules.bots.learning.weights import Weights
from rules.bots.lessons import TRAINING_SEED, Lesson, Shelf
from rules.bots.strategies.naming import Strategies
from rules.bots.table import BOT_NAMES, Briefing, bot_named, check_bot, has_habits, learns, read_bot
from rules.engine.words import listed
from rules.game import DRAWS, Component, Metric
from rules.problems import Refused
from rules.rulesets import Ruleset
from rules.written_game import WrittenGame
from simulations.play.metrics import Target, metrics_of
from simulations.play.scouting import Scouted, scouted

if TYPE_CHECKING:
    from simulations.play.tallies import Tally
    from simulations.play.totals import Totals

DEFAULT_GAMES = 10_000
DEFAULT_SEED = 1
MAX_GAMES = 100_000_000
MAX_SEED = 2**53
MAX_VARIANTS = 10
# Seeds that are "watched": every position is inspected, for the figures on choices and leads.
# That is several times slower than play, so only the first seeds are.
WATCHED_SEEDS = 500
# The first games, from which a report tells how a bot plays.
HABIT_GAMES = 200


@dataclass(frozen=True)
class Plan:
    """What a run plays: every variant on every seed, once with each line-up of bots."""

    names: tuple[str, ...]
    rulesets: tuple[Ruleset, ...]
    lineups: tuple[tuple[str, ...], ...]
    seeds: int
    seed: int
    targets: tuple[Target, ...] = ()
    # How many of the first seeds are watched, and how many keep their rows for the by-game file.
    watched: int = WATCHED_SEEDS
    kept: int = 0
    habit_games: int = HABIT_GAMES
    strategies: Strategies = field(default_factory=dict)
    # How a bot that learns is trained (see Lesson): alike for every variant.
    start: Lesson | Weights | None = None
    effort: float = 1.0
    training_seed: int = TRAINING_SEED
    # Whoever plays the plan first puts its lessons' weights here. Copies of a plan share one.
    shelf: Shelf = field(default_factory=Shelf, compare=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """Takes only its own weights along to another process."""
        own = {each.key: found for each in self.lessons if (found := self.shelf.find(each))}
        return vars(self) | {"shelf": Shelf(own)}

    @property
    def learns(self) -> bool:
        return any(learns(self.briefing(0).player_of(name)) for name in self.bots)

    @property
    def observed(self) -> int:
        """How many of the first seeds have their bots' habits counted."""
        seeds = min(-(-self.habit_games // len(self.lineups)), self.watched)
        return seeds if any(map(has_habits, self.bots)) else 0

    def briefing(self, variant: int, weights: Weights | None = None) -> Briefing:
        return Briefing(self.rulesets[variant], self.players, weights, self.strategies)

    def check_bots(self, names: Sequence[str]) -> None:
        for variant in range(len(self.rulesets)):
            for name in names:
                check_bot(name, self.briefing(variant))

    @cached_property
    def lessons(self) -> list[Lesson]:
        """Each variant's training, or [] if no bot learns."""
        how = self.players, self.start, self.effort, self.training_seed
        return [Lesson(ruleset, *how) for ruleset in self.rulesets] if self.learns else []

    def weights(self, variant: int) -> Weights | None:
        return self.shelf[self.lessons[variant]] if self.lessons else None

    def bot(self, variant: int, name: str) -> Bot:
        """Makes one of the line-ups' bots. Play, replays and faults all get theirs here."""
        return bot_named(name, self.briefing(variant, self.weights(variant)))

    def seated(self, variant: int, rotation: int) -> list[Bot]:
        """Makes the bot of each seat. Seats with the same name share one."""
        lineup = self.lineups[rotation]
        bots = {name: self.bot(variant, name) for name in dict.fromkeys(lineup)}
        return [bots[name] for name in lineup]

    def play(self, first: int, count: int) -> Iterator["Totals"]:
        from simulations.play.batches import play_chunk

        return play_chunk(self, first, count)

    def strengths(self, variant: int, tally: "Tally") -> list[dict[str, Any]]:
        """Returns what restricted play found of single cards. See `CardPlan`."""
        return []

    def more_figures(self, variant: int, tally: "Tally") -> dict[Metric, dict[str, Any]]:
        """Returns the figures that are no mean of a column of the games."""
        return {}

    @property
    def players(self) -> int:
        return len(self.lineups[0])

    @property
    def games(self) -> int:
        return self.seeds * len(self.lineups)

    @cached_property
    def components(self) -> list[list[Component]]:
        return [ruleset.game.components(ruleset) for ruleset in self.rulesets]

    @cached_property
    def metrics(self) -> list[list[Metric]]:
        """Each variant's metrics. One that cannot draw has 0 draws, beside one that can."""
        games = [ruleset.game for ruleset in self.rulesets]
        drawing = {game.slug for game in games if game.draws}
        found = [metrics_of(game) for game in games]
        for game, metrics in zip(games, found, strict=True):
            if game.slug in drawing and all(each.name != DRAWS.name for each in metrics):
                metrics.append(DRAWS)
        return found

    @cached_property
    def teams(self) -> list[list[list[int]]]:
        return [ruleset.game.teams(ruleset, self.players) for ruleset in self.rulesets]

    @cached_property
    def scouted(self) -> list[Scouted]:
        """Each variant's teams and factions, declared or not. It plays, so no page may ask."""
        return [scouted(ruleset, self.players) for ruleset in self.rulesets]

    def tells_losses(self, variant: int) -> bool:
        """Whether an end with no winner and no declared draw is surely a loss for all."""
        game = self.rulesets[variant].game
        alone = self.players == 1 or len(self.scouted[variant].teams) == 1
        return alone or game.draws or isinstance(game, WrittenGame)

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(self.lineups[0]))


def lineups_of(bots: Sequence[str], players: int) -> tuple[tuple[str, ...], ...]:
    for name in bots:
        read_bot(name)
    if players == 1 and len(bots) != 1:
        raise Refused(f"Name one bot for one player, not {len(bots)}.")
    if not 0 < len(bots) <= players:
        raise Refused(f"Name 1 to {players} bots for {players} players, not {len(bots)}.")
    seats = tuple(islice(cycle(bots), players))
    return tuple(dict.fromkeys(seats[-turn:] + seats[:-turn] for turn in range(players)))


def _usual_players(variants: Sequence[tuple[str, Ruleset]]) -> int:
    """Of the numbers that suit every variant, the nearest to the first one's usual number."""
    usual, counts = variants[0][1].usual_players(), [each.player_counts() for _, each in variants]
    if not (shared := set.intersection(*map(set, counts))):
        suits = (
            f"{name} is for {listed(list(map(str, own)), 'or')}"
            for (name, _), own in zip(variants, counts, strict=True)
        )
        raise Refused(
            f"They are compared on the same deals, but no number of players suits them all: "
            f"{'; '.join(suits)}. Simulate each by itself."
        )
    return min(sorted(shared), key=lambda count: abs(count - usual))


def make_plan(
    variants: Sequence[tuple[str, Ruleset]],
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    bots: Sequence[str] = BOT_NAMES[:1],
    seed: int = DEFAULT_SEED,
    strategies: Strategies | None = None,
) -> Plan:
    if not 0 < len(variants) <= MAX_VARIANTS:
        raise Refused(f"A simulation takes 1 to {MAX_VARIANTS} variants, not {len(variants)}.")
    if not 0 < games <= MAX_GAMES:
        raise Refused(f"The number of games must be from 1 to the limit of {MAX_GAMES:,}.")
    if not 0 <= seed <= MAX_SEED:
        raise Refused(f"The seed must be from 0 to {MAX_SEED}.")
    if players is None:
        players = _usual_players(variants)
    for name, ruleset in variants:
        ruleset.game.require_bots()
        try:
            ruleset.prepare(players)
        except Refused as error:
            raise Refused(*(f"{name}: {problem}" for problem in error.problems)) from None
        for bot in bots:
            check_bot(bot, Briefing(ruleset, players, None, strategies or {}))
    lineups = lineups_of(bots, players)
    names, rulesets = zip(*variants, strict=True)
    # Rounded up to whole rotations, but not past the limit: a job plans again from `games`.
    seeds = min(-(-games // len(lineups)), MAX_GAMES // len(lineups))
    return Plan(names, rulesets, lineups, seeds, seed, strategies=strategies or {})
