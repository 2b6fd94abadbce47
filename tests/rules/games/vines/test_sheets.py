import pytest

from rules.games.vines.settings import OBJECTS, OBSTACLES, TILES
from rules.problems import Refused
from tests.rules.games.vines.positions import GROUPS, STRAIGHT, box, only, start, tile, variant


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"thresholds": [10, 10]}, "must rise"),
        ({"branch_per_batch": [3, 2]}, "minimum first"),
        ({"batch_size": 30}, "batches of 16 to 24 tiles, not 30"),
        ({"finisher_per_batch": [1, 11]}, "half of a batch"),
        ({"dealer": "chance", "finisher_chance": [0, 100]}, "half of the tiles"),
        ({"dealer": "chance", **{f"{group}_chance": [1, 0] for group in GROUPS}}, "chance is 0"),
        ({"deals": 50, "deal_size": 6}, "over the limit of 300"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, words):
    with pytest.raises(Refused, match=words):
        variant(**settings)


@pytest.mark.parametrize(
    ("stems", "words"),
    [
        ((0, 0, 0, 0, 0, 0), "is 0 long"),
        ((0, 1, 0, 2, 2, 2), "must be from 0.5 to 2"),
        ((0.3, 0, 0.6, 0, 1, 0), "must start straight up"),
        ((0, 1, 0, 1, 0, 0.3), "too sharply"),
        ((0, 0.9, 1.1, 0.1, -0.1, 0.1), "Stem 1 (curls back|bends too)"),
        (STRAIGHT * 2, "Stems 1 and 2 cross or touch"),
        ((0, 0.4, -0.3, 0.6, 0.3, 1.2, 0, 0.4, 0.3, 0.6, -0.3, 1.2), "cross or touch"),
    ],
)
def test_stems_that_make_no_tile_are_refused(stems, words):
    row = tile("Odd", "branch" if len(stems) > 6 else "plain", stems=stems)
    with pytest.raises(Refused, match=f'sheet tiles, column stems: In "Odd": .*{words}'):
        only(row)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: only(tile("A", objects="leef")), 'no object "leef". Did you mean "leaf"'),
        (lambda: only(tile("A"), throw_a_bone=True), "throw_a_bone: It needs a separator"),
        (lambda: only(tile("A"), reward_kinds=["specials"]), "It needs a special tile"),
        (lambda: only(tile("A"), dealer="batch"), "branch_per_batch: It needs a branch"),
        (lambda: only(*[tile("A")] * 61), "61 rows, over the limit of 60"),
        (lambda: variant("rocky", {"obstacles": [box(0, 0, 1, 1)]}), "no room on the root"),
        (lambda: variant(sheets={"objects": variant().sheets["objects"] * 2}), "Two objects"),
    ],
)
def test_sheets_that_cannot_work_are_refused(make, words):
    with pytest.raises(Refused, match=words):
        make()


@pytest.mark.parametrize(
    ("sheet", "text", "words"),
    [
        (TILES, "name,group,stems\nA,plain,0 1 0 1", "column stems: .*each stem needs 6"),
        (TILES, "name,group,stems\nA,branch,0 .3 0 .6 0 1", "a branch needs two or three"),
        (OBJECTS, "name,effect,points\nA,wasp,3", "column points: .*give no points"),
        (OBJECTS, "name,effect,flower_points\nA,leaf,3", "only a bud blooms"),
        (OBSTACLES, "name,shape,x,y,width,height\nA,circle,1,1,2,3", "as high as it is wide"),
    ],
)
def test_a_bad_cell_is_named(sheet, text, words):
    with pytest.raises(Refused, match=f"row 2, .*{words}"):
        sheet.read(text.encode())


def test_the_most_shapes_that_a_sheet_may_have_all_play():
    rows = [tile(f"Tile {n}", stems=(0, 0.4, 0, 0.7, n / 200, 1)) for n in range(60)]
    state = start(only(*rows))
    state.hand = state.terms.tiles[-1:]
    assert len(state.legal_moves(0)) > 30
