from collections import Counter

import pytest

from rules.problems import Refused
from tests.rules.workshop.language.texts import TABLE, Played, outcome_of, rules


def test_cards_move_in_order():
    body = """
        deck.deal(market, 3)
        market.move_all(discard, keep=1)
        market.top.move_to(deck, bottom=True)
        out = [deck.deal(players[1].hand, 9), deck.deal(market), market.top]
    """
    game = Played(rules(body))
    assert game["discard"] == ["red 1", "red 2"]
    assert game["hand"] == [[], ["blue 1", "blue 2", "blue 3", "red 3"]]
    assert game["out"] == ["red 3", None, None]


def test_a_loop_sees_the_zone_as_it_was():
    body = "out = 0\nfor card in deck:\n    deck.top.move_to(discard)\n    out += card.rank"
    assert outcome_of(body) == 12


def test_tokens_stay_on_the_table_and_fall_off_elsewhere():
    body = """
        card = deck.deal(market)
        card.damage = 2
        card.move_to(market, rotation=1)
        card.flip()
        out = [card.damage, card.rotation, card.face_down]
        card.move_to(players[0].hand)
        out += [card.damage, card.rotation, card.face_down, card.owner.seat]
    """
    assert outcome_of(body) == [2, 1, 1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    "body",
    [
        "deck.shuffle()\nout = deck.top",
        "deck.move_all(sack)\nout = sack.deal(market)",
        "out = pick(deck)",
        "out = shuffled(deck)[0]",
        "out = deck[roll(6) - 1]",
        "out = deck[cup.roll()[1] - 1]",
    ],
)
def test_chance_is_even(body):
    game = Played(rules(body, "sack = bag()\ncup = dice(2)\n"))
    counts = Counter()
    for _ in range(600):
        game.state = game.setup.start(game.state.rng.spawn(), None)
        counts[game["out"]] += 1
    # Chi-square with five degrees of freedom exceeds 20.5 once in a thousand.
    assert len(counts) == 6
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 20.5


def test_zones_start_with_the_cards_that_they_ask_for():
    table = TABLE.replace("hand()", "hand(cards.where(rank=1))").replace(
        "row()", 'row(cards.where(suit="blue", rank=(2, 3)))'
    )
    game = Played(rules("out = list(box)", table=table))
    assert game["hand"] == [["red 1", "blue 1"]] * 2
    assert (game["market"], game["deck"]) == (["blue 2", "blue 3"], ["red 3", "red 2"])
    assert game["out"] == []
    with pytest.raises(Refused, match='"red 1" would start both here and in "deck"'):
        Played(rules("pass", "again = pile(cards)\n"))


def test_a_requirement_refuses_only_the_counts_that_miss_it():
    text = rules("pass", 'assert len(cards) >= 2 * len(players), "Too few cards."\n')
    assert Played(text, players=3).state.outcome().draw
    with pytest.raises(Refused, match=r"line 14: Too few cards\."):
        Played(text, players=4)


def test_a_value_keeps_its_type_whatever_the_settings():
    text = rules("xs.append(deck.top)", "count = setting(0, 0, 5)\nxs = range(count)\n")
    assert Played(text)["xs"] == ["red 1"]
    with pytest.raises(Refused, match="line 15: With these settings this is a list of numbers"):
        Played(text, count=2)


SQUARE = "board = grid(4, 3, holds=Player)\n"
HEXES = "board = grid(4, 3, holds=Player, hex=True)\n"
MARKS = "for cell in [board.at(0, 0), board.at(1, 1), board.at(2, 2), board.at(1, 2)]:\n"
MARKS += "    board[cell] = players[0]\n"


@pytest.mark.parametrize(
    ("board", "formula", "value"),
    [
        (SQUARE, "board.at(0, 1).neighbours", [(0, 0), (1, 1), (0, 2)]),
        (HEXES, "board.at(1, 1).neighbours", [(2, 0), (2, 1), (2, 2), (1, 2), (0, 1), (1, 0)]),
        (SQUARE, "board.at(0, 1).line(1)", [(1, 1), (2, 1), (3, 1)]),
        (SQUARE, "[board.at(0, 0).step(0), board.at(0, 0).step(-2)]", [None, (0, 1)]),
        (SQUARE.replace(")", ", diagonals=True)"), "board.at(0, 2).line(1)", [(1, 1), (2, 0)]),
        (SQUARE, "[board[1, 1], board[3, 0], board[9, 9]]", [0, None, None]),
        (SQUARE, "board.longest_line(board.at(1, 1))", 3),
        (HEXES, "board.longest_line(board.at(1, 1))", 2),
        (SQUARE, "board.region(board.at(1, 1))", [(1, 1), (1, 2), (2, 2)]),
        (SQUARE, "len(board.region(board.at(1, 1), lambda a, b: a.y == b.y))", 4),
        (SQUARE, "[board.opposite(way) for way in board.directions]", [2, 3, 0, 1]),
        (SQUARE, "[board.centre, board.empty_cells[0]]", [(2, 1), (1, 0)]),
        (HEXES, "[board.centre.direction_to(board.at(x, 2)) for x in (3, 2, 0)]", [2, 3, None]),
        (SQUARE, "board.at(0, 0).distance(board.at(3, 2))", 5),
        (HEXES, "[board.at(0, 0).distance(board.at(x, 2)) for x in range(4)]", [2, 2, 3, 4]),
    ],
)
def test_a_board_knows_its_geometry(board, formula, value):
    assert outcome_of(f"{MARKS}out = {formula}", board) == value


def test_a_growing_board_offers_the_cells_beside_its_tiles():
    body = """
        out = [len(board)]
        for _ in range(2):
            cell = board.where(lambda each: board[each] is None)[0]
            deck.top.move_to(cell, rotation=3)
            out += [len(board), board[cell].rotation]
        board.cards[0].move_to(discard)
        out += [len(board), len(board.cards)]
    """
    assert outcome_of(body, "board = grid()\n") == [1, 5, 3, 8, 3, 5, 1]


def test_each_player_has_a_board_that_any_cell_names_a_place_on():
    table = TABLE.replace("    coins", "    sea = grid(2, 2, holds=int)\n    coins")
    body = "cell = players[0].sea.at(1, 0)\nplayers[1].sea[cell] = 7\n"
    body += "out = [p.sea[1, 0] for p in players]"
    assert Played(rules(body, table=table))["out"] == [None, 7]


def test_a_tile_shows_another_side_when_it_is_turned():
    table = TABLE.replace("    damage", "    sides: list[int]\n    damage")
    body = """
        tile = deck.top
        tile.move_to(board.centre, rotation=1)
        out = [tile.side(way) for way in board.directions] + [tile.side(0, rotation=2)]
    """
    game = Played(rules(body, "board = grid()\n", table), [{"name": "a", "sides": [1, 2, 3, 4]}])
    assert game["out"] == [4, 1, 2, 3, 3]


@pytest.mark.parametrize(("backwards", "ranks"), [(False, "3 - 1 2"), (True, "2 - 3 1")])
def test_hands_pass_along_all_at_once_and_past_a_player_who_is_out(backwards, ranks):
    body = f"""
        players[1].out = True
        for player in [players[0]] + players[0].others:
            deck.deal(player.hand)
        pass_along(Player.hand, backwards={backwards})
    """
    hands = Played(rules(body), players=4)["hand"]
    assert " ".join(hand[0][-1] if hand else "-" for hand in hands) == ranks


RULED = TABLE.replace(
    "    damage",
    "    effect: Effect\n    points: Formula\n    playable: Condition\n"
    "    when: Trigger\n    then: Effect\n    damage",
).replace("    coins", "    tableau = row()\n    coins")
EVENTS = """
    bought = event(buyer=Player, heard_in=[Player.tableau, market])
    price = modifier(buyer=Player, heard_in=Player.tableau)
"""


def with_cells(body, *cells, players=2):
    rows = [{"name": f"card {n}", "rank": n, **each} for n, each in enumerate(cells)]
    return Played(rules(body, EVENTS, RULED), rows, players)


def test_a_condition_may_ask_whether_a_cell_is_filled():
    body = "out = [(1 if c.effect else 0) + (2 if c.when else 0) + 4 * (not c.then) for c in cards]"
    game = with_cells(body, {}, {"effect": "pass"}, {"when": "bought", "then": "pass"})
    assert game["out"] == [4, 5, 2]
    with pytest.raises(Refused, match=r"`if card\.when:` asks whether it is filled"):
        with_cells("out = deck.top.when", {})
    with pytest.raises(Refused, match="playable does something, so it needs brackets"):
        with_cells("out = 1 if deck.top.playable else 0", {})


def test_cells_are_effects_formulas_and_conditions():
    body = """
        out = []
        for card in cards:
            card.effect(players[1])
            out += [card.points(players[1]), card.playable(players[1])]
    """
    effect = "  for _ in range(2):\n      me.coins += choose(me, [this.rank + 4])"
    game = with_cells(body, {"effect": effect, "points": "me.coins", "playable": "market"}, {})
    assert game.take(0, 0)["out"] == [8, 0, 0, 1]


def test_cards_hear_an_event_from_the_turns_player_on_unless_they_have_left():
    body = """
        out = []
        for zone in [market, players[0].tableau, players[1].tableau, players[1].tableau]:
            deck.deal(zone)
        deck.deal(players[2].tableau)
        for player in turns(starting=players[1], laps=1):
            bought(players[2])
            break
    """
    heard = {"when": "bought", "then": "out.append(this.rank)"}
    drops = {"when": "bought", "then": "out.append(this.rank)\nme.tableau.move_all(discard)"}
    own = {"when": "bought and buyer != me", "then": "out.append(this.rank)"}
    assert with_cells(body, heard, heard, drops, heard, own, players=3)["out"] == [2, 1, 0]


def test_a_modifier_lasts_while_its_card_lies_there_and_may_stand_in_a_test():
    body = """
        deck.deal(players[0].tableau, 2)
        out = [price(5, players[0]), price(5, players[1])]
        players[0].tableau.top.move_to(discard)
        out.append(choose(players[0], range(9), where=lambda n: price(n, players[0]) == 4))
    """
    less, double = {"when": "price and buyer == me", "then": "value -= 1"}, {"when": "price"}
    assert with_cells(body, less, double | {"then": "value *= 2"}).take(0)["out"] == [8, 10, 5]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"effect": "me.coin += 1"}, 'row 3, column effect: A player has no "coin". Did you'),
        ({"effect": "pass\nme.coins +="}, "line 2, row 3, column effect: This line cannot be read"),
        ({"points": "roll(6)"}, "column points: `roll(6)` changes the game, but a Formula may"),
        ({"when": "bougt", "then": "pass"}, "column when: A Trigger is an event's name, and"),
        ({"when": "bought", "then": "buyr.coins = 0"}, 'column then: "buyr" is not known here.'),
        ({"then": "pass"}, '"when" and "then" go together.'),
        ({"effect": "x" * 2001}, "at most 2,000 characters"),
    ],
)
def test_a_mistake_in_a_cell_names_the_cell(cells, message):
    with pytest.raises(Refused) as refused:
        with_cells("pass", {}, cells)
    assert message in str(refused.value)
