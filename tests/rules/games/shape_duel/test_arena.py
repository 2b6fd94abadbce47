from collections import Counter
from fractions import Fraction

import pytest
from scipy.stats import binom

from rules.engine.arenas import RESULTS
from rules.loading.registry import game_named
from rules.rulesets import preset
from tests.rules.games.shape_duel.model import Model
from tests.simulations.market import study
from tests.tiers import presets_of

GAME = game_named("shape-duel")


def odds_by_every_roll(settings, attacker, defender, rolled=()):
    faces = iter(rolled)
    try:
        result, _, _ = Model(settings, []).fight(attacker, defender, lambda purpose: next(faces))
    except StopIteration:
        further = (
            odds_by_every_roll(settings, attacker, defender, (*rolled, face))
            for face in settings["die"]
        )
        return sum(further, Counter())
    return Counter({result: Fraction(1, len(settings["die"]) ** len(rolled))})


@pytest.mark.parametrize("name", presets_of(GAME))
def test_the_exact_odds_are_the_slow_models(name):
    ruleset = preset(GAME, name).changed({"die": (1, 3, 4), "ties": "nobody"})
    data, arena = ruleset.to_data(), GAME.arena(ruleset)
    rows = data["sheets"]["characters"]
    for ours in range(8):
        for theirs in range(8):
            odds = odds_by_every_roll(data["settings"], rows[ours], rows[theirs])
            assert arena.odds(ours, theirs) == pytest.approx([odds[each] for each in RESULTS])


def test_the_rolled_fights_agree_with_the_odds_and_the_20_edged_attacker_is_best():
    [found] = study("matchups", preset(GAME), 1, fights=2000).result["sets"]
    chances = []
    for counted, exact in zip(found["counts"], found["odds"], strict=True):
        for counts, odds in zip(counted, exact, strict=True):
            assert all(chance > 0 for count, chance in zip(counts, odds, strict=True) if count)
            if 1e-9 < odds[0] < 1 - 1e-9:
                chances.append(
                    2
                    * min(
                        binom.cdf(counts[0], 2000, odds[0]), binom.sf(counts[0] - 1, 2000, odds[0])
                    )
                )
    assert min(chances) > 0.01 / len(chances)
    assert sum(each < 0.05 for each in chances) / len(chances) < 0.09
    fighters = found["fighters"]
    assert sum(each["wins"] - each["losses"] for each in fighters) == 0
    assert max(fighters, key=lambda each: each["attacking"]["value"])["name"] == "Nova"
