from tests.rules.games.workshop.starters.table import Table, stacked, tables

END = "End the turn"


def around(x, y):
    """Lists a hex's neighbours, clockwise from up and right. Odd rows lie further right."""
    right = x + y % 2
    cells = [
        (right, y - 1),
        (x + 1, y),
        (right, y + 1),
        (right - 1, y + 1),
        (x - 1, y),
        (right - 1, y - 1),
    ]
    return [cell if min(cell) >= 0 and max(cell) < 7 else None for cell in cells]


def forest(table):
    """Returns the tokens by their cells, and the rangers' cells."""
    pieces = table.part("Forest")["cards"]
    tokens = {(each["x"], each["y"]): each["name"] for each in pieces if "seat" not in each}
    return tokens, {each["seat"]: (each["x"], each["y"]) for each in pieces if "seat" in each}


def fires(table):
    return {cell for cell, name in forest(table)[0].items() if name == "Fire"}


def action(tokens, x, y):
    verb = "Put out the fire on" if tokens.get((x, y)) == "Fire" else "Move to"
    return f"{verb} {'abcdefg'[x]}{y + 1}"


def test_rangers_move_douse_and_rescue_until_all_win_or_lose():
    endings = set()
    for table in tables("co-op", seeds=4, to_rescue=1):
        assert (len(fires(table)), set(forest(table)[1].values())) == (5, {(3, 3)})
        while not table.over:
            if END not in table.moves():
                table.play_any()
                continue
            (tokens, rangers), left = forest(table), table.value("Actions left")
            seat, rescued = table.seat, table.cards("Rescued")
            assert not tokens.keys() & rangers.values()
            cells = {
                action(tokens, x, y): (
                    x,
                    y,
                )
                for x, y in filter(None, around(*rangers[seat]))
            }
            assert set(table.moves()) == {*cells, END}
            label = table.play_any()
            if label.startswith("Move") and cells[label] in tokens:
                rescued.append(tokens[cells[label]])
            assert table.cards("Rescued") == rescued
            if label != END and left > 1 and not table.over:
                assert (table.seat, table.value("Actions left")) == (seat, left - 1)
                assert cells[label] not in forest(table)[0]
        won = len(table.cards("Rescued")) == 1
        assert table.state.winners() == (list(table.seats) if won else [])
        assert won or not table.cards("Flames") or len(table.cards("Fled")) == 12
        endings.add(won)
    assert endings == {True, False}


def test_a_wind_moves_every_fire_one_way_but_not_onto_a_ranger():
    def blown(burning, way):
        return burning | {around(*cell)[way] for cell in burning} - {None, (3, 3)}

    for seed in range(10):
        table = Table(stacked("co-op", {"Wind": 1, "Fire": 22}, first_fires=4), 1, seed)
        before = fires(table)
        outcomes = [blown(blown(before, a), b) for a in range(6) for b in range(6)]
        assert fires(table.play(END)) in outcomes


def test_rain_puts_out_any_fire():
    table = Table(stacked("co-op", {"Rain": 1, "Fire": 22}), 1).play(END)
    assert len(table.moves()) == 5
    table.play_any()
    assert len(fires(table)) == 4


def test_the_forest_burns_down_when_a_fire_finds_no_flame():
    table = Table(stacked("co-op", {"Lightning": 2, "Fire": 7}), 1).play(END)
    assert (table.over, len(fires(table))) == (False, 7)
    assert (table.play(END).over, table.state.winners()) == (True, [])
