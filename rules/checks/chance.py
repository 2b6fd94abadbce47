"""Checks that seeds matter, and that chance is what the rules declare."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from rules.checks.bench import Bench, Case, Play, text_of
from rules.checks.odds import misfit, pooled
from rules.checks.watchdog import Fault
from rules.checks.written import is_workshop
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import SPECTATOR

ENOUGH_DRAWS = 3000


def _compare_games(cases: list[Case], what: str, bench: Bench) -> bool:
    """Raises a Fault if the cases' seeds make no difference. Returns whether chance was used."""
    generators, deals, redeals, games, drew = set(), set(), set(), set(), False
    for case in cases:
        play = Play(case, bench.trail)
        # With the same choices, only the game's own chance can make a difference.
        play.chooser = seeded(0, stream=BOT_STREAM)
        generators.add(tuple(play.state.rng.words()))
        deals.add(text_of(play.state.snapshot()))
        redeals.add(text_of(play.state.redeal(SPECTATOR, bench.rng()).snapshot()))
        if len(generators) > 1 and len(deals) > 1:
            return True
        games.add(text_of([list(play.moves()), play.events, play.state.snapshot()]))
        drew |= play.state.rng.words() != seeded(case.seed, case.index).words()
    bench.trail.begin(str(cases[-1]))
    if len(generators) == 1:
        raise Fault(f"{len(cases)} {what} leave one generator: start() must use the one it gets.")
    # Written rules may well stack a deck, so `seeds` only remarks on it.
    if len(deals) == 1 and len(redeals) > 1 and not is_workshop(bench.game):
        raise Fault(f"{len(cases)} {what} all give the same deal, though it has hidden parts.")
    if drew and len(games) == 1 and not is_workshop(bench.game):
        raise Fault(f"{len(cases)} {what} all give the same game, though it draws on chance.")
    return drew


def seeds(bench: Bench) -> str:
    case, others = bench.usual_case(), range(1, 13)
    runs = {
        "seeds": [replace(case, seed=case.seed + step) for step in others],
        "games of one run": [replace(case, index=index) for index in others],
    }
    drew = [_compare_games(cases, what, bench) for what, cases in runs.items()]
    state = Play(case, bench.trail).state
    redeals = {text_of(state.redeal(SPECTATOR, bench.rng()).snapshot()) for _ in others}
    if not any(drew) and len(redeals) > 1:
        return "The hidden cards lie in the same order in every game. Is a shuffle() missing?"
    return "" if any(drew) else "Does not apply: this preset's games draw on no chance."


def declared_odds(bench: Bench) -> str:
    first = bench.usual_case()
    setup = Play(first, bench.trail).setup
    chances = bench.game.chances(first.ruleset, first.players)
    if not chances:
        return "Does not apply: the game declares no chances."
    tallies: list[Counter[Hashable]] = [Counter() for _ in chances]
    games, spent = 0, 0.0
    while spent < 20_000 * bench.effort:
        play = Play(replace(first, index=games), bench.trail, setup).finish()
        games, spent = games + 1, spent + play.cost
        for chance, tally in zip(chances, tallies, strict=True):
            tally.update(chance.draws(play.events))
        if min(tally.total() for tally in tallies) >= ENOUGH_DRAWS * bench.effort:
            break
    bench.trail.begin()
    untested = []
    for chance, tally in zip(chances, tallies, strict=True):
        if complaint := misfit(tally, chance.weights):
            raise Fault(f"In {chance.name}, {complaint}.\n{first}, games 0 to {games - 1}")
        if len(pooled(tally, chance.weights)) < min(2, len(chance.weights)):
            untested.append(chance.name)
    return f"Too few draws to test: {', '.join(untested)}." if untested else ""
