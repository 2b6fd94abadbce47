"""Uses the `playbench` package as a script would, and prints what it got as JSON."""

import json

import playbench


def played(variant, **arguments):
    match = playbench.Match(variant, **arguments)
    seen = {"to_move": match.to_move, "moves": match.moves(), "own_view": match.view(0)}
    match.play(match.moves()[0]["label"])
    seat = match.to_move[0]
    match.play(match.moves(seat)[-1]["id"], seat)
    while match.to_move:
        match.play_bot("random", match.to_move[0])
    return seen | {"view": match.view(), "log": match.log(0), "result": match.result}


def refused(call):
    try:
        call()
    except playbench.Refused:
        return True
    return False


if __name__ == "__main__":
    free_table = playbench.Match("free-table", players=2, settings={"rules": "# Aim\nWin."})
    orchard = playbench.Match("orchard", players=2)
    orchard.play_bot("greedy")
    got = {
        "names": {name: hasattr(playbench, name) for name in dir(playbench)},
        "orchard": played("orchard:wet", players=3, seed=7, settings={"size": "large"}),
        "shape-duel": played("shape-duel", players=2, seed=3, settings={"stack_size": 2}),
        "free-table": free_table.view(0),
        "state": [orchard.state.season.value, orchard.to_move, orchard.result, orchard.log()],
        "report": playbench.simulate(
            "orchard", players=2, games=50, bots=["random"], seed=5, settings={"rain": True}
        ),
        "failures": playbench.check("orchard", effort=0.05),
        "refused": [
            refused(lambda: playbench.Match("no-such-game")),
            refused(lambda: playbench.Match("orchard", settings={"hand_size": 99})),
            refused(lambda: orchard.play("No such move")),
        ],
    }
    print(json.dumps(got))
