"""What each viewer sees of a game of written rules."""

import pytest

from rules.engine.state import REFEREE, SPECTATOR, who
from rules.workshop.showing.wording import shortened
from tests.rules.workshop.showing.games import GOODS, LANDS, PARLOUR, Table, ruleset_of


@pytest.fixture
def parlour():
    return Table(PARLOUR, GOODS)


def test_every_part_but_the_box_is_drawn_in_the_order_declared(parlour):
    middle = [each for each in parlour.view()["tabletop"] if each["owner"] is None]
    assert [(each["name"], each["kind"]) for each in middle if "team" not in each] == [
        ("Round", "counter"),
        ("Deck", "pile"),
        ("Discard", "pile"),
        ("Vault", "row"),
        ("Pouch", "pile"),
        ("Leader", "counter"),
        ("Rate", "counter"),
    ]
    assert [each["team"] for each in middle if each["name"] == "Honour"] == [0, 1]
    assert parlour.view()["teams"] == [[0, 2], [1, 3]]
    assert (parlour.part("Pouch")["count"], parlour.part("Pouch")["cards"]) == (2, [])


def test_a_hand_is_sorted_for_its_owner_and_only_backs_for_others(parlour):
    parlour.play("Salvage", "Salvage", "Steal", "Steal")
    order = [row["name"] for row in GOODS]
    hand = parlour.names("Hand", 0, owner=0)
    assert len(hand) == 6
    assert hand == sorted(hand, key=order.index)
    assert parlour.names("Hand", REFEREE, owner=0) == hand
    for viewer in (0, 1, SPECTATOR):
        assert parlour.part("Hand", viewer, owner=2)["cards"] == [{"back": "back"}] * 4


def test_a_card_that_was_taken_openly_is_remembered_in_the_hand(parlour):
    parlour.play("Salvage", "Salvage the Gem")
    assert parlour.names("Hand", 1, owner=0) == ["Gem", None, None, None, None]
    remembered = parlour.part("Hand", 1, owner=0)["cards"][0]
    assert remembered["known"]
    assert "piece" not in remembered


def test_a_peek_shows_a_card_to_one_player(parlour):
    parlour.play("Peek at card 2")
    assert parlour.names("Vault", 0) == [None, "Fig", None]
    assert parlour.part("Vault", 0)["cards"][1].items() >= {"known": True, "down": True}.items()
    assert parlour.names("Vault", 1) == parlour.names("Vault", SPECTATOR) == [None] * 3


def test_the_known_cards_of_a_pile_keep_their_depth(parlour):
    parlour.play("Scout")
    assert len(parlour.names("From the deck", owner=0)) == 3
    assert "known" not in parlour.part("Deck")
    parlour.play("Keep")
    assert [card["depth"] for card in parlour.part("Deck", 0)["known"]] == [0, 1]
    assert "known" not in parlour.part("Deck", 1)


@pytest.mark.parametrize(("flag", "seen"), [("True", "Apple"), ("False", None)])
def test_a_memory_game_does_not_remind_people(flag, seen):
    text = f"""
        players = seats(1)
        spread = row(cards, face_up=False, remembered={flag})
        def play():
            spread[0].flip()
            spread[0].flip()
            choose(players[0], spread, "Turn the {{}}")
    """
    table = Table(text, [{"name": "Apple"}, {"name": "Bean"}, {"name": "Corn"}])
    assert table.names("Spread") == [seen, None, None]
    assert table.moves()[0]["label"] == f"Turn the {seen or 'card 1 of Spread'}"


def test_a_card_shows_its_turn_and_its_variables_as_tokens(parlour):
    parlour.play("Play Apple")
    assert "tokens" not in parlour.part("Camp", 1, owner=0)["cards"][0]
    [card] = parlour.play("Send Apple to Ben").part("Camp", 2, owner=1)["cards"]
    assert card["turn"] == 1
    assert card["tokens"] == [
        {"name": "damage", "count": 2},
        {"name": "guarded", "value": True},
        {"name": "marked by", "value": {"seat": 0}},
    ]


def test_sealed_choices_show_only_who_has_chosen(parlour):
    parlour.play("Auction").play("Bid 37", seat=2)
    assert parlour.view(2)["sealed"] == [{"seat": 2, "label": "Bid 37", "taps": []}]
    assert parlour.view(0)["sealed"] == parlour.view(SPECTATOR)["sealed"] == [{"seat": 2}]
    parlour.play("Bid 1", "Bid 2", "Bid 3")
    assert "sealed" not in parlour.view()
    assert parlour.part("Bid", 2, owner=2).items() >= {"value": 37, "secret": True}.items()
    assert parlour.part("Bid", 0, owner=2).items() >= {"value": None, "hidden": True}.items()


def test_the_round_the_turn_and_the_final_scores_are_shown(parlour):
    parlour.play(*["Rest"] * 4)
    assert (parlour.part("Round")["value"], parlour.view()["turn"]) == (2, 1)
    final = parlour.play(*["Rest"] * 4).view(SPECTATOR)
    scores = [
        (each["team"], each["value"]) for each in final["tabletop"] if each["name"] == "Score"
    ]
    assert scores == [(0, 4), (1, 4)]
    assert "turn" not in final


def test_shown_variables_of_every_type():
    text = """
        players = seats(2)
        teams = teams_of(2)
        class Player:
            hand = hand()
        deck = pile(cards)
        board = grid(2, 2, holds=int)
        none = shown(Player)
        rate = shown(0.25)
        day = shown(False)
        word = shown("dusk")
        boss = shown(Player)
        side = shown(Team)
        where = shown(Cell)
        source = shown(Zone)
        wanted = shown(Card)
        order = shown(players)
        steps = shown([1, 2])
        def play():
            deck.deal(players[0].hand)
            boss, side, where = players[1], teams[1], board.at(1, 0)
            source, wanted = boss.hand, players[0].hand.top
            confirm(boss, "Go")
    """
    table = Table(text, [{"name": "Apple"}, {"name": "Bean"}])
    values = {each["name"]: each["value"] for each in table.view(0)["tabletop"] if "value" in each}
    assert values == {
        "None": None,
        "Rate": 0.25,
        "Day": False,
        "Word": "dusk",
        "Boss": {"seat": 1},
        "Side": {"team": 1},
        "Where": "b1",
        "Source": "{seat 1}'s hand",
        "Wanted": "Apple",
        "Order": "{seat 0} and {seat 1}",
        "Steps": "1 and 2",
    }
    assert table.part("Wanted", 1)["value"] == "a hidden card"


def test_a_team_holds_its_hand():
    text = """
        players = seats(4)
        teams = teams_of(2)
        class Team:
            plans = hand(cards)
        def play():
            confirm(players[0], "Go")
    """
    table = Table(text, [{"name": "Apple"}, {"name": "Bean"}])
    assert table.names("Plans", 2, owner=2) == ["Apple", "Bean"]
    assert not any(card.get("piece") for card in table.part("Plans", 2)["cards"])


def test_a_board_shows_its_values_tokens_and_pawns():
    board = Table(LANDS).part("Land")
    assert (board["grid"], board["width"], board["height"]) == ("hex", 5, 4)
    gold = {"x": 2, "y": 2, "value": "lake", "tokens": [{"name": "gold", "count": 3}]}
    assert len(board["marks"]) == 20
    assert gold in board["marks"]
    pawns = {
        (each.get("seat"), each.get("letter")): (each["x"], each["y"]) for each in board["cards"]
    }
    assert pawns == {
        (0, "S"): (0, 0),
        (1, "S"): (0, 1),
        (0, "G"): (1, 0),
        (1, "G"): (1, 1),
        (None, None): (4, 3),
    }


@pytest.mark.parametrize(
    ("holds", "value", "shown"),
    [
        ("Player", "players[1]", {"seat": 1}),
        ("Team", "teams[0]", {"team": 0}),
        ("int", "0", 0),
        ("bool", "False", False),
    ],
)
def test_a_board_that_grows_starts_at_its_middle(holds, value, shown):
    text = f"""
        players = seats(2)
        teams = teams_of(2)
        class Cell:
            soil = shown(1)
        board = grid(holds={holds})
        def play():
            for player in turns():
                board[choose(player, board, "Take {{}}")] = {value}
    """
    table = Table(text).play("Take (0, 0)")
    soil = [{"name": "soil", "count": 1}]
    assert table.part("Board")["marks"] == [{"x": 0, "y": 0, "value": shown, "tokens": soil}]
    assert table.taps()["Take (0, -1)"] == [f"{table.part('Board')['spots']}-0--1"]


def test_dice_are_blank_then_rolled_and_secret_ones_hidden():
    table = Table(LANDS)
    assert [die["value"] for die in table.part("Fate")["dice"]] == [None, None]
    table.play("Roll 3 dice", "Tempt")
    assert {die["value"] for die in table.part("Fate")["dice"]} <= {"sword", "shield", "blank"}
    assert all(1 <= die["value"] <= 6 for die in table.part("Cup", 0, owner=0)["dice"])
    theirs = table.part("Cup", 1, owner=0)["dice"]
    assert [(die["value"], die["hidden"]) for die in theirs] == [(None, True)] * 3


def test_players_who_are_out_are_listed():
    assert Table(LANDS).play("Claim").view(SPECTATOR)["out"] == [0]


def test_a_sealed_choice_marks_one_of_several_copies():
    text = """
        players = seats(2)
        class Player:
            hand = hand(cards)
        def play():
            for player in together():
                choose(player, player.hand, "Keep {}")
    """
    table = Table(text, [{"name": "Apple", "copies": 2}]).play("Keep")
    first = table.part("Hand", 0, owner=0)["cards"][0]["piece"]
    assert table.view(0)["sealed"] == [{"seat": 0, "label": "Keep Apple", "taps": [first]}]


def test_a_cut_never_splits_a_player():
    assert shortened(f"To {who(12)}", 6) == "To …"


def test_long_values_are_cut_short():
    tokens = "".join(f"\n            mark{number} = shown(essay)" for number in range(10))
    text = f"""
        players = seats(1)
        many = shown([0])
        essay = shown("{"word " * 60}")
        class Cell:{tokens}
        board = grid(1, 1)
        def play():
            many = [0] * 4000
            confirm(players[0], "{{essay}} {{essay}}")
    """
    table = Table(text)
    assert table.part("Many")["value"] == "a list of 4,000"
    assert len(table.part("Essay")["value"]) == 120
    assert len(table.moves()[0]["label"]) == 300
    [mark] = table.part("Board")["marks"]
    assert len(mark["tokens"]) == 8
    assert mark["tokens"][0]["value"] == "word " * 5 + "word…"


def test_each_of_several_pawns_stands_on_its_cell():
    text = """
        players = seats(2)
        board = grid(2, 2, holds=int)
        class Player:
            workers = pawns(3)
        def play():
            for player in turns():
                player.workers.append(choose(player, board, "Work on {}"))
    """
    table = Table(text).play("Work on a1", "Work on a1", "Work on b2")
    pawns = table.part("Board")["cards"]
    assert sorted((each["x"], each["y"]) for each in pawns) == [(0, 0), (0, 0), (1, 1)]
    assert len({each["piece"] for each in pawns}) == 3
    printed = ruleset_of(text)
    assert [f.copies for f in printed.game.faces(printed) if f.key.startswith("pawns/")] == [3, 3]
