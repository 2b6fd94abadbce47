"""The search that the bots' pool runs. It loads no Django, so a process is quick and small."""

from functools import partial
from typing import Any

from rules.bots import Bot
from rules.engine.state import Setup, State
from rules.timed_bots import Trained, caught_up, timed_move, untrained
from tables.log.lines import Line, Step, built, played_on
from tables.log.setups import ruleset_and_setup

MOST_KEPT = 16
# The latest positions, by their setup and first seed, since slow rules take long to replay.
_kept: dict[tuple[Setup, str], tuple[Line, State]] = {}


def _position(setup: Setup, line: Line) -> State:
    key = setup, line[0].seed
    known, state = _kept.pop(key, ((), None))
    if state is not None and line[: len(known)] == known:
        played_on(state, line[len(known) :], checked=False)
    else:
        state = built(setup, line, checked=False)
    _kept[key] = line, state
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
    return state


def _play(state: State, step: Step, bot: Bot) -> None:
    if not step.seed:
        bot.note(state, step.seat, step.move)
    played_on(state, [step], checked=False)


def search(
    rules: dict[str, Any],
    players: int,
    line: Line,
    seat: int,
    name: str,
    seconds: float,
    trained: Trained | None = None,
) -> int:
    ruleset, setup = ruleset_and_setup(rules, players)
    if trained:
        game, deal = (setup, line[0].seed), partial(built, setup, line[:1])
        bot = caught_up(name, trained, ruleset, game, deal, line[1:], _play)
    else:
        bot = untrained(name)
    return timed_move(_position(setup, line), seat, bot, seconds)
