import random
import re
from collections import Counter
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field
from scipy.stats import chisquare

from rules.bots import Bot
from rules.checks import CHECKS, check_game
from rules.checks.logs import parting_after
from rules.checks.odds import FALSE_ALARM, THIN, misfit, pooled
from rules.checks.running import codes_for
from rules.checks.variations import changes_of
from rules.engine.rng import Rng, seeded
from rules.fields import Settings
from rules.loading.registry import games
from rules.problems import Refused
from rules.rulesets import preset
from tests.rules.checks import leaky_games  # noqa: F401 (adds its games to BROKEN)
from tests.rules.checks.broken_games import BROKEN
from tests.tiers import slow_unless
from tests.toy_games import HIGH_CARD, SEALED_BID, HighCard, HighCardState

QUICK = [(game, "standard") for game in (games()["shape-duel"], HIGH_CARD)]
SOUND = [
    pytest.param(game, name, id=f"{game.slug}:{name}", marks=slow_unless((game, name) in QUICK))
    for game in [*games().values(), HIGH_CARD, SEALED_BID]
    for name in game.presets
]


def run(game, check, **options):
    [result] = check_game(game, checks=[check], **options)
    return result


def high_card(**fields):
    game = HighCard()
    vars(game).update(fields)
    return game


@pytest.mark.parametrize(("game", "name"), SOUND)
def test_a_sound_game_passes_every_check(game, name):
    """The check of the settings goes through every preset by itself, so it runs once a game.

    Written games share one engine, so a little of each is enough.
    """
    standard = name == game.standard_preset
    checks = [code for code in CHECKS if standard or code != "settings"]
    effort = 1 if standard else 0.3
    if game.slug == "workshop":
        checks = [code for code in codes_for(game) if standard or code != "processes"]
        effort = 0.2 if standard else 0.05
    results = list(check_game(game, [name], checks=checks, effort=effort))
    assert {result.check: result.failure for result in results} == dict.fromkeys(checks, "")
    assert {result.preset for result in results} == {name}


@pytest.mark.parametrize("name", BROKEN)
def test_a_fault_is_caught_by_its_check(name):
    broken = BROKEN[name]
    # A setting with no effect uses up all the moves that its check is given.
    effort = 0.1 if broken.check == "settings" else 1
    failure = run(broken.game, broken.check, effort=effort).failure
    assert broken.words in failure
    assert "Traceback" not in failure


def test_every_check_can_fail():
    """The faults that only a Python game can have are in tests/rules/own_games.

    Those of written rules are in test_written.py.
    """
    others = {"bots", "known", "places", "yields", "kept", "options"}
    assert {broken.check for broken in BROKEN.values()} | others == set(CHECKS)


def test_a_failure_names_a_game_that_shows_it():
    game = BROKEN["RaisesOnLastDraw"].game
    _, heading, words, moves = run(game, "endings").failure.splitlines()
    players, seed = re.fullmatch(r"Preset standard; players (\d); seed (\d+)", heading).groups()
    *before, last = [tuple(map(int, step)) for step in re.findall(r"(\d+):(\d+)", moves)]
    assert words == "In words: " + "; ".join(f"seat {s}: Play the {m}" for s, m in [*before, last])
    state = preset(game).prepare(int(players)).start(seeded(int(seed)), None)
    for step in before:
        state.apply(*step)
    with pytest.raises(ZeroDivisionError):
        state.apply(*last)


def test_a_failure_names_the_settings_that_show_it():
    assert "passing = true" in run(BROKEN["ForgetsPassing"].game, "legal-moves").failure


def test_a_hang_is_reported_and_ends_the_run():
    class Hangs(HighCardState):
        def draw(self, seat):
            # One long call into C: like compiled code, it heeds no signal handler.
            sum(range(10**12))

    [result] = check_game(high_card(state_class=Hangs), patience=1)
    assert "the code hangs" in result.failure
    assert re.search(r"seed \d+\nMoves \(seat:move\): 0:\d+$", result.failure)


def test_a_game_that_no_other_process_can_import_is_told_so():
    class Local(HighCardState):
        pass

    assert "cannot import the game" in run(high_card(state_class=Local), "processes").failure


def test_a_check_that_does_not_apply_says_why():
    assert "declares no chances" in run(SEALED_BID, "chance").note
    assert "draw on no chance" in run(SEALED_BID, "seeds").note


class Searches(Bot):
    def world(self, state, seat, rng):
        return state.redeal(seat, rng)

    def choose(self, state, seat, rng):
        def value(move):
            world = self.world(state, seat, rng)
            world.apply(seat, move)
            return world.estimate(seat) * sum(world.hands[seat]) % 7

        return max(state.legal_moves(seat), key=value)


class SearchesTheTruth(Searches):
    def world(self, state, seat, rng):
        return state.clone()


class UsesGamesDice(Bot):
    def choose(self, state, seat, rng):
        return state.random_move(seat, state.rng)


class Unseeded(Bot):
    def choose(self, state, seat, rng):
        return random.choice(state.legal_moves(seat))


class Illegal(Bot):
    def choose(self, state, seat, rng):
        return -1


def test_a_bot_that_searches_redeals_passes():
    assert run(HIGH_CARD, "bots", bots={"fair": Searches()}).failure == ""


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (SearchesTheTruth, "reads secrets"),
        (UsesGamesDice, "advanced the game's generator"),
        (Unseeded, "chance of its own"),
        (Illegal, "not legal"),
    ],
)
def test_an_unfair_bot_is_caught(bot, words):
    failure = run(HIGH_CARD, "bots", bots={"cheat": bot()}).failure
    assert words in failure
    assert '"cheat"' in failure


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"presets": ["standart"]}, 'Did you mean "standard"'),
        ({"checks": ["clone"]}, 'Did you mean "clones"'),
        ({"effort": 0}, "effort"),
        ({"patience": 0}, "patience"),
    ],
)
def test_bad_arguments_are_refused_at_once(options, words):
    with pytest.raises(Refused, match=words):
        check_game(HIGH_CARD, **options)


class ManyKinds(Settings):
    layout_seed: int | Literal["fresh"] = 7
    share: float = Field(0.25, ge=0, le=1)
    mix: tuple[float, float, float] = (2.25, 1.5, 1)
    faces: tuple[int, ...] = ()
    sets: tuple[Literal["fair", "thrills"], ...] = ()
    weights: dict[str, int] = {"plain": 3}
    cap: int | None = None
    motto: str = Field("aha", pattern="^[a-z]+$", examples=["oho"])


@pytest.mark.parametrize("name", ManyKinds.model_fields)
def test_other_values_are_found_for_each_kind_of_setting(name):
    usual = preset(high_card(settings=ManyKinds, conflicts=lambda *_: []))
    found = [dict(each.settings) for each in changes_of(usual, name, random.Random(0))]
    assert found
    for values in found:
        assert [key for key, value in usual.settings if values[key] != value] == [name]
    if name == "layout_seed":
        assert {"fresh", 8} <= {values[name] for values in found}


@settings(derandomize=True, deadline=None)
@given(st.tuples(*[st.integers(0, 2**32 - 1)] * 4), st.integers(0, 3))
def test_a_generator_parts_after_exactly_the_shared_words(words, shared):
    true = Rng(*words)
    other = parting_after(true, shared, seeded(5))
    assert [true.word() == other.word() for _ in range(6)] == [n < shared for n in range(6)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 20), st.integers(0, 80)), min_size=1, max_size=30))
def test_the_odds_test_pools_thin_cells_and_agrees_with_scipy(cells):
    weights = {face: weight for face, (weight, _) in enumerate(cells)}
    counts = Counter({face: seen for face, (_, seen) in enumerate(cells)})
    seen, due = zip(*pooled(counts, weights), strict=True)
    assert sum(seen) == counts.total() == pytest.approx(sum(due))
    assert len(due) == 1 or min(due) >= THIN
    alarm = len(due) > 1 and chisquare(seen, due).pvalue < FALSE_ALARM
    assert bool(misfit(counts, weights)) == alarm
