"""Counts the lines that extreme variants run. Compiled code has none, so run it interpreted:

PLAYBENCH_PURE=1 python -m tests.rules.games.work
"""

import json
import sys

from rules.engine.rng import seeded
from rules.games.theme_parque.moves import BUILD, PASS
from rules.games.vines.geometry import turned
from rules.loading import registry
from rules.viewing import position_for
from tests.rules.games import extremes

NAMES = list("AB")


def lines(work):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(None)
    return count


def feed_the_beast():
    state = extremes.ways_to_pay(recipes=1).prepare(2).start(seeded(1), None)
    state.second_menu, feeding, found = -1, state.question, []
    work = lines(lambda: found.extend(feeding.choices(state, state.asked)))
    return {"lines a payment": work / len(found)}


def finger_food():
    few, many = (extremes.clashing_types(count).prepare(2) for count in (1, 60))
    work = [lines(lambda each=each: each.start(seeded(1), None)) for each in (few, many)]
    return {"a board with 60 clashes a type, against one with 1": work[1] / work[0]}


def _park(*kinds):
    state, rng = extremes.full_park(*kinds).prepare(2).start(seeded(1), None), seeded(2)
    while len(state.park.laid) < 60 or state.step != BUILD:
        waits = state.step != BUILD and state.allows(state.seat, PASS)
        state.apply(state.seat, PASS if waits else state.random_move(state.seat, rng))
    return state


def theme_parque():
    state = _park(("Dozer", "Lamp"), ("Dozer", "Stall"))
    seat, move = state.seat, state.legal_moves(state.seat)[0]
    legal = lines(lambda: state.legal_moves(seat))
    stalls = _park(("regular path", "north", "south", "Stall"))
    return {
        "a position, against its legal moves": lines(lambda: position_for(state, seat, NAMES))
        / legal,
        "checking a move, against listing all": lines(lambda: state.allows(seat, move)) / legal,
        "lines a pair of stalls": lines(lambda: stalls.view(0)) / len(stalls.park.scorables) ** 2,
    }


def vines():
    made = []
    preparing = lines(lambda: made.append(extremes.thicket(shapes=2, deals=2).prepare(1)))
    garden = made[0].start(seeded(1), None).garden
    shape, end = garden.plot.shapes[0], garden.ends[0]
    # A ring that only the tip of the longest stem reaches.
    for tip in [turned(shape.stems[1].tip, heading) for heading in range(-96, 97, 2)]:
        garden.add_bead(end.x + tip.x, end.y + tip.y, {})
    one_turn = lines(lambda: garden.contact(end, shape, 0))
    blocked = end.crowded()
    all_turns = lines(lambda: made.append(garden.legal_turns(blocked, shape)))
    assert made[-1] == []
    return {
        "lines to prepare a bead": preparing / (2 * len(shape.beads)),
        "181 blocked turns, against one": all_turns / one_turn,
    }


def shape_duel():
    few, many = extremes.tall_stacks(100), extremes.tall_stacks(200)
    ratio = lines(lambda: many.prepare(2)) / lines(lambda: few.prepare(2))
    return {"twice the rows of one name": ratio}


if __name__ == "__main__":
    # A game is imported when it is first asked for, and those lines are not its work.
    list(registry.games().values())
    games = (feed_the_beast, finger_food, theme_parque, vines, shape_duel)
    print(json.dumps({name: value for game in games for name, value in game().items()}, indent=1))
