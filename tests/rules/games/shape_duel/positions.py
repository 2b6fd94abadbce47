"""Games of Shape Duel with chosen cards, and what a test can read from them."""

from rules.engine.rng import seeded
from rules.engine.state import REFEREE
from rules.games.shape_duel.game import GAME
from rules.games.shape_duel.settings import Character
from rules.rulesets import preset


def card(name, attack=1, defense=0, bonus="", **cells):
    plain = {"edges": attack - 1, "symmetry": 0, "age": defense, "reciprocal": 0}
    return Character(name=name, bonus=bonus.split(), **{**plain, **cells})


def ruleset_of(cards, **settings):
    return preset(GAME).changed(settings, {"characters": cards})


def stacks_of(state):
    return [[shown["name"] for shown in stack] for stack in state.view(REFEREE)["cards"]]


def deals(*stacks, **settings):
    """Games of one seed after another, among those that deal these stacks, top card first."""
    cards = [each for stack in stacks for each in stack]
    setup = ruleset_of(cards, stack_size=len(stacks[0]), **settings).prepare(len(stacks))
    wanted = [[each.name for each in stack] for stack in stacks]
    for seed in range(100_000):
        state = setup.start(seeded(seed), [])
        if stacks_of(state) == wanted:
            yield state


def dealt(*stacks, **settings):
    return next(deals(*stacks, **settings))


def attack(state, target):
    """Play a turn, and return the fight as its event tells it."""
    logged = len(state.events)
    state.apply(state.seat, target)
    return state.events[logged]["details"]
