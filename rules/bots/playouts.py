# playbench: compile
"""The loop in which bots play whole games."""

import math
from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from rules.bots.base import Bot
from rules.engine.rng import BOT_STREAM, Rng, seeded
from rules.engine.state import NO_VALUE, NOBODY, Setup, State, mean
from rules.engine.usage import Usage

# Stops a game that never ends its turn, which the turn limit cannot do.
MOVE_LIMIT: Final = 1_000_000
ENDLESS: Final = "The game made a million moves without ending."

COLUMNS: Final = ("moves", "turns", "cut_off", "score", "ties", "winning_margin")
WATCHED: Final = ("choices", "forced_share", "lead_changes", "comebacks")


def restart(bots: list[Bot]) -> None:
    for bot in bots:
        bot.restart()


def next_move(state: State, bots: list[Bot], rng: Rng) -> i64:
    """Returns the move of the bot at `state.seat`, which takes it to be made."""
    seat = state.seat
    bot = bots[seat]
    move = bot.choose(state, seat, rng)
    bot.note(state, seat, move)
    return move


def play_out(state: State, bots: list[Bot], rng: Rng) -> i64:
    """Plays a new game to its end with one bot for each seat, and returns the number of moves."""
    moves: i64 = 0
    restart(bots)
    while state.seat != NOBODY:
        state.apply(state.seat, next_move(state, bots, rng))
        moves += 1
        if moves > MOVE_LIMIT:
            raise RuntimeError(ENDLESS)
    return moves


def _leaders(state: State, sides: list[list[int]]) -> i64:
    """Returns a bit mask with the first seat of each side that has the highest mean estimate."""
    best = -math.inf
    leaders: i64 = 0
    for side in sides:
        seat: i64 = side[0]
        standing = 0.0
        for member in side:
            standing += state.estimate(member)
        standing /= len(side)
        if standing > best:
            best = standing
            leaders = 0
        if standing == best:
            leaders |= 1 << seat
    return leaders


def _lead_changes(history: list[int]) -> i64:
    """Counts how often the sole lead passed to another side. Turns with a tied lead are skipped."""
    changes: i64 = 0
    holder: i64 = 0
    for each in history:
        leaders: i64 = each
        if not leaders & (leaders - 1):
            if holder and leaders != holder:
                changes += 1
            holder = leaders
    return changes


def _comeback(state: State, history: list[int]) -> float:
    winners = [] if state.cut_off else state.winners()
    if not winners or len(history) < 2:
        return NO_VALUE
    leaders = history[len(history) // 2 - 1]
    return 0.0 if any((leaders >> winner) & 1 for winner in winners) else 1.0


def watch(
    state: State, bots: list[Bot], rng: Rng, seen: list[float], teams: list[list[int]] | None = None
) -> i64:
    """Plays the same game as play_out(), and also appends the WATCHED statistics to `seen`."""
    moves: i64 = 0
    forced: i64 = 0
    choices: i64 = 0
    history: list[int] = []
    sides = teams or state.teams() or [[each] for each in range(state.players)]
    contested = len(sides) > 1
    restart(bots)
    while state.seat != NOBODY:
        seat = state.seat
        turn = state.turns
        options: i64 = len(state.legal_moves(seat))
        if options > 1:
            choices += options
        else:
            forced += 1
        state.apply(seat, next_move(state, bots, rng))
        moves += 1
        if moves > MOVE_LIMIT:
            raise RuntimeError(ENDLESS)
        if contested and state.turns != turn:
            history.append(_leaders(state, sides))
    seen.append(mean(choices, state.turns))
    seen.append(mean(forced, moves))
    seen.append(float(_lead_changes(history)) if contested else NO_VALUE)
    seen.append(_comeback(state, history))
    return moves


def _margin(scores: list[float], teams: list[list[int]]) -> float:
    if teams:
        scores = [sum([scores[seat] for seat in team]) / len(team) for team in teams]
    ranked = sorted(scores)
    return ranked[-1] - ranked[-2]


def play_games(
    setup: Setup,
    bots: list[Bot],
    seed: i64,
    first: i64,
    count: i64,
    rows: list[float],
    usage: Usage | None = None,
    watched: list[float] | None = None,
    noticed: list[list[int]] | None = None,
    shifting: bool = False,
    ended: Callable[[State, Usage], None] | None = None,
) -> None:
    """Plays `count` games of a run from index `first`, and appends each one's numbers to `rows`.

    A game's numbers are COLUMNS, then each seat's share of the win, then the game's metrics.
    Each member of a team has the team's whole share. `noticed` are teams that the game may not
    declare. With `shifting` sides, a game's winners are one side, and no tie. `ended` may add to
    the `usage` of each finished game.
    """
    for index in range(first, first + count):
        state = setup.start(seeded(seed, index), None)
        if usage is not None:
            state.usage = usage
            state.offer_opening()
        rng = seeded(seed, index, BOT_STREAM)
        if watched is None:
            moves = play_out(state, bots, rng)
        else:
            moves = watch(state, bots, rng, watched, noticed)
        outcome = state.outcome()
        assert outcome is not None
        teams = noticed or state.teams()
        won: i64 = len(outcome.winners)
        if teams:
            won = 0
            for team in teams:
                if any(seat in outcome.winners for seat in team):
                    won += 1
        sides: i64 = 1 if shifting and won else won
        if usage is not None:
            if ended is not None:
                ended(state, usage)
            usage.end_game(index, state.players, outcome.winners, sides)
        metrics = state.metrics()
        scores = outcome.scores
        contested = state.players > 1 and len(teams) != 1
        rows.append(float(moves))
        rows.append(float(state.turns))
        rows.append(1.0 if outcome.cut_off else 0.0)
        rows.append(NO_VALUE if scores is None else sum(scores) / len(scores))
        rows.append((1.0 if sides > 1 else 0.0) if contested else NO_VALUE)
        if scores is not None and contested and won > 0 and not shifting:
            rows.append(_margin(scores, teams))
        else:
            rows.append(NO_VALUE)
        wins = [0.0] * state.players
        for winner in outcome.winners:
            wins[winner] = 1.0 / float(won)
        rows.extend(wins)
        rows.extend(metrics)
