"""The try-out table. It keeps nothing: the browser sends the draft, the seed and every move."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.bots import Bot
from rules.bots.table import learns
from rules.drafts.draft import Draft
from rules.drafts.replaying import (
    MAX_MOVES,
    Deal,
    Played,
    Step,
    ask_standings,
    fault_data,
    jam_in,
    random_steps,
    replayed,
)
from rules.engine.state import REFEREE, State
from rules.problems import Refused
from rules.timed_bots import THINKING_SECONDS, Trained, caught_up, timed_move, untrained
from rules.viewing import MAX_MOVE, events_for, moves_for, named, result_of, view_for
from rules.workshop.faults import RulesFault
from rules.workshop.machine.limits import MAX_PLAYERS

# A fault in `score` may spoil the view of the position before it, too.
_STEPS_BACK = 3

Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
Move = Annotated[int, Field(ge=-MAX_MOVE, le=MAX_MOVE)]


class Wanted(BaseModel):
    """Which game the browser wants, and how it looks at it."""

    model_config = ConfigDict(extra="forbid")

    # The nearest number that the rules allow is taken; with None, their usual one.
    players: int | None = None
    seed: int = Field(1, ge=0, le=2**53)
    game: int = Field(0, ge=0, lt=2**31)
    # In place of the draft's own, as in a game that a check has played.
    settings: dict[str, str] = {}
    # None stands for the moves of random bots, as in the quick games.
    moves: Annotated[tuple[tuple[Seat, Move], ...], Field(max_length=MAX_MOVES)] | None = ()
    # The designer's seat; with None, whichever is to move.
    seat: Seat | None = None
    sees_all: bool = False
    # With a name, that bot makes one move for another seat, if any is to move.
    bot: str = ""


def wanted_in(text: str) -> Wanted:
    try:
        return Wanted.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = first["loc"][0] if first["loc"] else "request"
        raise Refused(f"The table's {field} cannot be used: {first['msg']}.") from None


def _play(state: State, step: Step, bot: Bot) -> None:
    bot.note(state, *step)
    state.apply(*step)


def _bot(name: str, trained: Trained | None, deal: Deal, steps: tuple[Step, ...]) -> Bot:
    if trained is None or not learns(name):
        return untrained(name)
    start = partial(deal.start, None)
    return caught_up(name, trained, deal.draft.ruleset(), deal, start, steps, _play)


def _bot_step(
    deal: Deal, played: Played, wanted: Wanted, trained: Trained | None
) -> tuple[Step, ...]:
    for seat in played.state.to_move():
        if seat != wanted.seat:
            legal = played.state.legal_moves(seat)
            if len(legal) == 1:
                return ((seat, legal[0]),)
            bot = _bot(wanted.bot, trained, deal, played.steps)
            return ((seat, timed_move(played.state, seat, bot, THINKING_SECONDS)),)
    return ()


def _names(players: int) -> list[str]:
    return [f"Seat {seat + 1}" for seat in range(players)]


def _position(played: Played, seat: int, sees_all: bool) -> dict[str, Any]:
    """Returns what a live table would send this seat. It raises the faults of `score`."""
    state, names = played.state, _names(played.state.players)
    view = view_for(state, seat)
    if sees_all:
        # The prompt and the answers to wrong taps stay the seat's own.
        view = view | {"tabletop": view_for(state, REFEREE)["tabletop"]}
    return {
        "seq": len(played.steps),
        "seat": seat,
        "to_move": state.to_move(),
        "view": view,
        "moves": moves_for(state, seat, names),
        "result": result_of(state),
        "log": [
            event | {"seq": number}
            for number, events in played.log
            for event in events_for(events, REFEREE if sees_all else seat, names)
        ],
    }


def _shown(deal: Deal, played: Played | None, wanted: Wanted) -> dict[str, Any] | None:
    for _ in range(_STEPS_BACK):
        if played is None:
            break
        last = played.steps[-1][0] if played.steps else 0
        seat = next(iter(played.state.to_move()), last) if wanted.seat is None else wanted.seat
        with suppress(RulesFault):
            return _position(played, seat, wanted.sees_all)
        played = replayed(deal, played.steps[:-1])[0] if played.steps else None
    return None


def table(draft: Draft, request: str, trained: Trained | None = None) -> dict[str, Any]:
    """Replays a game as far as it goes. `request` is a `Wanted`, as JSON.

    The answer's `moves` are those that stand, and then any that raised the `fault`. Its `position`
    is the last one that can be shown, and None if the deal itself fails. A game that was cut off
    has a `jam`, which says where it stood.
    """
    wanted = wanted_in(request)
    draft = draft.with_settings(wanted.settings)
    ruleset = draft.ruleset()
    counts, asked = ruleset.player_counts(), wanted.players or ruleset.usual_players()
    deal = Deal(draft, min(counts, key=lambda count: abs(count - asked)), wanted.seed, wanted.game)
    if wanted.seat is not None and wanted.seat >= deal.players:
        wanted.seat = 0
    steps = random_steps(deal) if wanted.moves is None else wanted.moves
    played, fault = replayed(deal, steps)
    if played and wanted.bot and played.steps == steps and len(steps) < MAX_MOVES:
        steps += _bot_step(deal, played, wanted, trained)
        played, fault = replayed(deal, steps)

    made, culprit = len(played.steps) if played else 0, None
    if played and fault:
        seat, move = steps[made]
        label = named(played.state.label(seat, move), _names(deal.players))
        made, culprit = made + 1, {"seat": seat, "label": label}
    elif played:
        try:
            ask_standings(played.state, played.turns_before)
            played.state.outcome()
        except RulesFault as raised:
            fault = raised
    jam = jam_in(played.state) if played and not fault else None
    return {
        "counts": counts,
        "players": deal.players,
        # After a faulty deal they are kept, to be played once it is mended.
        "moves": steps[:made] if played else steps,
        "position": _shown(deal, played, wanted),
        "fault": fault and fault_data(fault) | {"move": culprit},
        "jam": jam and fault_data(jam),
    }
