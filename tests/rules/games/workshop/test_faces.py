"""What a written game prints: its pieces and its rulebook."""

import pytest

from cards.export.build import Edition
from cards.paint.painting import paint
from rules.drawing.plain_faces import deck_color
from rules.games.workshop import preparing
from rules.games.workshop.preparing import pieces
from rules.problems import Refused
from tests.cards.paint.test_every_game import texts
from tests.rules.games.workshop.written import declaring, shop

TABLE = """
    Land = one_of("red", "blue")
    class Card:
        wounds = shown(0)
    class Tile(Card):
        shape = "square"
        sides: list[Land]
    class Player:
        meeple = pawn()
        mat = grid(2, 2, holds=Player)
    bag = pile(tiles)
    land = grid()
    cup = dice(2, ["sword", "shield"])
"""
TILES = "name,sides,copies\nFord,red blue red blue,3"


def faces(ruleset):
    return {face.key: face for face in ruleset.game.faces(ruleset)}


def test_a_card_shows_its_values_but_never_its_rules():
    ruleset = declaring(
        """
        class Card:
            cost: int
            power: int
            kind: str
            odds: float
            flying: bool
            story: str
            notes: str
            unprinted = ["notes"]
            effect: Effect
        deck = pile(cards)
        """,
        cards="name,text,cost,power,kind,odds,flying,story,notes,effect,deck\n"
        "Imp,Bite.,1,2,demon,0.25,yes,It came out of the chimney on a Sunday.,weak,pass,\n"
        "Ogre,,,5,,,no,,,,Giants",
    )
    imp, ogre = (piece.design for piece in preparing.pieces(ruleset))
    assert [text.text for text in texts(faces(ruleset)["cards/Imp"].shapes)] == [
        "Imp",
        "demon · Odds 0.25 · Flying",
        "Bite.\nStory: It came out of the chimney on a Sunday.",
        "1",
        "2",
        "Cost",
        "Power",
    ]
    assert [word for word in ("pass", "weak") if word in str(imp.front)] == []
    # A column has one corner on every card.
    assert ogre.front["figures"] == [{"label": "Power", "value": "5", "corner": 1}]
    assert (imp.back, ogre.back) == ({"back": "back"}, {"back": "back of Giants"})
    assert {"back", "back of Giants"} <= faces(ruleset).keys()


def test_a_sheet_does_not_print_an_inherited_column_that_it_leaves_empty():
    ruleset = declaring(
        """
        class Card:
            cost: int = 0
            size: int = 0
            weight: int = 1
        class Role(Card):
            votes: int = 0
        """,
        cards="name\nCoin",
        roles="name,size\nSpy,\nGiant,9",
    )
    coin, spy, _ = (
        [column for column, _ in each.imprint.corners if column]
        for each in preparing.pieces(ruleset)
    )
    assert (coin, spy) == (["cost", "size", "weight"], ["size", "weight", "votes"])
    assert "They show size at the top left" in ruleset.game.rulebook(ruleset)[-1].paragraphs[2]


def test_each_players_set_is_printed_for_the_most_players():
    penny = faces(shop())["cards/Penny"]
    assert (penny.copies, penny.sets) == (3, 3)


def test_tiles_boards_marks_tokens_and_pawns_are_printed():
    found = faces(declaring(TABLE, tiles=TILES))
    assert {key: face.copies for key, face in found.items()} == {
        "tiles/Ford": 3,
        "back": 0,
        "boards/Player.mat": 2,
        "marks/P1": 8,
        "marks/P2": 8,
        "tokens/Card.wounds": 20,
        **{f"pawns/Player.meeple, player {seat}": 1 for seat in (1, 2)},
    }
    image = paint(found["tiles/Ford"]).image.convert("RGB")
    top, right = image.getpixel((200, 20)), image.getpixel((520, 200))
    assert (top[0] > top[2], right[0] < right[2]) == (True, True)


def test_a_tile_with_the_wrong_number_of_sides_is_refused_at_its_cell():
    with pytest.raises(Refused, match=r"row 2, column sides: .* lists 3 sides, but a square has 4"):
        declaring(TABLE, tiles="name,sides\nFord,red red red")


def test_the_rulebook_says_the_settings_and_the_components():
    ruleset = declaring(
        f"{TABLE}    hits = setting([1, 2, 6])\n    goal = setting(5)",
        {"goal": 8, "designer": "A. Designer"},
        "# Aim\nReach {goal}, hitting on {hits}. {smile}",
        tiles=TILES,
    )
    assert [(each.title, each.paragraphs) for each in ruleset.game.rulebook(ruleset)] == [
        ("Aim", ["Reach 8, hitting on 1, 2 and 6. {smile}"]),
        (
            "Components",
            ["For 2 players.", "3 tiles.", "Cup: bring 2 dice, showing sword and shield."],
        ),
    ]
    assert Edition.unnumbered("Fords", ruleset).designer == "A. Designer"


def test_each_word_on_a_tiles_sides_has_a_colour_of_its_own():
    lines = """
        Edge = one_of("dry", "water", "cliff", "red")
        class Tile(Card):
            shape = "square"
            sides: list[Edge]
    """
    [piece] = pieces(declaring(lines, tiles="name,sides\nBay,dry water cliff red"))
    dry, water, cliff, red = piece.imprint.sides
    assert (water, red, dry[:7] != cliff[:7]) == ("#8fd0ff water", "red", True)


def test_a_playing_card_that_gains_a_column_still_shows_its_suit():
    lines = "class Card:\n    rank: str\n    suit: str\n    points: int = 1\ndeck = pile(cards)"
    ruleset = declaring(lines, cards="name,rank,suit\nTwo,2,hearts\nAce,A,clubs\nOdd,2,moons")
    looks = [(each.imprint.color, each.imprint.icon) for each in pieces(ruleset)]
    assert looks == [("red", "♥️"), ("black", "♣️"), (deck_color(0), "")]


def test_a_starter_is_printed_under_its_title():
    names = ("workshop:push-your-luck (changed)", "push-your-luck")
    titles = [Edition.unnumbered(name, declaring("")).title for name in names]
    assert titles == ["Pearl Divers", "push-your-luck"]
