"""Plays a game of a draft again from its seed and moves, as far as the draft still allows."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from rules.drafts.draft import Draft
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import NOBODY, Setup, State
from rules.engine.words import counted
from rules.workshop.faults import RulesFault
from rules.workshop.machine.memory import Fault
from rules.workshop.machine.state import WrittenState

MAX_MOVES = 50_000
# The log tells of this many moves, the last ones.
LOGGED_MOVES = 200
_KEPT_GAMES = 8

# A seat and its move.
Step = tuple[int, int]
Events = list[dict[str, Any]]


@dataclass(frozen=True)
class Deal:
    """Game number `game` of the run with this seed, as `simulate` would deal it."""

    draft: Draft
    players: int
    seed: int
    game: int = 0

    def start(self, events: Events | None) -> State:
        return _setup(self.draft, self.players).start(seeded(self.seed, self.game), events)


@lru_cache(_KEPT_GAMES)
def _setup(draft: Draft, players: int) -> Setup:
    return draft.ruleset().prepare(players)


@dataclass(frozen=True)
class Played:
    """A game after some moves. Its state is never changed."""

    state: State
    steps: tuple[Step, ...]
    # The events of the last moves, each list with its move's number. The deal's is 0.
    log: tuple[tuple[int, Events], ...]
    # The turns that had been played before the last move.
    turns_before: int = 0

    def allows(self, step: Step) -> bool:
        return step[0] in self.state.to_move() and self.state.allows(*step)

    def after(self, step: Step) -> "Played":
        """Makes a legal move, or raises RulesFault."""
        state, events = self.state.clone(), Events()
        state.events = events
        state.apply(*step)
        log = (*self.log[1 - LOGGED_MOVES :], (len(self.steps) + 1, events))
        return Played(state, (*self.steps, step), log, self.state.turns)


# The last position of each deal, so that a further move costs only itself.
_latest: dict[Deal, Played] = {}


def _dealt(deal: Deal) -> Played:
    events = Events()
    return Played(deal.start(events), (), ((0, events),))


def _sound_moves(deal: Deal, steps: Sequence[Step]) -> int:
    """Counts the first moves that are legal and raise no fault."""
    state = deal.start(None)
    for made, (seat, move) in enumerate(steps):
        if seat not in state.to_move() or not state.allows(seat, move):
            return made
        try:
            state.apply(seat, move)
        except RulesFault:
            return made
    return len(steps)


def _near(deal: Deal, steps: tuple[Step, ...]) -> Played:
    """Returns a position from which only moves that the log will tell of are left to play."""
    known = _latest.get(deal)
    made = len(known.steps) if known else 0
    if known and known.steps == steps[:made] and len(steps) - made <= LOGGED_MOVES:
        return known
    silent = _sound_moves(deal, steps) - LOGGED_MOVES if len(steps) > LOGGED_MOVES else 0
    if silent <= 0:
        return _dealt(deal)
    state = deal.start(None)
    for step in steps[:silent]:
        state.apply(*step)
    return Played(state, steps[:silent], ())


def replayed(deal: Deal, steps: tuple[Step, ...]) -> tuple[Played | None, RulesFault | None]:
    """Plays up to the first move that is illegal or faults. A faulty deal gives no position."""
    played = fault = None
    try:
        played = _near(deal, steps)
        for step in steps[len(played.steps) :]:
            if not played.allows(step):
                break
            played = played.after(step)
    except RulesFault as raised:
        fault = raised
    if played:
        _latest.pop(deal, None)
        _latest[deal] = played
        if len(_latest) > _KEPT_GAMES:
            del _latest[next(iter(_latest))]
    return played, fault


def random_steps(deal: Deal) -> tuple[Step, ...]:
    """Returns the moves that random bots make in this game, up to and with one that faults."""
    steps: list[Step] = []
    rng = seeded(deal.seed, deal.game, BOT_STREAM)
    try:
        state = deal.start(None)
        while state.seat != NOBODY and len(steps) < MAX_MOVES:
            turns = state.turns
            steps.append((state.seat, state.random_move(state.seat, rng)))
            state.apply(*steps[-1])
            ask_standings(state, turns)
    except RulesFault:
        pass
    return tuple(steps)


def ask_standings(state: State, turns_before: int) -> None:
    """Runs `estimate` or `score` whenever a simulation would, to bring out the same faults."""
    if state.turns != turns_before and len(state.teams() or range(state.players)) > 1:
        for seat in range(state.players):
            state.estimate(seat)


def jam_in(state: State) -> RulesFault | None:
    """Describes where a game stood when it was cut off, in the form of a fault."""
    if not (isinstance(state, WrittenState) and state.cut_off):
        return None
    turns = counted(state.turns, "turn")
    message = f"After {turns}, the game was still asking here. Can it reach `finish`?"
    jam = state.teller.explain(state, Fault(message))
    assert isinstance(jam, RulesFault)
    return jam


def fault_data(fault: RulesFault) -> dict[str, Any]:
    return {
        "problem": asdict(fault.problem),
        "calls": [asdict(call) for call in fault.calls],
        "values": list(fault.values.items()),
    }
