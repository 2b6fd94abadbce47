"""Boards, and the mistakes that an author can make with any part, on a table with no rules."""

import pytest

import playbench
from cards.paint.painting import paint
from rules.loading.registry import game_named
from rules.rulesets import preset
from rules.tabletop.parts.taps import gestures
from tests.rules.own_games.folders import rewrite


def test_a_growing_board_takes_dominoes_and_stacks(table):
    board, (low, high) = table.rules.board("Field"), table.rules.cards("bones")
    assert board.spots() == [board.spot(0, 0)]
    board.place(low, board.spot(0, 0).turned(3))
    board.place(high, (-1, -1))
    assert (board[0, -1], board[0, 0], len(board.spots())) == ((low, high), (low,), 10)
    board.turn(high, 1)
    assert (board[0, -1], board[-1, 0], board.take((0, -1))) == ((low,), (high,), low)
    [card] = table.part(board)["cards"]
    assert card.items() >= {"shape": "domino", "x": -1, "y": -1, "turn": 1}.items()
    assert gestures((low, board.spot(-2, 3).turned(1))) == {
        "taps": ["card-8", "spot-0--2-3"],
        "lay": {"piece": "card-8", "spot": "spot-0--2-3", "x": -2, "y": 3, "turn": 1},
    }


def test_a_pawn_walks_on_hexes_with_what_is_attached(table):
    rules = table.rules
    board = rules.board("Isle", 3, 3, grid="hex")
    pawn, flag = rules.pawn(owner=1), rules.token("Flag", color="red")
    board.place(pawn, (1, 1))
    board.place(flag, (0, 0))
    board.attach(flag, pawn)
    around = [spot[1:] for spot in board.neighbours(board.where(flag))]
    assert around == [(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)]
    board.place(pawn, board.step((1, 1), 1))
    assert (board[2, 2], board[1, 1], board.step((2, 2), 0)) == ((pawn, flag), (), None)
    first, second = table.part(board)["cards"]
    assert (first["shape"], first["seat"], second["color"]) == ("pawn", 1, "#c2342c")


def test_the_order_of_laying_face_down_tiles_tells_nothing(table):
    board = table.rules.board("Map", 8, 1)
    for card, x in zip(table.cards, (3, 1, 7, 0, 2, 6, 5, 4), strict=True):
        board.place(card, (x, 0), face_up=False)
    table.done()
    assert table.part(board)["cards"] == [
        {"back": "back", "x": x, "y": 0, "down": True} for x in range(8)
    ]
    board.look(1, (3, 0))
    board.place(table.cards[0], (0, 0))
    table.done()
    assert (table.known(board, 0), table.known(board, 1)) == ("", "A")


def test_a_board_shows_a_picture_from_the_games_folder(table):
    board, game = (
        table.rules.board("Map", 24, 16, grid="none", picture="map.png"),
        game_named("bare"),
    )
    [face] = [face for face in game.faces(preset(game)) if face.key == table.part(board)["face"]]
    painted = paint(face)
    assert (painted.warnings, painted.image.getpixel((20, 20))[:3]) == ([], (0, 255, 0))


def test_a_tile_needs_an_entry_for_each_side(bare):
    rewrite(bare / "bones.csv", "5 6", "5 6 7")
    with pytest.raises(playbench.Refused, match='"High" lists 3, but a domino has 2'):
        playbench.Match("bare")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("s.cards(owner=0)", 'add own_decks=["cards"]'),
        ("s.board('B', 2, 2).place(a, (2, 0))", "B has no cell (2, 0)"),
        ("s.board('B', 1, 1).place(s.cards('bones')[0], (0, 0))", "B has no cell (1, 0)"),
        ("s.board('B', 2)", "needs a width and a height"),
        ("s.board('B').place(a, s.board('C').spot(0, 0))", "a spot of another part"),
        ("s.board('B', 3, 2, picture='mop.png')", 'Did you mean "map.png"'),
        ("s.pile('P').add(s.pawn())", "cannot be hidden in P"),
        ("s.pawn(color='puce')", "neither like #3366cc"),
        ("s.bag(cards=[a]).top", "it has no top"),
        ("s.row('R').add_tokens(a, 'X')", "A is not in R"),
        ("s.pile('P', cards=[a]).attach(a, a)", "attached to itself"),
        ("s.pile('P', cards=[a]).show(a, to=7)", "There is no seat 7"),
        ("s.layout(s.pile('P'))", "a list of parts"),
    ],
)
def test_a_mistake_with_a_part_is_named(table, call, words):
    with pytest.raises((TypeError, ValueError, IndexError)) as error:
        eval(call, {"s": table.rules, "a": table.cards[0]})
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"domino"', '"dominoe"', 'Did you mean "domino"'),
        ('["own"]', '"own"', 'must be a list, such as ["own"]'),
        ('["hunch"]', '["text"]', "no column of your own"),
        ('"map.png"', '"world.png"', 'no PNG, JPEG, WebP or GIF file "world.png"'),
        ("(3, 2)", "(3, 200)", "each 1 to 64"),
    ],
)
def test_a_mistake_in_the_games_keywords_is_named(bare, old, new, words):
    rewrite(bare / "game.py", old, new)
    with pytest.raises(playbench.Refused) as error:
        game_named("bare")
    assert words in str(error.value)
