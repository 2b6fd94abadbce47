"""The labels, taps, prompts and refusals that come from a choice."""

import json
from collections import Counter

import pytest

from rules.engine.rng import seeded
from rules.engine.state import NOBODY, SPECTATOR
from rules.games.workshop.game import GAME
from rules.rulesets import preset
from rules.viewing import position_for, refusal_for
from rules.workshop.showing.asking import Asking
from tests.rules.workshop.showing.games import GOODS, LANDS, NAMES, PARLOUR, Table, ruleset_of

FRUIT = [{"name": "Apple", "cost": 1}, {"name": "Bean", "cost": 2}]


@pytest.fixture
def parlour():
    return Table(PARLOUR, GOODS)


def asked(lines):
    """A game in which Ann, who holds two cards and has two more in her camp, is asked something."""
    head = """
        players = seats(3)
        class Card:
            cost: int
        class Player:
            hand = hand(cards)
            camp = row()
        stock = pile()
        board = grid(2, 1)
        def play():
            me = players[0]
            players[2].hand.move_all(me.camp)
    """
    return Table(head + "".join(f"\n            {line}" for line in lines.split("\n")), FRUIT)


def test_any_copy_in_a_hand_plays_the_card(parlour):
    hand = parlour.part("Hand", owner=0)["cards"]
    assert len({card["piece"] for card in hand}) == 4
    assert list(parlour.taps("Play").values()) == [list({card["alike"] for card in hand})]


def test_several_values_are_tapped_in_turn(parlour):
    [card] = parlour.play("Play Apple", "Play Apple").part("Camp", owner=0)["cards"][1:]
    assert parlour.taps("Send")["Send Apple to Dov"] == [card["piece"], "seat-3"]


def test_a_hidden_card_is_named_and_tapped_by_its_place(parlour):
    spots = parlour.part("Vault")["piece"].replace("part", "spot")
    assert parlour.taps("Peek")["Peek at card 3 of Vault"] == [f"{spots}-2-0"]
    assert "Peek at Fig" in parlour.play("Peek at card 1").taps()


def test_a_pick_from_a_hidden_hand_is_blind_even_if_a_card_is_remembered(parlour):
    parlour.play("Rest", "Salvage", "Salvage the Gem", *["Rest"] * 6, "Steal")
    assert "Gem" in parlour.names("Hand", owner=1)
    hand = parlour.part("Hand", owner=1)["piece"]
    moves = [(move["label"], move["taps"], move["blind"]) for move in parlour.moves()]
    assert moves == [("Steal a card from Ben's hand", [hand], True)] * 5


def test_buried_cards_are_laid_out_for_the_chooser_alone(parlour):
    parlour.play("Salvage")
    row = parlour.part("From the discard", owner=0)["cards"]
    assert parlour.taps() == {f"Salvage the {card['name']}": [card["alike"]] for card in row}
    assert "From the discard" not in json.dumps(parlour.view(1))


def test_picking_several_shows_what_is_picked_and_due(parlour):
    parlour.play("Tidy")
    assert parlour.view()["prompt"] == "Discard Apple. Pick 1 to 3."
    hand = [card["piece"] for card in parlour.part("Hand", owner=0)["cards"]]
    assert [move["taps"] for move in parlour.moves()] == [[piece] for piece in hand]
    parlour.state.apply(0, parlour.moves()[2]["id"])
    assert parlour.view()["picked"] == {"label": "Apple", "taps": [hand[2]]}
    assert parlour.view()["several"] == {"least": 1, "most": 3, "count": 1, "done": "Done"}
    assert [move.get("pick") for move in parlour.moves()][-2:] == ["Apple", None]
    assert parlour.taps("Done") == {"Done": []}
    assert "picked" not in parlour.view(1)


@pytest.mark.parametrize(
    ("lines", "prompt", "taps"),
    [
        ("choose(me, me.hand)", "Choose a card.", ["card"]),
        ('choose(me, me.hand, "Sell the {}", decline="Pass")', "Sell a card, or pass.", ["card"]),
        ('choose(me, me.hand, "Swap {} for {me.camp[0]}")', "Swap a card for Apple.", ["card"]),
        ('choose(me, me.others, "Rob {}")', "Rob a player.", ["seat"]),
        ('choose(me, [stock, me.camp], "Draw from {}")', "Draw from a pile.", ["part"]),
        ('choose(me, range(3), "Bid {} tricks")', "Bid… Choose below.", []),
        ('choose(me, board, prompt="Where, {me}?")', "Where, {seat 0}?", ["spot"]),
        ('confirm(me, "Draw from {stock}", decline="Stop")', "Draw from Stock, or stop.", ["part"]),
    ],
)
def test_a_choice_gives_its_prompt_and_taps(lines, prompt, taps):
    table = asked(lines)
    assert table.view()["prompt"] == prompt
    assert [name.split("-")[0] for name in table.moves()[0]["taps"]] == taps


@pytest.mark.parametrize(
    ("label", "prompt", "taps"),
    [
        ("Sell {card} for {card.cost}", "Sell a card.", ["card"]),
        ("Sell {card.name} from {card.zone}", "Sell a card from {seat 0}'s camp.", ["card"]),
        ("Give {card} to {me.next}", "Give a card to {seat 1}.", ["card"]),
        ("Put {me.hand[0]} on {card}", "Put Apple on a card.", ["card", "card"]),
    ],
)
def test_a_value_that_decides_nothing_is_not_tapped(label, prompt, taps):
    table = asked(f'with menu(me):\n  for card in me.camp:\n    if option("{label}"):\n      pass')
    assert table.view()["prompt"] == prompt
    assert [name.split("-")[0] for name in table.moves()[0]["taps"]] == taps


@pytest.mark.parametrize(
    ("name", "noun"),
    [("Trait", "a trait"), ("EventCard", "an event card"), ("Unit", "a unit"), ("Card", "a card")],
)
def test_a_prompt_calls_cards_by_their_class(name, noun):
    text = f"""
        players = seats(1)
        class {name}{"(Card)" * (name != "Card")}:
            cost: int
        market = row({name.replace("tC", "t_C").lower()}s)
        def play():
            choose(players[0], market, "Buy {{}}")
    """
    assert Table(text, FRUIT).view()["prompt"] == f"Buy {noun}."


@pytest.mark.parametrize(
    ("lines", "reacts", "brief"),
    [
        ('choose(me.next, range(2), "Block {}", decline="Pass")', True, ["Pass"]),
        ('choose(me.next, range(2), "Block {}", decline="Pass", prompt="Well?")', False, ["Pass"]),
        # The pause would tell which it was.
        ('choose(me.next, range(2), "Block {}", decline="Pass", secret=True)', True, []),
        ('choose(me, range(2), "Block {}", decline="Pass")', False, []),
    ],
)
def test_only_an_open_pass_in_anothers_turn_is_brief(lines, reacts, brief):
    table = asked(f"begin_turn(me)\n{lines}")
    quick = GAME.brief_moves(table.state, table.state.seat)
    assert [move["label"] for move in table.moves() if move["id"] in quick] == brief
    assert table.view().get("reacts", False) == reacts


def test_a_column_of_a_hidden_card_is_not_said():
    table = asked(
        "me.next.hand.move_all(stock)\nstock.shuffle()\ntop = stock.top\n"
        'confirm(me, "Buy the {top} for {top.cost}", prompt="It is {top}.")'
    )
    assert table.moves()[0]["label"] == "Buy the top card of Stock for ?"
    assert table.view()["prompt"] == "It is a hidden card."


@pytest.mark.parametrize(("hexes", "turn"), [(False, 1), (True, 5)])
def test_a_card_a_cell_and_a_rotation_lay_a_tile(hexes, turn):
    text = f"""
        players = seats(1)
        class Card:
            shape = "square"
        stack = pile(cards)
        board = grid(hex={hexes})
        def play():
            tile = stack.top
            reveal(tile)
            with menu(players[0]):
                for cell in board:
                    for rotation in [0, 5]:
                        if option("Lay at {{cell}} the {{tile}}, turned {{rotation}}"):
                            tile.move_to(cell, rotation=rotation % len(board.directions))
    """
    table = Table(text, [{"name": "Road"}])
    [tile] = table.part("From the stack", owner=0)["cards"]
    spot, move = f"{table.part('Board')['spots']}-0-0", table.moves()[1]
    assert move["taps"] == [tile["piece"], spot]
    assert move["lay"] == {"piece": tile["piece"], "spot": spot, "x": 0, "y": 0, "turn": turn}
    table.state.apply(0, move["id"])
    assert table.part("Board", 0)["cards"][0]["turn"] == turn


def test_dice_are_tapped_one_by_one_or_as_a_cup():
    table = Table(LANDS)
    assert table.taps("Roll") == {"Roll 3 dice": [table.part("Cup", owner=0)["piece"]]}
    table.play("Tempt")
    dice = [[die["piece"]] for die in table.part("Fate")["dice"]]
    assert [move["taps"] for move in table.moves("Reroll")] == dice


def test_the_rules_reason_answers_a_wrong_tap_where_the_options_lie():
    table = asked('choose(me, me.hand[:1], why_not="{me.next} forbids it.")')
    assert table.view()["why_not"] == {table.part("Hand", owner=0)["piece"]: "{seat 1} forbids it."}
    assert refusal_for(table.state, 0, 5, NAMES) == "Ben forbids it."


def test_a_decision_is_named_whatever_the_options_are(parlour):
    first = parlour.state.decision(0)
    assert first.startswith("Play a card, send a card to a player, peek at a card")
    assert parlour.play("Play Apple").state.decision(0) == first
    assert parlour.play("Auction").state.decision(3) == "Bid…"


def test_a_designers_text_stays_text(parlour):
    parlour.play("Rest")
    assert "Play <b>Cask</b> {seat 1} for 3" in parlour.taps()
    parlour.play("Tidy", "Discard <b>")
    assert parlour.view()["picked"]["label"] == "<b>Cask</b> { seat 1}"


def test_two_thousand_options_are_read_once(monkeypatch):
    table, readings, read = asked('choose(me, range(2000), "Bid {}")'), [], Asking.__init__
    monkeypatch.setattr(Asking, "__init__", lambda *given: readings.append(read(*given)))
    moves = table.moves()
    assert [move["values"] for move in moves] == [[str(number)] for number in range(2000)]
    assert {move["action"] for move in moves} == {"Bid {}"}
    assert len(readings) == 1


def names_in(view, players):
    """Yields every name by which the board can be tapped."""
    yield from (f"seat-{seat}" for seat in range(players))
    for part in view["tabletop"]:
        yield part["piece"]
        pieces = [each for key in ("cards", "known", "dice") for each in part.get(key, ())]
        yield from (each["piece"] for each in pieces if "piece" in each)
        yield from {each["alike"] for each in pieces if "alike" in each}
        if part["kind"] == "row":
            yield from (f"spot{part['piece'][4:]}-{at}-0" for at in range(part["count"]))


def check_position(state, seed):
    for viewer in (state.seat, (state.seat + 1) % state.players, SPECTATOR):
        shown = position_for(state, viewer, NAMES)
        assert shown == position_for(state.redeal(viewer, seeded(seed)), viewer, NAMES)
        assert "\\u0002" not in json.dumps(shown)
        names = Counter(names_in(shown["view"], state.players))
        assert set(names.values()) == {1}
        boards = tuple(f"{each['spots']}-" for each in shown["view"]["tabletop"] if "spots" in each)
        for move in shown["moves"]:
            assert all(name in names or name.startswith(boards) for name in move["taps"]), move
        told_apart = [(m["label"], *m["taps"]) for m in shown["moves"] if not m.get("blind")]
        assert len(set(told_apart)) == len(told_apart)


def check_games(ruleset, games, moves):
    setup = ruleset.prepare(ruleset.usual_players())
    for seed in range(games):
        state, rng = setup.start(seeded(seed), []), seeded(seed, 1)
        for _ in range(moves):
            if state.seat != NOBODY:
                check_position(state, seed)
                state.apply(state.seat, state.random_move(state.seat, rng))


@pytest.mark.parametrize(("text", "rows"), [(PARLOUR, GOODS), (LANDS, ())], ids=["cards", "board"])
def test_every_move_can_be_tapped_and_a_redeal_changes_nothing_shown(text, rows):
    check_games(ruleset_of(text, rows), 3, 50)


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(GAME.presets.keys() - {"standard"}))
def test_the_same_holds_for_every_starter(name):
    check_games(preset(GAME, name), 1, 40)
