"""Variants and games for the tests of Vines."""

import random

from rules.checks.variations import random_ruleset
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY
from rules.games.vines.game import GAME
from rules.games.vines.settings import ObstacleRow, TileRow
from rules.rulesets import preset

STRAIGHT = (0, 0.33, 0, 0.67, 0, 1)
HOOK = (0, 0.4, 0.28, 0.68, 0.68, 0.68)
FORK = (0, 0.35, -0.2, 0.62, -0.48, 0.84, 0, 0.35, 0.2, 0.62, 0.48, 0.84)
GROUPS = ("plain", "separator", "branch", "finisher", "special")


def variant(name="standard", sheets=None, **settings):
    return preset(GAME, name).changed(settings, sheets)


def tile(name, group="plain", objects="", stems=STRAIGHT):
    return TileRow(name=name, group=group, stems=stems, objects=tuple(objects.split()))


def box(x, y, width, height):
    return ObstacleRow(name="Wall", shape="box", x=x, y=y, width=width, height=height)


def only(*tiles, sheets=None, **settings):
    """A variant of just these tiles, with no sun and no levels unless asked for."""
    odds = {f"{group}_chance": [int(any(row.group == group for row in tiles))] for group in GROUPS}
    bare = {"suns": 0, "thresholds": [], "throw_a_bone": False, "reward_kinds": ["tiles"]}
    sheets = {"tiles": tiles, **(sheets or {})}
    return variant("prototype", sheets, **(odds | bare | settings))


def start(ruleset, seed=0):
    return ruleset.prepare(1).start(seeded(seed), [])


def move(end, row, turn=0):
    """A turn of None is a cap."""
    return (end + 1) * 100_000 + row * 1000 + (0 if turn is None else 500 + turn)


def put(state, row, turn=0, end=None, holding=()):
    """Places this tile, whatever was dealt, on the newest end unless one is named."""
    state.hand = [state.terms.tiles[each] for each in (row, *holding)]
    chosen = move(state.garden.ends[-1].number if end is None else end, row, turn)
    assert chosen in state.legal_moves(0), state.why_not(0, chosen)
    state.apply(0, chosen)


def positions(state, seed=0):
    """Plays at random, and yields the state before each move."""
    rng = seeded(seed, 0, BOT_STREAM)
    while state.seat != NOBODY:
        yield state
        state.apply(0, state.random_move(0, rng))


def finished(ruleset, seed=0):
    state = start(ruleset, seed)
    for _ in positions(state, seed):
        pass
    return state


def metrics(state):
    return dict(zip((metric.name for metric in GAME.metrics), state.metrics(), strict=True))


def told(state, kind):
    return [event["details"] for event in state.events if event["kind"] == kind]


def any_variant(seed):
    """Random settings. Every other garden is a small room, where plants get boxed in."""
    ruleset = random_ruleset(variant("rocky"), random.Random(seed))
    if seed % 2:
        return ruleset
    walls = [box(-2.4, 2, 1, 6), box(2.4, 2, 1, 6), box(0, 3.8, 6, 1)]
    return ruleset.changed({"use_obstacles": True}, {"obstacles": walls})
