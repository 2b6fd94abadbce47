"""A designer's card list and settings."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.export.pieces import pieces_of
from rules.drawing.faces import Icon, Picture, Text
from rules.drawing.printed import illustrated_faces
from rules.engine.rng import seeded
from rules.game import Section
from rules.games.free_table import names
from rules.games.free_table.game import GAME
from rules.games.free_table.settings import CARDS
from rules.problems import Refused
from rules.rulesets import preset
from rules.versions.changes import row_changes, setting_changes

LIST = "Name,Text,Qty,Mana Cost,Power,Tribe,Notes\nImp,Bites.,3,1,2,Demon,Too strong by half\n"


def mine(text=LIST, **changes):
    return preset(GAME).changed(changes, {"cards": CARDS.read(text.encode()).rows})


def words(ruleset):
    """The first face's texts, from the top and the left."""
    shapes = next(iter(GAME.faces(ruleset))).shapes
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    return [text.text for text in sorted(texts, key=lambda text: (text.box.y, text.box.x))]


def test_a_list_of_names_alone_is_a_game():
    ruleset = mine("name\nOak\nAsh\nElm\n")
    state = ruleset.prepare(2).start(seeded(1), None)
    assert [len(state.cards[hand]) for hand in state.equipment.hands] == [2, 1]
    assert [face.key for face in GAME.faces(ruleset)] == [
        *("cards/Oak", "cards/Ash", "cards/Elm", "back")
    ]


def test_columns_find_places_or_go_where_they_are_told():
    assert words(mine()) == ["Imp", "1", "2", "Demon", "Bites.\nNotes: Too strong by half"]
    told = mine(subtitle="Tribe", bottom_right="Mana Cost", other_columns="hide")
    assert words(told) == ["Imp", "2", "Demon", "Bites.", "1"]
    assert "Too strong" not in str(told.prepare(2).start(seeded(1), None).view(0))


def test_uploaded_art_is_the_cards_picture():
    picture = "ab" * 16
    face = next(illustrated_faces(mine(f"name,icon,art\nImp,👿,imp.png#{picture}\n")))
    [shown] = [shape for shape in face.shapes if isinstance(shape, Picture | Icon)]
    assert (shown.art, shown.box.width) == (f"\x02{picture}", 634)


def test_zones_counters_and_dice_are_read_as_typed():
    assert names.zone_names(" Market  row;Bin,\n", 8) == ["Market row", "Bin"]
    assert names.counters("Points, Life: 20, Debt −3", 6) == [
        *(("Points", 0), ("Life", 20), ("Debt", -3))
    ]
    assert [(die.name, len(die.faces)) for die in names.dice("2D6, Red d8, Sky: sun / rain")] == [
        *(("d6", 6), ("d6", 6), ("Red", 8), ("Sky", 2))
    ]


def test_a_diff_shows_own_columns_and_the_changed_part_of_long_rules():
    old = mine(rules="a" * 5000 + " Draw 2. " + "z" * 5000).to_data()
    new = mine(LIST.replace("Demon", "Pet"), rules="a" * 5000 + " Draw 3. " + "z" * 5000).to_data()
    [rules], [row] = setting_changes(old, new), row_changes(old, new)
    assert ("Draw 2." in rules.old, "Draw 3." in rules.new, len(rules.new)) == (True, True, 213)
    assert str(row) == "Imp: tribe Demon → Pet"


def test_rules_become_sections():
    ruleset = mine(rules="Be\nnice.\n\n# Turn\n1. Draw <b>\n2. Play\n#1 wins")
    opening, set_up, turn = GAME.rulebook(ruleset)
    assert set_up.title == "Components and set-up"
    assert [opening, turn] == [
        Section("Rules", ["Be nice."]),
        Section("Turn", ["1. Draw <b>", "2. Play #1 wins"]),
    ]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"dice": "six"}, 'setting dice: "six" holds "six", which is no die'),
        ({"dice": "13d6"}, "more than 12 dice"),
        ({"dice": "d1"}, "2 to 1,000 sides"),
        ({"counters": "Life 2.5"}, "a whole number"),
        ({"counters": "Life 10000"}, "at most 9,999"),
        ({"player_rows": "a,b,c,d"}, "more than 3 entries"),
        ({"rows": "x" * 31}, "more than 30 characters"),
        ({"top_left": "pwer"}, 'setting top_left: No card fills .* Did you mean "power"'),
        ({"rules": "x" * 20_001}, "limit of 20000"),
        ({"text": "name,copies\n" + "a,100\n" * 11}, "1,100 cards, over the limit of 1,000"),
        ({"text": "name,deck\n" + "".join(f"a,{n}\n" for n in range(51))}, "51 decks"),
        ({"text": "name,color\na,mauve\n"}, "row 2, column color: .* one of blue, red"),
    ],
    ids=range(12),
)
def test_what_will_not_do_is_refused(changes, complaint):
    with pytest.raises(Refused, match=complaint):
        mine(**changes)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.sampled_from(["dice", "player_counters", "rows"]), st.text("d016 ,:/-.aé２²", max_size=12)
)
def test_any_text_is_refused_or_makes_a_table(setting, text):
    with suppress(Refused):
        state = preset(GAME).changed({setting: text}).prepare(2).start(seeded(1), None)
        assert all(part["name"] for part in state.view(0)["tabletop"])


def test_each_deck_is_printed_with_its_own_back():
    ruleset = mine("name,deck\nOak,Trees\nRain,Weather\nAsh,trees\n")
    pieces = pieces_of(illustrated_faces(ruleset), lambda *_: None)
    backs = [piece.back.key for piece in pieces if piece.copies]
    assert backs == ["back", "back of Weather", "back"]
