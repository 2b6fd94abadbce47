from tests.rules.games.workshop.starters.table import Table, rows_of, stacked, tables

SIDES = {name: row.sides for name, row in rows_of("tile-laying").items()}
PASS = "Pass, and change the offer"


def turned(name, turns):
    return tuple(SIDES[name][(way - turns) % 4] for way in range(4))


def around(x, y):
    return enumerate([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)])


def fits(board, cell, sides):
    return all(
        board[other][way - 2] == sides[way] for way, other in around(*cell) if other in board
    )


def points_for(board, cell):
    points = sum(other in board for _, other in around(*cell))
    for land in set(board[cell]):
        region = [cell]
        for each in region:
            if each in board:
                reached = {other for way, other in around(*each) if board[each][way] == land}
                region.extend(reached - set(region))
        points += 2 * len(region) * all(each in board for each in region)
    return points


def test_two_ponds_close_a_lake():
    table = Table(stacked("tile-laying", {"Pond": 9}))
    assert table.play("Lay Pond on (0, -1), turned 2").each("Points") == [1 + 2 * 2, 0]


def test_a_pass_puts_the_offer_under_the_stack():
    table = Table(stacked("tile-laying", {"Pond": 4, "Bay": 3})).play(PASS)
    assert (table.cards("Offer"), table.cards("Stack")) == (["Bay"] * 3, ["Pond"] * 3)


def test_tiles_lie_wherever_they_fit_and_score_their_neighbours_and_regions():
    closed = 0
    for table in tables("tile-laying", seeds=1):
        board, points = {(0, 0): SIDES[table.cards("Board")[0]]}, [0 for _ in table.seats]
        for seat in list(table.seats) * 10:
            lays = {
                f"Lay {name} on {cell}, turned {turns}": (cell, turned(name, turns))
                for cell in {other for each in board for _, other in around(*each)} - board.keys()
                for name in table.cards("Offer")
                for turns in range(4)
                if fits(board, cell, turned(name, turns))
            }
            assert (table.seat, set(table.moves())) == (seat, {*lays, PASS})
            if (label := table.play_any()) != PASS:
                cell, board[cell] = lays[label]
                points[seat] += points_for(board, cell)
                closed += points_for(board, cell) > 4
            assert table.each("Points") == points
        assert (table.over, table.state.winners()) == (True, table.best(points))
    assert closed
