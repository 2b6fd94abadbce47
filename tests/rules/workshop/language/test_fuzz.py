"""Damages the starters at random. Each must be refused, play, or stop with a fault at a line."""

import ast
import copy
import random
from functools import cache

import pytest

from rules.bots import bot_named
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, SPECTATOR
from rules.games.workshop.game import GAME
from rules.problems import Refused
from rules.rulesets import preset
from rules.viewing import events_for, position_for
from rules.workshop.compiler.choices import CHOICES
from rules.workshop.compiler.library import FUNCTIONS
from rules.workshop.compiler.methods import ATTRIBUTES, METHODS, PLAIN
from rules.workshop.faults import RulesFault
from rules.workshop.language.declarations import DECLARATIONS

NAMES = [f"Seat {seat}" for seat in range(16)]
WORDS = [*FUNCTIONS, *CHOICES, *DECLARATIONS, "turns", "rounds", "together", "menu", "option"]
AFTER_A_DOT = sorted(
    {word for words in (*ATTRIBUTES.values(), *METHODS.values()) for word in words}
    | {word for _, word in PLAIN}
)
ODD = "None; 0; -1; 2147483647; 0.5; ''; '{}'; []; True; box; players; lambda x: x; [None]; ()"
SIGNS = [*"()[]{}:,.=\"'#\\\n\t*-“", "    ", "\x00", "é", "not ", "lambda ", "f'"]


@cache
def starter(name):
    return preset(GAME, name)


def damaged(text, rng):
    if rng.random() < 0.1:
        at = rng.randrange(len(text))
        return (
            text[:at]
            + rng.choice(SIGNS) * rng.choice([0, 1, 1, 50])
            + text[at + rng.randrange(4) :]
        )
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    values = [each for each in nodes if isinstance(each, ast.expr)]
    statements = [each for each in nodes[1:] if isinstance(each, ast.stmt)]
    for _ in range(rng.randint(1, 2)):
        node, way = rng.choice(values), rng.randrange(7)
        if way == 0:
            block = rng.choice(
                [each for each in nodes if isinstance(getattr(each, "body", 0), list)]
            )
            block.body.insert(rng.randrange(len(block.body)), copy.deepcopy(rng.choice(statements)))
            continue
        if way == 1:
            node = rng.choice(statements)
        source = ast.unparse(rng.choice(values))
        whole = ast.unparse(node)
        forms = [
            "pass",
            source,
            rng.choice(ODD.split("; ")),
            f"{rng.choice(WORDS)}({whole}{rng.choice(['', f', {source}'])})",
            f"({whole}).{rng.choice(AFTER_A_DOT)}{rng.choice(['', '()', f'({source})'])}",
            f"({whole}) {rng.choice(['+', '*', '/', 'or', 'in', '<', '=='])} ({source})",
        ]
        try:
            new = ast.parse(forms[way - 1]).body[0]
        except SyntaxError:
            continue
        new = new if way == 1 else getattr(new, "value", node)
        node.__class__, node.__dict__ = new.__class__, new.__dict__
    return ast.unparse(tree)


def outcome_of(seed):
    rng = random.Random(seed)
    ruleset = starter(rng.choice(sorted(GAME.presets)))
    text = damaged(ruleset.texts["rules"], rng)
    try:
        ruleset = ruleset.changed(texts={"rules": text})
        events, dice = [], seeded(seed)
        state = ruleset.prepare(rng.choice(ruleset.player_counts())).start(seeded(seed), events)
        for made in range(40):
            if (seat := state.seat) == NOBODY:
                break
            if made % 13 == 0:
                position_for(state, seat, NAMES)
                position_for(state.redeal(seat, dice), SPECTATOR, NAMES)
                bot_named("mcts:2").choose(state, seat, dice)
                state.digest()
            state.apply(seat, state.random_move(seat, dice))
        events_for(events, 0, NAMES)
        state.outcome()
        state.view(SPECTATOR)
    except Refused as refusal:
        return "refused" if all(each.message for each in refusal.problems) else f"mute: {seed}"
    except RulesFault as fault:
        return "fault" if fault.problem.line or fault.problem.row else f"with no line: {seed}"
    except Exception as error:
        error.add_note(f"Seed {seed}:\n{text}")
        raise
    return "played"


@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 700), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_damaged_rules_never_crash(seeds):
    assert {outcome_of(seed) for seed in seeds} - {"fault"} == {"refused", "played"}
