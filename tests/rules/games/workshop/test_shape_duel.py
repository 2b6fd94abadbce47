"""The starter shape-duel is the built-in game: the same files, figures and odds."""

from collections import Counter
from math import isnan, sqrt
from statistics import fmean, variance

import pytest
from scipy.stats import chisquare

from rules.bots import RandomBot
from rules.bots.playouts import play_out
from rules.engine.rng import BOT_STREAM, seeded
from rules.games.shape_duel.game import GAME as BUILT_IN
from rules.games.shape_duel.settings import CHARACTERS
from rules.games.workshop.game import GAME
from rules.problems import Refused
from rules.rulesets import preset, sheet_named
from tests.tiers import slow_unless

# Two means may differ by this many standard errors: a 99.99% interval, as 60 or so are compared.
ERRORS = 3.9
ODD_DICE = {"die": (0, 2, 2, 9), "escape_on": (2,), "attack_on": (9, 0), "defense_on": (2,)}


def both(settings, sheet=None):
    """Returns the starter and the built-in game, with these settings and this file."""
    for ruleset in (preset(GAME, "shape-duel"), preset(BUILT_IN)):
        reader = sheet_named(ruleset.game, "characters")
        yield ruleset.changed(settings, sheet and {"characters": reader.read(sheet).rows})


def figures(ruleset, players, games):
    """Returns each figure's value in every game that has one."""
    setup, bots, found = ruleset.prepare(players), [RandomBot()] * players, {}
    names = [metric.name for metric in ruleset.game.metrics]
    for index in range(games):
        state = setup.start(seeded(7, index), None)
        play_out(state, bots, seeded(7, index, BOT_STREAM))
        winners = [] if state.cut_off else state.winners()
        values = {"turns": state.turns, "cut_off": state.cut_off}
        values |= {f"seat {seat}": seat in winners for seat in range(players)}
        for name, value in (values | dict(zip(names, state.metrics(), strict=True))).items():
            found.setdefault(name, []).extend([] if isnan(value) else [float(value)])
    return found


@pytest.mark.parametrize(
    ("players", "settings"),
    [
        (4, {}),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                (2, {}),
                (6, {"stack_size": 2}),
                (3, {"stack_size": 5, "turn_limit": 40}),
                (3, BUILT_IN.presets["as-described"].settings),
                (4, {**BUILT_IN.presets["no-dice"].settings, "turn_limit": 150}),
                (5, {**ODD_DICE, "ties": "nobody", "stack_size": 1}),
            ]
        ),
    ],
)
def test_its_figures_are_the_built_in_games(players, settings):
    written, built_in = (figures(each, players, 4000) for each in both(settings))
    assert written.keys() == built_in.keys()
    for name, ours in written.items():
        theirs = built_in[name]
        error = sqrt(variance(ours) / len(ours) + variance(theirs) / len(theirs))
        assert fmean(ours) == pytest.approx(fmean(theirs), abs=ERRORS * error), name


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param(settings, marks=slow_unless(not settings))
        for settings in (
            {},
            {"ties": "attacker", "escape_needs_activation": False},
            {"defense_formula": "product", "defense_bonus": "multiply", "attack_on": (1, 2, 3)},
            {**ODD_DICE, "ties": "nobody"},
        )
    ],
)
def test_fights_have_their_exact_odds(settings):
    # Its attack of 9.9 ties with 7.9 and a bonus of 2, but only if decimals are exact.
    sheet = b"name,edges,symmetry,age,reciprocal,bonus,copies\n"
    sheet += b"Twin,2,2.3,7,0.9,attack defense escape,2"
    written, built_in = both({**settings, "stack_size": 1, "turn_limit": 1}, sheet)
    setup, results = written.prepare(2), Counter()
    for index in range(6000):
        state = setup.start(seeded(3, index), None)
        state.apply(0, *state.legal_moves(0))
        escaped = state.metrics()[[each.name for each in written.game.metrics].index("escapes")]
        results[2 if escaped else 3 if state.cut_off else state.winners()[0]] += 1
    odds = built_in.game.arena(built_in).odds(0, 0)
    possible = [result for result, chance in enumerate(odds) if chance]
    assert sorted(results) == possible
    seen, due = zip(*((results[each], 6000 * odds[each]) for each in possible), strict=True)
    assert chisquare(seen, due).pvalue > 0.001


def test_it_reads_the_built_in_games_sheet():
    columns = {"name", "edges", "symmetry", "age", "reciprocal", "bonus", "copies"}
    loaded, built_in = both({}, CHARACTERS.standard_file.read_bytes())
    ours, as_shipped, theirs = (
        [row.model_dump(include=columns) for row in each.sheets["characters"]]
        for each in (loaded, preset(GAME, "shape-duel"), built_in)
    )
    assert ours == as_shipped == theirs


def test_it_has_the_same_settings_and_player_counts():
    written, built_in = both({"stack_size": 9})
    ours, theirs = dict(written.settings), dict(built_in.settings)
    # The column copies does the work of siblings.
    assert theirs.pop("siblings") == 1
    assert ours.items() >= theirs.items()
    assert written.game.players == built_in.game.players
    assert written.player_counts() == built_in.player_counts() == [2, 3]
    with pytest.raises(Refused, match="too few cards"):
        written.prepare(4)
