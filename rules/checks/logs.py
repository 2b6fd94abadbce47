"""The check that the log reveals no secret to a viewer.

It makes a move in two versions of a game. If the viewer can tell them apart neither before nor
after the move, both must have logged the same for that viewer. What a Python game tells with
`say(to=)` is meant for that seat, and is not compared.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rules.checks.bench import Bench, is_paused, text_of, viewer_name, viewers
from rules.checks.secrecy import first_difference, knowledge, openings
from rules.checks.twins import after, attributes_of, confided, overheard, table_of, twins
from rules.checks.watchdog import Fault
from rules.engine.rng import MASK, Rng
from rules.engine.state import State
from rules.tabletop.course.adapter import Running
from rules.tabletop.course.retakes import known_cards
from rules.viewing import result_of

MAX_SHARED_WORDS = 3


def parting_after(rng: Rng, shared: int, source: Rng) -> Rng:
    """Returns a generator whose next `shared` words match `rng`'s, and whose later ones do not.

    It solves three rounds of sfc32 backwards, the most that leave any of the state free to choose.
    """
    true = rng.clone()
    first, second, third = [
        (true if place < shared else source).word() for place in range(MAX_SHARED_WORDS)
    ]
    c = source.word()
    next_b, next_c = 9 * c & MASK, ((c << 21 | c >> 11) + first) & MASK
    counter = (third - (next_b ^ next_b >> 9) - 9 * next_c - 2) & MASK
    next_a = (second - next_b - counter - 1) & MASK
    b = next_a ^ next_a >> 9 ^ next_a >> 18 ^ next_a >> 27
    return Rng((first - b - counter) & MASK, b, c, counter)


class _Sequel:
    """A copy of a state after one move, with the events logged and the number of words drawn."""

    def __init__(self, before: State, seat: int, move: int, rng: Rng) -> None:
        self.state = before.clone()
        self.state.rng = rng.clone()
        self.events: list[dict[str, Any]] = []
        self.state.events = self.events
        self.state.apply(seat, move)
        self.drawn = (self.state.rng.counter - rng.counter) & MASK
        self.snapshot = text_of(self.state.snapshot())

    def told(self, viewer: int) -> dict[str, object]:
        return {"events": overheard(self.events, viewer, self.state.players)}


def _leak(real: _Sequel, other: _Sequel, viewer: int) -> str:
    found = first_difference(real.told(viewer), other.told(viewer))
    alike = found and knowledge(real.state, viewer) == knowledge(other.state, viewer)
    return found if alike else ""


def _logs_hidden_chance(state: State, seat: int, move: int, viewer: int, bench: Bench) -> bool:
    """Whether the log reveals a secret roll, as opposed to open dice that leave no trace."""
    by_result: defaultdict[str, list[_Sequel]] = defaultdict(list)
    for _ in range(60):
        sequel = _Sequel(state, seat, move, bench.rng())
        by_result[sequel.snapshot].append(sequel)
    groups = list(by_result.values())
    if any(len({text_of(each.told(viewer)) for each in group}) > 1 for group in groups):
        return False
    common = [group[0] for group in groups if len(group) >= 4]
    return any(_leak(common[0], other, viewer) for other in common[1:])


def _leak_in_effect(state: State, seat: int, move: int, viewer: int, bench: Bench) -> str:
    """Compares tables, since the redeals of a paused game keep to whatever its log has told."""
    for pair in twins(state, seat, move, viewer, bench):
        ours, theirs = (
            (table_of(game, viewer), attributes_of(game), game.to_move(), result_of(game))
            for game, _ in pair
        )
        told, other = ({"events": overheard(events, viewer, state.players)} for _, events in pair)
        if ours == theirs and (found := first_difference(told, other)):
            return found
    return ""


def _leaks(
    state: State, seat: int, move: int, viewer: int, bench: Bench
) -> Iterator[tuple[str, str]]:
    """Makes the move in altered copies of the game, and yields (the alteration, the leak or "")."""
    real = _Sequel(state, seat, move, state.rng)

    if real.drawn <= MAX_SHARED_WORDS:
        rng = parting_after(state.rng, real.drawn, bench.rng())
        yield "other dice to come", _leak(real, _Sequel(state, seat, move, rng), viewer)

    if is_paused(state) or is_paused(real.state):
        yield "the hidden cards dealt anew", _leak_in_effect(state, seat, move, viewer, bench)
        return

    # The mover's own redeal keeps the move legal, where the viewer's may take its card away.
    known = knowledge(state, viewer)
    for whose in (viewer, viewer, seat):
        twin = state.redeal(whose, bench.rng())
        if (
            text_of(twin.snapshot()) != text_of(state.snapshot())
            and knowledge(twin, viewer) == known
            and twin.allows(seat, move)
        ):
            yield (
                "the secrets dealt anew",
                _leak(real, _Sequel(twin, seat, move, state.rng), viewer),
            )

    if viewer != seat and bench.game.has_secrets is not False:
        instead = bench.random.choice(state.legal_moves(seat))
        other = _Sequel(state, seat, instead, state.rng)
        if other.snapshot != real.snapshot:
            yield f"the move {instead} made instead", _leak(real, other, viewer)

    if real.drawn:
        other = _Sequel(state, seat, move, bench.rng())
        found = _leak(real, other, viewer) if other.snapshot != real.snapshot else ""
        if found and _logs_hidden_chance(state, seat, move, viewer, bench):
            yield "another secret roll", found


def _fault(state: State, viewer: int, worlds: str, found: str) -> Fault:
    forgets = "shuffle_hidden forgets what the log has told"
    if isinstance(state, Running):
        forgets = "it names a card that was hidden again before the move ended"
    return Fault(
        f"By redeal, {viewer_name(viewer)} cannot tell {worlds}. Yet their log differs: {found}. "
        f"Either the log tells a secret, or {forgets}."
    )


def _compare_openings(bench: Bench) -> bool:
    """Raises a Fault if two deals that a viewer cannot tell apart log different events.

    Returns False if no two deals looked alike, so that nothing was compared.
    """
    seen: dict[tuple[int, str], tuple[object, int]] = {}
    compared = False
    for play, viewer in openings(bench):
        told = {"events": overheard(play.events, viewer, play.state.players)}
        key = (viewer, knowledge(play.state, viewer))
        first, seed = seen.setdefault(key, (told, play.case.seed))
        compared |= seed != play.case.seed
        if found := first_difference(first, told):
            raise _fault(play.state, viewer, f"this deal from that of seed {seed}", found)
    return compared


def _names_unseen_card(state: State, seat: int, move: int) -> bool:
    """Whether a move tells a seat the name of a card that, to the engine, it has never seen."""
    if not isinstance(state, Running):
        return False
    game, events = after(state, seat, move)
    assert isinstance(game, Running)
    for event in confided(events, game.players):
        known = (known_cards(each, event["viewers"][0]) for each in (state, game))
        seen = {card.name for cards in known for card in cards}
        # One name may be a part of another, as "Sun 1" is of "Sun 10".
        names = sorted({card.name for card in game.kit.cards}, key=len, reverse=True)
        pattern = rf"\b(?:{'|'.join(map(re.escape, names))})\b"
        if names and not seen.issuperset(re.findall(pattern, event["text"])):
            return True
    return False


def log(bench: Bench) -> str:
    compared, unheard = _compare_openings(bench), False
    for play in bench.games(1000):
        for seat, move in bench.looks(play):
            unheard = unheard or _names_unseen_card(play.state, seat, move)
            for viewer in viewers(play.state):
                for change, found in _leaks(play.state, seat, move, viewer, bench):
                    if found:
                        worlds = f"the game after the move {seat}:{move} from one with {change}"
                        raise _fault(play.state, viewer, worlds, found)
    if unheard:
        return "A seat is told of a hidden card. For its bot to know it too, use look() or show()."
    if compared or not bench.game.has_secrets:
        return ""
    return "No two deals looked alike to any viewer, so the log before the first move is untested."
