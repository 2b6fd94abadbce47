"""Tiles, pawns and tokens on boards, and bags."""

from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.games.free_table.moves import KEEP_BOARDS, MAX_LOOSE, Verb
from tests.rules.games.free_table.sitting import ANN, BEN, Sitting, ruleset_of

CARDS = "name,deck,copies\nField,Land,8\nLake,Land,8\nPair,Bones,4\nRuby,Gems,2\nJade,Gems,2\n"
BOARDS = """name,grid,width,height,start,track
Road,square,4,3,1,snake
World,hex,,,,
Map,none,31,31,,
"""
RULES = ruleset_of(
    CARDS,
    BOARDS,
    shapes="Land: hex, Bones: domino, Gems: token",
    bags="Gems",
    tokens="Coin",
    player_pawns="Runner",
    hand_size=2,
)
LAND, BONES, GEMS, DISCARD, TABLE, ROAD, WORLD, MAP = range(8)


@pytest.fixture
def t():
    return Sitting(RULES, players=2)


def spots(t, board):
    return [(card["x"], card["y"], card.get("turn", 0)) for card in t.cards(board, BEN)]


def test_a_pawn_moves_along_a_track_and_goes_back_to_its_start(t):
    anns, bens = t.handles(ROAD)
    t.do(BEN, Verb.PLACE, anns, ROAD, x=3, y=1)
    assert t.told(ANN) == ["Ben moves Ann's Runner to space 5 of Road."]
    assert (t.handles(ROAD), spots(t, ROAD)) == ([bens, anns], [(0, 2, 0), (3, 1, 0)])
    assert t.refusal(ANN, Verb.PLACE, anns, ROAD, x=4, y=1) == "That is off Road."
    assert "cannot be hidden" in t.refusal(ANN, Verb.MOVE, anns, t.hand(ANN))
    assert t.refusal(ANN, Verb.FLIP, anns) == "That piece has no back."
    t.do(ANN, Verb.RETURN, anns)
    assert spots(t, ROAD) == [(0, 2, 0)] * 2


def test_tiles_are_laid_stacked_turned_and_taken_back(t):
    first, second = t.cards(t.hand(ANN))
    assert t.refusal(ANN, Verb.MOVE, first["handle"], WORLD) == "Choose a place on World."
    t.do(ANN, Verb.PLACE, first["handle"], WORLD, x=-63, y=-1, turn=5)
    t.do(ANN, Verb.PLACE, second["handle"], WORLD, 1, x=-63, y=-1)
    assert t.told(BEN) == ["Ann plays a tile face down to World."]
    t.do(BEN, Verb.TURN, t.handles(WORLD)[1], turn=4)
    assert spots(t, WORLD) == [(-63, -1, 5), (-63, -1, 4)]
    t.do(BEN, Verb.PLACE, t.handles(WORLD)[1], MAP, x=247, y=200)
    assert (spots(t, MAP), t.names(MAP, BEN)) == ([(247, 200, 0)], [None])
    t.do(BEN, Verb.FLIP, t.handles(MAP)[0])
    assert t.names(MAP, BEN) == [second["name"]]
    assert "off World" in t.refusal(ANN, Verb.LAY, LAND, WORLD, x=-64)
    t.do(BEN, Verb.MOVE, t.handles(WORLD)[0], TABLE)
    assert not {"x", "turn"} & t.cards(TABLE)[0].keys()


def test_both_halves_of_a_domino_stay_on_the_board(t):
    assert t.refusal(ANN, Verb.LAY, BONES, ROAD, x=3, y=0) == "That is off Road."
    t.do(ANN, Verb.LAY, BONES, ROAD, x=3, y=0, turn=1)
    domino = t.handles(ROAD)[-1]
    refused = [turn for turn in (0, 2, 3) if t.refusal(ANN, Verb.TURN, domino, turn=turn)]
    assert refused == [0, 3]


def test_a_pawn_rides_on_the_tile_that_it_is_attached_to(t):
    t.do(ANN, Verb.LAY, LAND, WORLD, x=1, y=1)
    [tile] = t.handles(WORLD)
    t.do(ANN, Verb.ATTACH, t.handles(ROAD)[0], tile)
    t.do(ANN, Verb.PLACE, tile, WORLD, x=2, y=5, turn=3)
    assert spots(t, WORLD) == [(2, 5, 3), (2, 5, 0)]
    t.do(ANN, Verb.MOVE, tile, t.hand(ANN))
    assert [(card["name"], card.get("on")) for card in t.cards(WORLD)] == [("Runner", None)]


def test_loose_tokens_come_from_the_supply_and_return_to_it(t):
    pieces = t.state.pieces()
    t.do(BEN, Verb.DROP, to=ROAD, how=1, x=1, y=0)
    assert t.told(ANN) == ["Ben puts their Coin token on space 10 of Road."]
    token = t.cards(ROAD, ANN)[-1]
    assert (token["shape"], token["seat"], t.state.pieces()) == ("token", BEN, pieces)
    assert "only on a board" in t.refusal(ANN, Verb.MOVE, token["handle"], TABLE)
    t.do(ANN, Verb.LAY, LAND, ROAD)
    t.do(ANN, Verb.GATHER, ROAD, LAND)
    assert t.names(ROAD) == ["Runner", "Runner", "Coin"]
    t.do(ANN, Verb.RETURN, token["handle"])
    assert t.told(BEN) == ["Ann returns Ben's Coin token from Road to the supply."]
    t.state.cards[MAP] = [t.state.cards[ROAD][0]._replace(number=-1, design=0)] * MAX_LOOSE
    assert "At most 500" in t.refusal(ANN, Verb.DROP, to=MAP)


def test_a_new_round_clears_the_boards_or_keeps_them(t):
    t.do(ANN, Verb.PLACE, t.handles(ROAD)[0], ROAD, x=2, y=2)
    t.do(ANN, Verb.DROP, to=ROAD, x=1, y=1)
    before = t.cards(ROAD)
    t.do(ANN, Verb.NEW_ROUND, 0, how=KEEP_BOARDS, many=2)
    assert t.cards(ROAD) == before
    t.do(ANN, Verb.NEW_ROUND, 1, many=2)
    assert spots(t, ROAD) == [(0, 2, 0)] * 2


def test_a_bag_has_no_order_and_forgets_what_goes_in(t):
    gem, _ = t.lay(ANN, GEMS, TABLE)
    t.do(ANN, Verb.MOVE, gem, GEMS)
    assert t.told(BEN)[0].endswith("from Table into Gems.")
    part = t.part(GEMS, ANN)
    assert (part["bag"], part["count"], part["cards"], "known" in part) == (True, 4, [], False)
    assert "no top" in t.refusal(ANN, Verb.SHOW_TOP, GEMS, 1, many=1)
    filled, drawn = t.state, Counter()
    for seed in range(100):
        t.state, filled.rng = filled, seeded(seed)
        t.do(BEN, Verb.LAY, GEMS, WORLD)
        drawn.update(t.names(WORLD))
    assert 30 < drawn["Ruby"] < 70
