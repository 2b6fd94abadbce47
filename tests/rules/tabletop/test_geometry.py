import pytest

from rules.tabletop.geometry import REACH, Plan


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_step_and_its_opposite_return_to_the_start(grid):
    plan = Plan(grid)
    for x, y in [(0, 0), (3, 1), (-2, -1), (-5, 4)]:
        assert len(set(plan.neighbours(x, y))) == plan.turns
        for turn in range(plan.turns):
            assert plan.step(*plan.step(x, y, turn), turn + plan.turns // 2) == (x, y)


def test_neighbours_end_at_the_edge():
    assert Plan("hex", 3, 3).neighbours(0, 0) == [(1, 0), (0, 1)]
    assert Plan("hex", 3, 3).neighbours(0, 1) == [(1, 1), (1, 2), (0, 2), (0, 0), (1, 0)]
    assert Plan("square").neighbours(REACH, REACH) == [(REACH - 1, REACH), (REACH, REACH - 1)]


def test_a_growing_board_has_the_cells_around_what_lies_on_it():
    plan = Plan("square")
    assert plan.cells() == [(0, 0)]
    domino = plan.covered(0, 0, 3, "domino")
    assert domino == [(0, 0), (0, -1)]
    assert len(plan.cells(domino)) == 8


@pytest.mark.parametrize("given", [("round",), ("none",), ("hex", 3), ("square", 65, 1)])
def test_a_board_that_cannot_be_drawn_is_refused(given):
    with pytest.raises(ValueError, match=r"grid is|needs a width"):
        Plan(*given)
