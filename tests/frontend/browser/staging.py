"""Shows many positions on one table's page.

The page, the board and the rules are the real ones. Only the socket is the test's own, since a
real table would need hundreds of moves to reach each step of a turn.
"""

import json
from dataclasses import dataclass
from itertools import product

from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import SPECTATOR, State
from rules.viewing import events_for, position_for, refusal_for, result_of
from tests.frontend.browser.pages import settle

NAMES = ["Ann", "Ben", "Cyd", "Dov", "Eve", "Flo"]
MOST_MOVES = 400
OVER = "Over"
NO_MOVES = "You have no moves."


@dataclass
class Position:
    state: State
    events: list


def steps_of(rulesets, players, games):
    """Maps each step that random games reach, the end included, to its first position."""
    found = {}
    for setup, seed in product([each.prepare(players) for each in rulesets], range(games)):
        events, rng = [], seeded(seed, 0, BOT_STREAM)
        state = setup.start(seeded(seed), events)
        for _ in range(MOST_MOVES):
            step = state.decision(state.seat) if state.to_move() else OVER
            if step not in found:
                found[step] = Position(state.clone(), events.copy())
            if step == OVER:
                break
            state.apply(state.seat, state.random_move(state.seat, rng))
    return found


class Stage:
    def __init__(self, site, page, game):
        self.page, self.seq, self.sent = page, 0, []
        self._socket = self._position = self._shown = None
        page.route_web_socket("**/ws/tables/**", self._connect)
        seats = ["human"] * (1 if game == "vines" else 2)
        page.goto(f"/t/{site.open_table(game, seats)}/")
        while not self._socket:
            page.wait_for_timeout(10)

    def show(self, position, seat, status="playing"):
        """Sends the page a position as the server would. A seat of None is a spectator."""
        state, viewer = position.state, SPECTATOR if seat is None else seat
        names = NAMES[: state.players]
        self.seq += 1
        shown = position_for(state, viewer, names)
        paused = status == "paused"
        if status != "playing":
            shown |= {"to_move": shown["to_move"] if paused else [], "moves": []}
        stopped = status in ("broken", "frozen")
        self._position = position
        self._shown = shown | {
            "type": "state",
            "seq": self.seq,
            "since": 0,
            "status": "playing" if paused else status,
            "seats": [{"name": name, "bot": None} for name in names],
            "seat": seat,
            "held": [] if seat is None else [seat],
            "events": [each | {"seq": 1} for each in events_for(position.events, viewer, names)],
            "view": None if stopped else shown["view"],
            "result": result_of(state),
            "problem": "This table cannot go on." if stopped else None,
            "paused": paused,
            **dict.fromkeys(["sees_all", "open_hands"], False),
            **dict.fromkeys(["seconds_left", "undo", "voice_url", "rematch"]),
        }
        self.sent.clear()
        self._socket.send(json.dumps(self._shown))
        settle(self.page, self.seq)
        return self._shown

    def _connect(self, socket):
        self._socket = socket
        socket.on_message(self._answer)
        if self._shown:
            socket.send(json.dumps(self._shown))

    def _answer(self, text):
        """A legal move is noted and not made, so the position stays for the next tap."""
        command, shown = json.loads(text), self._shown
        reason = NO_MOVES
        if shown["moves"]:
            reason = refusal_for(self._position.state, shown["seat"], command["move"], NAMES)
        if command["type"] == "move":
            self.sent.append(command["move"])
            reason = reason or "Noted."
        self._socket.send(json.dumps({"type": "probe", "key": command["key"], "message": reason}))
