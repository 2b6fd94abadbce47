"""The checks of secrets in written rules, which can name the line at fault."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.checks.bench import Bench, Case
from rules.checks.watchdog import Fault
from rules.engine.rng import Rng
from rules.engine.state import SPECTATOR
from rules.game import Game
from rules.problems import Problem
from rules.workshop.inspecting import frames
from rules.workshop.leaks.probing import Leak, Prober, linked_of
from rules.workshop.leaks.telltales import Telltales
from rules.workshop.leaks.twins import has_secrets
from rules.workshop.linking import Linked
from rules.workshop.machine import ops
from rules.workshop.machine.state import WrittenState
from rules.workshop.teller import WrittenTeller

# The work of each check, in moves played or compared, and the setups that share it.
BUDGET, SETUPS = 30_000, 6
NOTHING_HIDDEN = "Does not apply: the rules hide nothing."


def is_workshop(game: Game) -> bool:
    return game.slug == "workshop"


def shown_secret(state: WrittenState, viewer: int, difference: str) -> Problem:
    """Words a difference between what a viewer is shown of a game and of a new deal of it."""
    assert isinstance(state.teller, WrittenTeller)
    place = frames(state.teller.linked, state, state.pc - ops.SIZE)[0].place
    who = "a spectator" if viewer == SPECTATOR else f"seat {viewer + 1}"
    message = (
        f"At this choice, what {who} is shown gives a hidden card or a secret away. "
        f"Of two deals that should look the same, {difference}."
    )
    return place.source.problem(place.line, message)


def _setups(bench: Bench) -> Iterator[tuple[Case, Linked, float]]:
    """Yields the usual setup with half of the budget, and then others with random settings."""
    count, budget = min(SETUPS, round(SETUPS * bench.effort * 2)), BUDGET * bench.effort / 2
    others = [case for _, case in zip(range(count), bench.cases(), strict=False)]
    for case, share in [(bench.usual_case(), 1.0), *((each, 1 / count) for each in others)]:
        bench.trail.stop_if_late()
        if has_secrets(linked := linked_of(case.ruleset, case.players)):
            # Its games are counted in steps, and so cannot hang.
            bench.trail.allow(bench.trail.patience * max(1, bench.effort))
            yield case, linked, budget * share


def _require_none(bench: Bench, find: Callable[[Linked, Rng, float], Iterator[Leak]]) -> str:
    note = NOTHING_HIDDEN
    for case, linked, budget in _setups(bench):
        note = ""
        if leak := next(find(linked, bench.rng(), budget), None):
            bench.trail.begin_game(replace(case, seed=leak.seed), leak.moves)
            raise Fault(leak.problem)
    return note


def kept(bench: Bench) -> str:
    if not is_workshop(bench.game):
        return "Does not apply: the game's rules are not a text."
    return _require_none(bench, lambda linked, rng, budget: Prober(linked, rng).leaks(budget))


def options(bench: Bench) -> str:
    if not is_workshop(bench.game):
        return "Does not apply: the game's rules are not a text."
    return _require_none(bench, lambda *search: Telltales(*search).options())


def asking(bench: Bench) -> str:
    return _require_none(bench, lambda *search: Telltales(*search).asking())


def log(bench: Bench) -> str:
    searches: list[Telltales] = []

    def find(linked: Linked, rng: Rng, budget: float) -> Iterator[Leak]:
        searches.append(Telltales(linked, rng, budget))
        return searches[-1].log()

    return _require_none(bench, find) or max(each.remark() for each in searches)
