"""Own decks, shapes, bags, pawns, boards and the layout, from the settings to the table's parts."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.free_table import names
from rules.games.free_table.boards import BoardError, BoardRow, board_of, fitted
from rules.games.free_table.box import box_of
from rules.games.free_table.equipment import Equipment
from rules.games.free_table.game import GAME
from rules.games.free_table.settings import BOARDS, CARDS
from rules.problems import Refused
from rules.rulesets import from_data, preset
from rules.tabletop.geometry import Plan
from rules.versions.merging import merged

DECKS = 'name,deck,copies,edges\nImp,Red,3,\nEel,Blue,2,\nWood,Land,4,\nKey,"Odds, ends",1,\n'
ART = f"map.png#{'ab' * 16}"


def variant(cards=DECKS, boards="", **changes):
    sheets = {"cards": CARDS.read(cards.encode()).rows, "boards": BOARDS.read(boards.encode()).rows}
    return preset(GAME).changed(changes, sheets)


def table(ruleset, players=2):
    return Equipment(box_of(ruleset), players)


def homes(equipment):
    """Counts the pieces by name, and by the name and owner of the zone that they start in."""
    zones, designs = equipment.zones, equipment.designs
    return Counter(
        (designs[piece.design].row.name, zones[piece.home].name, zones[piece.home].owner)
        for piece in equipment.pieces
    )


def test_decks_are_shared_copied_for_all_or_given_to_one_seat():
    equipment = table(variant(own_decks="land", seat_decks="Blue, RED, Odds ends"))
    assert homes(equipment) == {
        ("Eel", "Blue", 0): 2,
        ("Imp", "Red", 1): 3,
        ("Wood", "Land", 0): 4,
        ("Wood", "Land", 1): 4,
    }
    dealt = [equipment.zones[pile] for pile in equipment.deals_from]
    assert [(zone.name, zone.owner) for zone in dealt] == [("Blue", 0), ("Red", 1)]


def test_pawns_start_on_their_own_board_the_shared_one_or_in_a_supply():
    pawns = {"pawns": "King", "player_pawns": "2 Scouts"}
    assert homes(table(variant(**pawns), 1)).items() >= {
        *((("King", "Pawns", None), 1), (("Scouts", "Pawns", 0), 2))
    }
    boards = "name,grid,width,height,per_player,start\nSea,hex,4,3,no,B3\nMat,none,3,2,yes,c1\n"
    equipment = table(variant(boards=boards, **pawns))
    assert [(equipment.zones[p.home].name, p.seat, p.at) for p in equipment.pieces[10:]] == [
        *(("Sea", None, (1, 2)), *[("Mat", 0, (20, 4))] * 2, *[("Mat", 1, (20, 4))] * 2)
    ]
    assert equipment.zones[equipment.pieces[-1].home].plan == Plan("none", 24, 16)


def test_the_view_of_a_piece_has_its_shape_and_the_figures_of_its_face():
    cards = "name,deck,icon,cost,power\nImp,Red,👿,1,2\nOak,Land,,,3\nAsh,Land,,4,\n"
    imp, oak, _ = table(variant(cards, shapes="Land: Hexes", bags="Land, Pouch")).designs
    assert imp.front["figures"] == [
        {"label": "Cost", "value": "1"},
        {"label": "Power", "value": "2"},
    ]
    assert (imp.front["icon"], imp.front["color"], imp.back) == ("👿", "#2563b8", {"back": "back"})
    assert oak.front["figures"] == [{"label": "Power", "value": "3", "corner": 1}]
    assert oak.back == {"back": "back of Land", "shape": "hex"}


def test_a_layout_places_the_parts_that_are_there_and_remarks_on_the_rest():
    layout = {"layout": "d6, land\n\nDiscrad, Odds ends", "player_layout": "Area, Blue"}
    ruleset = variant(seat_decks="Red, Blue", **layout)
    equipment = table(ruleset)
    placed = {(zone.name, zone.line, zone.place) for zone in equipment.zones if zone.line}
    assert placed == {
        *(("Land", 1, 2), ("Odds, ends", 2, 2), ("Area", 1, 1), ("Red", 1, 2), ("Blue", 1, 2))
    }
    assert equipment.position("d6", None) == {"line": 1, "place": 1}
    [remark] = GAME.remarks(ruleset)
    assert 'names "Discrad"' in remark
    assert remark.endswith('Did you mean "Discard"?')
    assert [name for name in GAME.presets if GAME.remarks(preset(GAME, name))] == []


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"own_decks": "Lnad"}, 'own_decks: No card is in a deck "Lnad". Did you mean "Land"?'),
        ({"seat_decks": "Zzz"}, "The decks are: Red, Blue, Land, Odds ends."),
        ({"cards": "name\nImp\n", "seat_decks": "Red"}, "empty this and use own_decks."),
        ({"seat_decks": "Red, red"}, 'names "Red" twice.'),
        ({"seat_decks": "Red", "own_decks": "Red"}, '"Red" is also in own_decks'),
        ({"seat_decks": "Red, Blue", "player_count": "2–3"}, "2 decks, too few for 3 players"),
        ({"bags": "Lands"}, 'Did you mean "Land"? For an empty bag'),
        ({"shapes": "Land: sqare"}, 'which is no shape. Did you mean "square"?'),
        ({"shapes": "Land square"}, "Write a deck and its shape"),
        ({"player_pawns": "Worker 5"}, "Write Worker x5 for that many, or Worker #5"),
        ({"pawns": "Rat x31"}, "must have 1 to 30 of each pawn."),
        ({"player_count": "4-2"}, "is no number of players from 1 to 8"),
        ({"sides": "edge"}, 'No card fills a column "edge"'),
        ({"cards": "name,e\nA,x|y|z\n", "sides": "e"}, "as in Deck: square."),
        (
            {"cards": "name,e\nA,x|y|z\n", "sides": "e", "shapes": "Deck: hex"},
            '"A" lists 3, but a hex has 6.',
        ),
        ({"boards": "name,grid,width\nA,hex,3\n"}, 'column height: "A": Give both'),
        ({"boards": "name,grid,start\nA,hex,A1\n"}, "This needs a fixed board."),
        ({"boards": "name,width\nA,32\n"}, "at most 31 pieces wide"),
        ({"boards": "name,track\nA,loop\n"}, "A track needs a grid."),
        ({"boards": "name\nA\na\n"}, 'Two boards are called "a".'),
        ({"boards": "name\nA\nB\nC\nD\nE\n"}, "5 shared boards, over the limit of 4."),
        (
            {"boards": "name,grid,width,height,track,spaces\nA,square,3,3,loop,9: End\n"},
            "Write a cell from A1 to C3, or a number from 1 to 8.",
        ),
    ],
)
def test_a_slip_is_refused_with_its_cause(changes, said):
    with pytest.raises(Refused) as refusal:
        variant(**changes)
    assert len(refusal.value.problems) == 1
    assert said in str(refusal.value)


def test_limits_and_seat_decks_decide_how_many_can_play():
    cards = "name,copies\n" + "Imp,100\n" * 3
    assert variant(cards, own_decks="Deck", player_pawns="Rat x30").player_counts() == [1, 2, 3]
    with pytest.raises(Refused, match="of 4 players, there are 1,200 pieces"):
        variant(cards, own_decks="Deck").prepare(4)
    with pytest.raises(Refused, match="too few for 3 players"):
        variant(seat_decks="Red, Blue").prepare(3)
    with pytest.raises(Refused, match="is for 2 to 4 players, not 5"):
        variant(player_count="2 to 4").prepare(5)


def test_a_variant_that_uses_nothing_new_is_stored_as_it_was():
    data = preset(GAME).to_data()
    assert (list(data["sheets"]), len(data["settings"])) == (["cards"], 17)
    tokens, board = variant(tokens="Wound").to_data(), variant(boards="name\nMat\n").to_data()
    both, clashes = merged(variant().to_data(), tokens, board, GAME)
    assert (from_data(both), clashes) == (variant(boards="name\nMat\n", tokens="Wound"), [])
    more = variant(boards="name\nMat\nMap\n").to_data()
    both, clashes = merged(board, more, variant().to_data(), GAME)
    assert (from_data(both), clashes) == (variant(boards="name\nMap\n"), [])


def test_two_layouts_clash_as_a_whole():
    layouts = "Red\nBlue\nLand", "Red, Table\nBlue\nLand", "Red\nBlue\nLand, Table"
    both, [clash] = merged(*(variant(layout=each).to_data() for each in layouts), GAME)
    assert both["settings"]["layout"] == layouts[2]
    assert clash.startswith("Layout of the middle is your Red")


@settings(max_examples=40, derandomize=True)
@given(st.sampled_from(["snake", "spiral", "loop"]), st.integers(1, 9), st.integers(1, 9))
def test_a_track_goes_from_cell_to_next_cell_and_never_twice(kind, width, height):
    board = board_of(BoardRow(name="A", grid="square", width=width, height=height, track=kind))
    track, inside = board.track, max(0, width - 2) * max(0, height - 2)
    assert track[0] == (0, height - 1)
    assert len({*track}) == len(track) == width * height - inside * (kind == "loop")
    assert all(after in board.plan.neighbours(*track[n]) for n, after in enumerate(track[1:]))


def test_spaces_are_read_as_typed():
    spaces = "1: Stop, thief!, b1：🍀 ; AA 2: 2:1 port"
    row = BoardRow(name="A", grid="square", width=27, height=2, track="snake", spaces=spaces)
    assert board_of(row).spaces == {(0, 1): "Stop, thief!", (1, 0): "🍀", (26, 1): "2:1 port"}


@pytest.mark.parametrize(
    ("cells", "picture", "size"),
    [
        ({}, (1600, 900), (16, 9)),
        ({}, (900, 1200), (9, 12)),
        ({"height": 5}, (2000, 1000), (10, 5)),
        ({"grid": "square", "width": 8}, (800, 600), (8, 6)),
        ({"grid": "hex", "width": 10}, (1050, 895), (10, 10)),
        ({"width": 4, "height": 4}, (800, 100), (4, 4)),
        ({"per_player": True}, (1600, 700), (7, 3)),
        ({}, (1, 3000), (1, 31)),
    ],
)
def test_a_board_takes_its_pictures_proportions(cells, picture, size):
    assert board_of(fitted(BoardRow(name="A", art=ART, **cells), picture)).size == size


@pytest.mark.parametrize(
    ("old", "edit", "picture", "size"),
    [
        ({}, {}, (1600, 900), (16, 9)),
        ({}, {"width": 18}, (900, 1200), (18, 24)),
        ({}, {"height": 20}, (1600, 900), (9, 20)),
        ({"width": 6}, {}, (1800, 900), (6, 3)),
        ({"width": 6, "height": 6}, {}, (1800, 900), (6, 6)),
        ({"grid": "square", "width": 6}, {}, (1800, 900), (6, 8)),
    ],
)
def test_a_size_that_followed_from_a_picture_follows_the_next(old, edit, picture, size):
    before = fitted(BoardRow(name="A", art=ART, **old), (900, 1200))
    row = fitted(before.model_copy(update=edit), picture, (before, (900, 1200)))
    assert (row.width, row.height) == size


@pytest.mark.parametrize("typed", ["Ox (5)", "Ox (x5)", "Ox 5x", "Ox X5.", "5x Ox"])
def test_a_number_of_pawns_is_read_as_typed(typed):
    assert names.pawns(typed, 8) == {"Ox": 5}


def test_one_deck_for_the_seats_is_remarked_on_unless_the_game_is_for_one():
    assert GAME.remarks(variant(seat_decks="Red"))[0].startswith("Only one can play")
    assert GAME.remarks(variant(seat_decks="Red", player_count="1")) == []


def test_tiles_that_fit_no_board_are_remarked_on():
    [remark] = GAME.remarks(variant(boards="name,grid\nSea,square\n", shapes="Land: hex"))
    assert remark.startswith('The shape of "Land" is hex, but no board\'s grid is hex.')
    assert GAME.remarks(variant(boards="name,grid\nSea,square\nMat,\n", shapes="Land: hex")) == []


@settings(max_examples=150, derandomize=True)
@given(st.text("aB x×*:：,;|-#\n019٣²ß", max_size=14).filter(str.strip))
def test_any_typed_list_is_read_or_refused_in_words(text):
    said = []
    for read in (names.pawns, names.shapes, names.tokens, names.player_counts):
        try:
            read(text, 8)
        except ValueError as error:
            said.append(str(error))
    assert all(each.startswith(("holds", "names", "must", "is no", "has")) for each in said)
    with suppress(BoardError):
        row = BoardRow(name="A", grid="hex", width=9, height=9, track="snake", spaces=text)
        assert all(Plan("hex", 9, 9).holds(*cell) for cell in board_of(row).spaces)
