"""Tabs and further files as decks, and the lists of games that declare their columns."""

import pytest

from rules.games.free_table.game import GAME
from rules.problems import Refused
from rules.rulesets import preset, split_reference
from rules.sheets.lists.reading import ListRefused, read_list
from rules.sheets.writing import workbook
from tests.rules.games.workshop.written import declaring
from tests.rules.sheets.lists.uploads import book, names, read, roles_of, said

BUGS = "Name,Kind,Text;Moth,Flier,Fly.;Ant,Digger,Dig."


def decks(reading):
    return [(row.name, row.deck) for row in reading.rows]


def test_tabs_with_different_columns_are_joined():
    reading = read(book(Cards="Name,Cost,Text;Moth,1,Fly.", Weather="Event,Qty,Effect;Fog,2,Hide."))
    assert decks(reading) == [("Moth", "Cards"), ("Fog", "Weather")]
    assert [(row.text, row.copies) for row in reading.rows] == [("Fly.", 1), ("Hide.", 2)]
    assert 'There are 3 cards in 2 decks: "Cards" (1), "Weather" (2).' in reading.notices


@pytest.mark.parametrize(
    ("tab", "rows", "reason"),
    [
        ("Read_me", "Shuffle well.;Then deal five cards to each player.", "no card list"),
        ("Sheet2", "Flier,1;Digger,1", "no card list"),
        ("Tally", "Kind,Count;Flier,1;Digger,1", "no card list"),
        ("Edits", "Date,Change;2024-01-02,Cheaper moths.", "no card list"),
        ("Keywords", "Name,Description;Shy,It hides from lamps.", "no card list"),
        ("Old_cards", "Name,Kind,Text;Flea,Jumper,Hop.", "named like cards that are not in use"),
        ("Copy_of_Bugs", BUGS, "it repeats other tabs"),
        ("Secret", "Name,Text;Flea,Hop.", "hidden"),
        ("Board", "name;Map", "the sheet boards"),
        ("Blank", "", "no rows"),
    ],
)
def test_a_tab_that_is_left_out_is_named(tab, rows, reason):
    reading = read(book(hidden=["Secret"], **{tab: rows, "Bugs": BUGS}))
    assert decks(reading) == [("Moth", ""), ("Ant", "")]
    assert f'These tabs are left out: "{tab.replace("_", " ")}" ({reason}).' in reading.notices


@pytest.mark.parametrize(
    ("tab", "rows"),
    [
        ("Rules", "Name,Kind,Text;Draw Two,Law,Draw two."),
        ("Old_Gods", "Name,Text;The Lamp,Shine."),
        ("Player_2", BUGS),
        ("Weather", "Fog;Hail"),
    ],
)
def test_a_deck_may_be_called_anything(tab, rows):
    assert [each.read for each in read(book(Bugs=BUGS, **{tab: rows})).tabs] == [True, True]


def test_ticks_overrule_and_are_kept():
    content = book(
        hidden=["Secret"], Bugs=BUGS, Secret="Name;Flea", Fish="Name;Eel", boards="name;Map"
    )
    ticked = read(content, tabs={"secret": True, "Bugs": False})
    assert decks(ticked) == [("Flea", "Secret"), ("Eel", "Fish")]
    assert decks(read(content, ticked.texts["columns"])) == decks(ticked)
    with pytest.raises(ListRefused, match="as chosen") as refusal:
        read(content, tabs={"Bugs": False, "Fish": False, "Secret": False})
    assert len(refusal.value.tabs) == 4


def test_a_second_file_is_a_second_deck():
    files = [("in/night_bugs.csv", b"Name\nMoth"), ("day.tsv", b"Title\tDeck\nAnt\t\nBee\tHive")]
    reading = read_list(GAME, GAME.sheets[0], files)
    assert decks(reading) == [("Moth", "night bugs"), ("Ant", "day"), ("Bee", "Hive")]
    assert reading.files == ("in/night_bugs.csv", "day.tsv", "day.tsv")


@pytest.fixture(scope="module")
def game():
    return declaring("class Card:\n    cost: int\n").game


def test_a_declared_sheet_gets_the_same_guesses(game):
    text = (
        "No,Title,Cost,Amount,Effect,Image,Notes,Back\n1,Moth,2,x3,Fly.,m.png,meh,b.png\n2,,,,,,,"
    )
    reading = read(text, game=game)
    assert [row.model_dump(exclude_defaults=True) for row in reading.rows] == [
        {"name": "Moth", "cost": 2, "copies": 3, "text": "Fly.", "art": "m.png"}
    ]
    assert roles_of(reading) == "note name number copies text art note note"
    assert 'not used: "No", "Notes", "Back"' in said(reading)
    assert "no card in them: row 3" in said(reading)


def test_a_declared_sheet_reads_the_tabs_that_have_its_columns(game):
    content = book(A="Name,Cost;Moth,1", B="Card,Cost;Ant,2", C="Name,Size;Lawn,3")
    assert names(read(content, game=game)) == ["Moth", "Ant"]
    with pytest.raises(Refused, match=r'list.csv, tab "B", sheet cards, row 3, column cost: "few"'):
        read(book(A="Name,Cost;Moth,1", B="Name,Cost;Ant,2;Bee,few"), game=game)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,cost,qty\nMoth,1,2-3", "row 2, column copies"),
        ("name,costs\nMoth,1", 'Is "costs" meant to be it'),
        ("name,cost\nMoth,1\n,2", "row 3, column name: This is empty"),
        ("name,cost\nMoth,1,2", "row 2: This row has 3 cells"),
        ("Moth,1\nAnt,2", "No row names the columns"),
    ],
    ids=range(5),
)
def test_a_declared_sheet_is_still_strict(game, text, words):
    with pytest.raises(Refused, match=words):
        read(text, game=game)


@pytest.mark.parametrize("reference", ["free-table", "workshop:feed-the-beast-1"])
def test_an_exported_workbook_reads_back_unchanged(reference):
    ruleset = preset(*split_reference(reference))
    sheets = [(sheet, ruleset.all_rows(sheet.name)) for sheet in ruleset.game.sheets]
    files = [("all.ods", workbook(sheets, "ods"))]
    assert any(rows for _, rows in sheets)
    for sheet, rows in sheets:
        assert read_list(ruleset.game, sheet, files).all_rows == rows
