"""The check that who is asked to move gives no hidden card away.

Rules may act openly on a hidden card, as when a right guess earns another turn. So it is a fault
only if the asking is all that tells: nothing else differs, or the asked seat can decline and leave
the game as if it had not been asked.
"""

from collections import Counter
from collections.abc import Hashable, Iterator

from rules.checks.bench import NAMES, Bench, Play, is_paused, text_of
from rules.checks.twins import World, after, attributes_of, table_of, twins
from rules.checks.watchdog import Fault
from rules.engine.rng import seeded
from rules.engine.state import NOBODY, State
from rules.engine.words import listed
from rules.tabletop.course.adapter import Running
from rules.viewing import events_for

BUDGET = 4000
# How often each way of passing play on is examined, and the share of the later times.
EACH_COURSE, LATER = 6, 0.02
# The answers that are tried, to find one that declines: so many in a row, and in all.
DEPTH, ANSWERS = 3, 40


def _course(state: State) -> tuple[list[int], int, bool]:
    return state.to_move(), state.turns, is_paused(state)


def _actions(state: State) -> set[str]:
    moves = state.listed_moves(state.seat)
    return {state.move_details(state.seat, move).get("action", "") for move in moves}


def _standing(state: State, viewer: int) -> Hashable:
    estimates = [state.estimate(seat) for seat in range(state.players)]
    return table_of(state, viewer), text_of([estimates, state.to_move(), is_paused(state)])


def _reveals_anyway(state: State, viewer: int) -> bool:
    """Whether the asked seat's only move shows a card, as the holder's of a forced lead does."""
    moves = state.legal_moves(state.seat)
    if len(moves) > 1 or len(state.to_move()) > 1:
        return False
    before, later = (
        table_of(each, viewer) for each in (state, after(state, state.seat, *moves)[0])
    )
    pieces = map(text_of, state.move_details(state.seat, *moves).get("taps", ()))
    return any(piece in later and piece not in before for piece in pieces)


def _answered(state: State, most: int, bench: Bench) -> Iterator[State]:
    """Yields the game after up to `most` answers of those who are asked, the fewest first."""
    asked, queue, left = set(state.to_move()), [(state, 0)], ANSWERS
    for game, depth in queue:
        moves = game.legal_moves(game.seat)
        # A move that declines usually comes first or last.
        ends = dict.fromkeys([*moves[-2:], *moves[:2], *bench.random.sample(moves, len(moves))])
        for move in list(ends)[: min(left, ANSWERS // DEPTH)]:
            left -= 1
            yield (later := after(game, game.seat, move).state)
            if later.seat in asked and later.turns == state.turns and depth + 1 < most:
                queue.append((later, depth + 1))


def _can_decline(
    before: State, seat: int, asked: State, other: State, viewer: int, bench: Bench
) -> bool:
    # An extra or a skipped turn may be the open result of a move, noted in the game's attributes.
    interrupted = asked.turns == before.turns and (is_paused(asked) or asked.to_move() != [seat])
    wanted, attributes = _standing(other, viewer), attributes_of(other)
    return any(
        _standing(later, viewer) == wanted and (interrupted or attributes_of(later) == attributes)
        for later in _answered(asked, DEPTH if interrupted else 1, bench)
        if later.seat != NOBODY
    )


def _gives_away(
    before: State, seat: int, pair: tuple[World, World], viewer: int, bench: Bench
) -> bool:
    real, twin = (world.state for world in pair)
    if NOBODY in (real.seat, twin.seat):
        return False
    if _course(real) == _course(twin):
        # The next seat may be asked in both: to react in one, and for its own turn in the other.
        same = real.seat == seat or _standing(real, viewer) == _standing(twin, viewer)
        if same or _actions(real) == _actions(twin):
            return False
    logs = [events_for(world.events, viewer, NAMES) for world in pair]
    if logs[0] == logs[1] and table_of(real, viewer) == table_of(twin, viewer):
        return not any(_reveals_anyway(state, viewer) for state in (real, twin))
    told = [[event for event in world.events if event["viewers"] == [viewer]] for world in pair]
    return told[0] == told[1] and (
        _can_decline(before, seat, real, twin, viewer, bench)
        or _can_decline(before, seat, twin, real, viewer, bench)
    )


def _in_words(before: State, state: State) -> str:
    seats = state.to_move()
    who = f"seats {listed([*map(str, seats)], 'and')} are" if seats[1:] else f"seat {seats[0]} is"
    what = "given a choice" if is_paused(state) else "asked to move"
    return f"{who} {what} {'within the turn' if state.turns == before.turns else 'in a new turn'}"


def _examine(before: State, seat: int, move: int, bench: Bench) -> None:
    viewers = bench.random.sample(range(before.players), min(2, before.players))
    for viewer in dict.fromkeys([max(seat, 0), *viewers]):
        for pair in twins(before, seat, move, viewer, bench):
            if _gives_away(before, seat, pair, viewer, bench):
                real, twin = (_in_words(before, world.state) for world in pair)
                twin = "it is asked something else" if twin == real else twin
                raise Fault(
                    f"After the {'set-up' if seat == NOBODY else 'last move'}, {real}. With other "
                    f"cards in the places that seat {viewer} cannot see, {twin}. So who is asked "
                    f"tells seat {viewer} of a hidden card."
                )


def _steps(play: Play) -> Iterator[tuple[State, int, int]]:
    """Yields each seat and move once it is made, with a copy of the game from before it."""
    last = None
    if isinstance(play.state, Running):
        blank = Running(play.state.kit, seeded(play.case.seed, play.case.index), None)
        yield blank, NOBODY, 0
    for seat, move in play.moves():
        if last:
            yield last
        last = play.state.clone(), seat, move
    if last:
        yield last


def asking(bench: Bench) -> str:
    if bench.game.has_secrets is False:
        return "Does not apply: the game has no secrets."
    met: Counter[Hashable] = Counter()
    for play in bench.games(BUDGET):
        state = play.state
        if state.players == 1:
            play.finish()
            continue
        for before, seat, move in _steps(play):
            action = seat != NOBODY and before.move_details(seat, move).get("action")
            others = tuple(sorted((each - seat) % state.players for each in state.to_move()))
            course = action, others, state.turns - before.turns, is_paused(state)
            met[course] += 1
            if met[course] <= EACH_COURSE * max(1, bench.effort) or bench.random.random() < LATER:
                _examine(before, seat, move, bench)
    return "" if met else "Does not apply: there is only one player."
