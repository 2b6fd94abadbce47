"""Plays any game through the socket."""

import random

from tests.players import play

# The verb of Free Table's move that ends the game, in the lowest four bits of a move's id.
DECLARE = 12


def settled(players):
    """Waits until no bot is to move and every player has the newest state, and returns it."""

    def no_bot_to_move(state):
        return not any(state["seats"][seat]["bot"] for seat in state["to_move"])

    players[0].reach(max(1, *(player.state["seq"] for player in players)))
    players[0].until(no_bot_to_move)
    return play(*players, moves=0)


def play_on(game, players, moves=None):
    """Makes so many random moves, or plays to the end. Returns the last state."""
    chance, made = random.Random(1), 0
    while not (state := settled(players))["result"] and made != moves:
        mover = next(player for player in players if player.state["moves"])
        legal = [move["id"] for move in mover.state["moves"]]
        if game == "free-table":
            ending = moves is None and made >= 5
            legal = [move for move in legal if (move & 15 == DECLARE) == ending]
        answer = mover.move(chance.choice(legal))
        assert answer["type"] == "ack", answer
        mover.reach(answer["seq"])
        made += 1
    return state
