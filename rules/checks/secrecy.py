"""Checks that `redeal` forgets what a viewer cannot know, and that no view or bot uses it."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, permutations
from typing import Any

from rules.checks.bench import LOOK, NAMES, Bench, Play, is_paused, text_of, viewer_name, viewers
from rules.checks.copies import untouched
from rules.checks.moves import probes
from rules.checks.watchdog import Fault
from rules.checks.whole_games import require_pieces
from rules.checks.written import is_workshop, shown_secret
from rules.engine.rng import seeded
from rules.engine.state import State
from rules.rulesets import preset
from rules.viewing import bot_move, events_for, position_for, refusal_for, result_of
from rules.workshop.machine.state import WrittenState


def knowledge(state: State, viewer: int) -> str:
    """Returns a digest that two states share exactly when `redeal` makes them alike to a viewer."""
    return state.redeal(viewer, seeded(1)).digest()


def first_difference(ours: Any, theirs: Any, path: str = "") -> str:
    """Describes the first difference between two pieces of JSON data, or returns "" if none."""
    if text_of(ours) == text_of(theirs):
        return ""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        parts = [(ours[key], theirs[key], f"{path}.{key}".lstrip(".")) for key in ours]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        parts = [(ours[place], theirs[place], f"{path}[{place}]") for place in range(len(ours))]
    else:
        return f"{path} is {text_of(ours):.200} in one and {text_of(theirs):.200} in the other"
    return next(filter(None, (first_difference(*part) for part in parts)))


def openings(bench: Bench) -> Iterator[tuple[Play, int]]:
    """Yields (game, viewer) for many deals of one Setup, so that some are likely to look alike."""
    case = bench.usual_case()
    setup = Play(case, bench.trail).setup
    for _ in range(math.ceil(100 * bench.effort)):
        play = Play(replace(case, seed=bench.seed()), bench.trail, setup)
        for viewer in viewers(play.state):
            yield play, viewer


def _redeal_varies(state: State, viewer: int, bench: Bench) -> bool:
    call = f"redeal({viewer})"
    rng = bench.rng()
    with untouched(state, call):
        twin, other = state.redeal(viewer, rng), state.redeal(viewer, rng)
    if twin.rng.words() in (state.rng.words(), other.rng.words()):
        raise Fault(f"{call} gives its copy no new generator, so a bot would know the next roll.")
    if not is_paused(state):
        require_pieces(Counter(state.pieces()), twin, call)
    if knowledge(twin, viewer) != knowledge(state, viewer):
        raise Fault(
            f"What {call} deals depends on where the hidden pieces really are. "
            "Sort them before shuffling."
        )
    return text_of(twin.snapshot()) != text_of(other.snapshot())


def _redeals_vary(bench: Bench) -> bool:
    varied = False
    for state in bench.positions(1200):
        for viewer in viewers(state):
            varied |= _redeal_varies(state, viewer, bench)
        if varied and bench.game.has_secrets is False:
            raise Fault("has_secrets is False, but redeal changes more than the generator.")
    return varied


def _require_openings_forgotten(bench: Bench) -> None:
    seen: dict[tuple[int, str], tuple[str, int]] = {}
    for play, viewer in openings(bench):
        shown = [position_for(play.state, viewer, NAMES), events_for(play.events, viewer, NAMES)]
        if is_paused(play.state):
            # Its redeal plays the set-up again, with the viewer's cards where they were dealt.
            continue
        known = knowledge(play.state, viewer)
        first, seed = seen.setdefault((viewer, text_of(shown)), (known, play.case.seed))
        if first != known:
            raise Fault(
                f"This deal and that of seed {seed} look the same to {viewer_name(viewer)}, but "
                f"redeal({viewer}) tells them apart: it leaves a secret where it really is."
            )


def redeal(bench: Bench) -> str:
    varied = _redeals_vary(bench)
    # What written rules keep through a redeal is found, with its line, by a check of their own.
    if not is_workshop(bench.game):
        # With no bots, only undo redeals, and it needs a hand's backs to stay with their handles.
        _require_openings_forgotten(bench if bench.game.has_bots else bench.undressed())
    if varied or not bench.game.has_secrets:
        return ""
    for name in sorted(bench.siblings()):
        ruleset = preset(bench.game, name)
        if _redeals_vary(Bench(name, ruleset, bench.bots, bench.trail, bench.effort, name)):
            return "Nothing was hidden in this preset's games."
    bench.trail.begin()
    raise Fault("has_secrets is True, but redeal never dealt anything anew, for any viewer.")


def _shown(state: State, viewer: int, tried: list[int]) -> dict[str, Any]:
    refusals = {str(move): refusal_for(state, viewer, move, NAMES) for move in tried}
    return {**position_for(state, viewer, NAMES), "refusals": refusals, "result": result_of(state)}


def _require_same_views_equal(state: State) -> None:
    alike = [pair for pair in permutations(range(state.players), 2) if state.same_view(*pair)]
    shown = {seat: state.view(seat) for seat in {*chain(*alike)}}
    for seat, other in alike:
        if shown[seat] != shown[other]:
            found = first_difference(shown[seat], shown[other], "view")
            raise Fault(f"same_view({seat}, {other}) is true, but {found}.")


def views(bench: Bench) -> None:
    earlier: set[int] = set()
    for state in bench.positions(2000):
        _require_same_views_equal(state)
        for viewer in viewers(state):
            tried = []
            if viewer in state.to_move():
                legal = state.legal_moves(viewer)
                refused = sorted(set(probes(legal, earlier, bench.random)) - set(legal))
                tried = bench.random.sample(refused, min(4, len(refused)))
                earlier.update(legal[:16])
            twin = state.redeal(viewer, bench.rng())
            if found := first_difference(_shown(state, viewer, tried), _shown(twin, viewer, tried)):
                if isinstance(state, WrittenState):
                    raise Fault(shown_secret(state, viewer, found))
                raise Fault(
                    f"What {viewer_name(viewer)} is shown changes when the secrets and the dice "
                    f"are dealt anew: {found}."
                )


def bots(bench: Bench) -> str:
    for name, bot in bench.bots.items():
        for play in bench.games(600):
            state = play.state
            for seat, _ in bench.looks(play):
                # A searching bot is slow: ask it about one position in three.
                if bench.random.randrange(3):
                    play.cost -= LOOK
                    continue
                twin, rng = state.redeal(seat, bench.rng()), bench.rng()
                with untouched(state, f'The bot "{name}"'):
                    direct = [bot.choose(each, seat, rng.clone()) for each in (state, twin)]
                    filtered = [bot_move(bot, each, seat, rng.clone()) for each in (state, twin)]
                for real, other in (direct, filtered):
                    if real not in state.legal_moves(seat):
                        raise Fault(f'The bot "{name}" chose {real}, which is not legal.')
                    if real != other:
                        raise Fault(
                            f'With the same view and seed, the bot "{name}" chose {real} and then '
                            f"{other} for seat {seat}: it reads secrets, or has chance of its own."
                        )
    return "" if bench.bots else "Does not apply: there are no bots."
