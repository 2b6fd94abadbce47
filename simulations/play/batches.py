"""Plays a range of a plan's seeds, and sums them up."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rules.bots.base import Bot
from rules.bots.playouts import COLUMNS, WATCHED, play_games
from rules.engine.state import Setup
from rules.engine.usage import Usage
from rules.game import DRAWS
from rules.workshop.faults import RulesFault
from rules.written_game import WrittenGame
from simulations.play.examples import component_examples, game_examples
from simulations.play.faults import failure
from simulations.play.holdings import Holders
from simulations.play.observing import Observer
from simulations.play.plans import Plan
from simulations.play.tallies import PARTS, Column, Tally
from simulations.play.totals import BATCH_SECONDS, GameFailed, Totals
from simulations.shared_metrics import ending_names

MAX_BATCH = 4096


def column_names(plan: Plan, variant: int) -> list[str]:
    """Names the columns of a game's row. Only a watched game (see Plan) has the WATCHED ones."""
    seats = (f"seat_wins.{seat}" for seat in range(plan.players))
    metrics = (metric.name for metric in plan.rulesets[variant].game.metrics)
    return [*COLUMNS, *seats, *metrics, *WATCHED]


def places_of(names: Sequence[str]) -> dict[str, int]:
    """Maps column names to their indexes. A game's own metric hides a built-in one of its name."""
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        if name not in places or name in COLUMNS:
            places[name] = place
    return places


def play_chunk(plan: Plan, first: int, count: int) -> Iterator[Totals]:
    observers = [Observer(plan, variant) for variant in range(len(plan.rulesets))]
    setups = [ruleset.prepare(plan.players) for ruleset in plan.rulesets]
    totals = Totals()
    while totals.seeds < count:
        start = first + totals.seeds
        size = min(totals.seeds_in(BATCH_SECONDS), MAX_BATCH, count - totals.seeds)
        ends = plan.watched, plan.kept, plan.observed
        size = min([size, *(end - start for end in ends if end > start)])
        played = play_batch(plan, setups, [each.bots(start) for each in observers], start, size)
        for observer, tally in zip(observers, played.variants, strict=True):
            observer.add_counts(tally)
        totals.merge(played)
        yield totals


def play_batch(
    plan: Plan, setups: list[Setup], bots: Sequence[Mapping[str, Bot]], first: int, count: int
) -> Totals:
    totals = Totals(count)
    base: dict[str, Column] = {}
    for index, setup in enumerate(setups):
        started = time.perf_counter()
        usages = [Usage(len(plan.components[index]), PARTS) for _ in plan.lineups]
        holders = _holders(plan, index)
        rows = np.stack(
            [
                _rows(plan, index, setup, lineup, bots[index], first, count, usage, holders)
                for lineup, usage in zip(plan.lineups, usages, strict=True)
            ]
        )
        places = places_of(column_names(plan, index)[: rows.shape[2]])
        named = {name: rows[:, :, place] for name, place in places.items()}
        if DRAWS in plan.metrics[index]:
            named.setdefault(DRAWS.name, np.zeros_like(named["turns"]))
        named |= _endings(plan, index, named)
        # The first column counts moves, which are only added up.
        counted = {name: values for name, values in named.items() if places.get(name) != 0}
        columns = _columns(plan, counted, index)
        tally = Tally.of(columns)
        tally.moves = int(rows[:, :, 0].sum())
        tally.lengths = Counter(rows[:, :, 1].astype(int).ravel().tolist())
        tally.examples = game_examples(named, first)
        for rotation, usage in enumerate(usages):
            sums = [use.sums() for use in usage.uses]
            tally.merge(Tally(components=sums, examples=component_examples(usage, rotation)))
        if holders:
            tally.held = Counter(dict(enumerate(holders.games)))
        tally.seconds = time.perf_counter() - started
        totals.variants.append(tally)
        if first < plan.kept:
            totals.rows.append((index, first, rows))
        if index == 0:
            base = columns
        else:
            shared = {name: columns[name] - base[name] for name in columns if name in base}
            totals.differences.append(Tally.of(shared))
    return totals


def _holders(plan: Plan, variant: int) -> Holders | None:
    ruleset, places = plan.rulesets[variant], plan.scouted[variant].places
    return Holders(ruleset.game.reader(ruleset, plan.players), places) if places else None


def _endings(plan: Plan, variant: int, named: dict[str, Column]) -> dict[str, Column]:
    """Marks the games that ended with no winner, and those of them in which all lost."""
    wins = sum(named[f"seat_wins.{seat}"] for seat in range(plan.players))
    unwon = (wins + named["cut_off"] == 0).astype(float)
    lost = np.zeros_like(unwon)
    if plan.rulesets[variant].game.draws:
        lost = unwon - named[DRAWS.name]
    elif plan.tells_losses(variant):
        lost = unwon
    names = ending_names(each.name for each in plan.metrics[variant])
    return dict(zip(names, (unwon, lost), strict=True))


def _rows(
    plan: Plan,
    variant: int,
    setup: Setup,
    lineup: tuple[str, ...],
    bots: Mapping[str, Bot],
    first: int,
    count: int,
    usage: Usage,
    holders: Holders | None,
) -> Column:
    seated = [bots[name] for name in lineup]
    metrics = plan.rulesets[variant].game.metrics
    width = len(COLUMNS) + plan.players + len(metrics)
    numbers: list[float] = []
    watched: list[float] | None = [] if first < plan.watched else None
    sides = plan.scouted[variant].teams, plan.scouted[variant].shifting
    try:
        play_games(setup, seated, plan.seed, first, count, numbers, usage, watched, *sides, holders)
    except RulesFault as fault:
        game, rotation = first + len(numbers) // width, plan.lineups.index(lineup)
        raise failure(plan, variant, game, rotation, fault) from None
    except Exception as error:
        raise GameFailed(
            f"{plan.names[variant]} raised an error in game {first + len(numbers) // width} of "
            f"seed {plan.seed}, with the bots {','.join(lineup)}: {type(error).__name__}: {error}"
        ) from error
    if len(numbers) != count * width:
        raise GameFailed(f"{plan.names[variant]} must give {len(metrics)} metrics for each game.")
    rows = np.fromiter(numbers, float, len(numbers)).reshape(count, width)
    if np.isinf(rows).any():
        raise GameFailed(f"{plan.names[variant]} gave an infinite score or metric.")
    for metric, column in zip(metrics, rows.T[width - len(metrics) :], strict=True):
        if metric.share and (outside := (column < 0) | (column > 1)).any():
            raise _no_share(plan, variant, metric.name, first + int(outside.argmax()))
    return rows if watched is None else np.hstack([rows, np.reshape(watched, (count, -1))])


def _no_share(plan: Plan, variant: int, metric: str, game: int) -> GameFailed:
    message, rules = (
        f"{plan.names[variant]} gave a {metric} outside 0 to 1.",
        plan.rulesets[variant].game,
    )
    if isinstance(rules, WrittenGame) and (line := rules.line_of(metric)):
        message += (
            f" That was in game {game} of seed {plan.seed}, and line {line} makes it a share."
        )
    return GameFailed(message)


def _mean(values: Column) -> Column:
    if len(values) == 1:
        return np.asarray(values[0])
    known = ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        return np.asarray(np.where(known, values, 0).sum(axis=0) / known.sum(axis=0))


def _columns(plan: Plan, named: dict[str, Column], variant: int) -> dict[str, Column]:
    """Averages each column over the rotations, to one value a seed, and adds each bot's wins.

    The arrays in `named` have the shape (rotations, seeds).
    """
    teams = plan.scouted[variant].teams
    columns = {name: _mean(values) for name, values in named.items()}
    wins = np.stack([named[f"seat_wins.{seat}"] for seat in range(plan.players)], axis=2)
    for bot in plan.bots:
        seated = np.array(plan.lineups) == bot
        won = (wins * seated[:, None, :]).sum(axis=2)
        # Team mates each have the whole win, so a bot's seats are averaged and not added up.
        columns[f"bot_wins.{bot}"] = (won / seated.sum(axis=1)[:, None] if teams else won).mean(0)
    if len(plan.bots) == 2:
        # What a tournament judges by. A game that nobody wins counts half.
        sizes = {seat: len(team) for team in teams for seat in team}
        shares = wins / [sizes.get(seat, 1) for seat in range(plan.players)]
        signs = np.where(np.array(plan.lineups) == plan.bots[0], 1, -1)[:, None, :]
        lead = ((shares * signs).sum(axis=2) / np.maximum(shares.sum(axis=2), 1)).mean(axis=0)
        columns[f"bot_points.{plan.bots[0]}"] = (1 + lead) / 2
    return columns
