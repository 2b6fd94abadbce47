"""The size of a state message in a full park, over a real socket."""

import json
import random
import re

import pytest

from rules.games.theme_parque import moves
from rules.games.theme_parque.grid import cell_at
from tests.rules.games.theme_parque.test_model import unpacked

LIMIT = 32_000


def size(state):
    return len(json.dumps(state, separators=(",", ":")))


def pick(state, chance):
    """Builds anywhere, and keeps a pawn if it can, so that the deck ends the game."""
    free = [move for move in state["moves"] if not re.search("Haunted|Fountain", move["label"])]
    move = chance.choice(free or state["moves"])
    if "fits" in move:
        cell, turn = chance.choice(list(unpacked(move)))
        return moves.move_of(moves.BUILD, cell_at(*cell), move["domino"], turn)
    view = state["view"]
    saving = view["step"] == "claim" and (
        view["deck_size"] > 20 or view["supply"][state["seat"]] == 1
    )
    return state["moves"][-1]["id"] if saving else move["id"]


def sizes(site, players):
    """After each move, and on connecting near the deck's end. None if pawns ended the game."""
    code = site.open_table("theme-parque:all-expansions", ["human"] * players)
    token = site.post(f"/tables/{code}/join", name="W" * 30, all_seats=True)["token"]
    player, chance = site.connect(code, token), random.Random(players)
    after_a_move, on_connecting = [], []
    while not player.state["result"]:
        state = player.state
        after_a_move.append(size(state))
        if state["view"]["deck_size"] <= 3:
            newcomer = site.connect(code, token).state
            assert (newcomer["since"], newcomer["moves"]) == (0, state["moves"])
            on_connecting.append(size(newcomer))
        player.reach(player.move(pick(state, chance))["seq"])
    return None if player.state["view"]["deck_size"] else (max(after_a_move), max(on_connecting))


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 6])
def test_a_full_park_fits_in_32_kb_with_the_whole_log(site, players):
    after_a_move, on_connecting = next(filter(None, (sizes(site, players) for _ in range(5))))
    print(f"{after_a_move:,} bytes after a move, {on_connecting:,} on connecting")
    assert after_a_move < on_connecting < LIMIT
