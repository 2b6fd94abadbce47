"""Where a list's headings are, which of its rows are cards, and how odd cells are read."""

import json

import pytest

from rules.problems import Refused
from tests.rules.sheets.lists.uploads import book, names, read, roles_of, said

FULL = "Name,Qty,Cost,Text\nMoth,2,1,Fly.\nWasp,3,4,Sting.\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"My bugs,,,\nv3,2025,,\n\n{FULL}", "above the headings: rows 1, 2"),
        (f"[Draft] Cards\n{FULL}", "above the headings: row 1"),
        ("Bugs\n\nCard\nMoth\nWasp", "above the headings: row 1"),
        ("My bugs\nBug,Wings\nMoth,4\nWasp,4", "above the headings: row 1"),
        ("Moth\nWasp", "the first is read as a card"),
        ("Moth,Attack,2\nWasp,Attack,3", "the first is read as a card"),
        ("Moth;1,5\nWasp;2,5", "the first is read as a card"),
        (f"```csv\n{FULL}```", ""),
        ("| Card | Cost |\n|---|---|\n| Moth | 1 |\n| Wasp | 2 |", "no card in them: row 2"),
        ("Name,Moth,Wasp\nCost,1,2\nText,Fly.,Sting.", ""),
        ("Name,Qty,,Name,Qty\nMoth,1,,Wasp,2", ""),
        ("Name,Qty,Cost\n,pcs,$\nMoth,1,2\nWasp,2,3", "no card in them: row 2"),
        ("Name,Qty\nMoth,1\nName,Qty\nWasp,2", ""),
        ("Name,Cost\nMoth,1\n\nTitle,Effect,Power\nWasp,Sting.,2", ""),
        (f"{FULL},1,0,\n,1,#DIV/0!,\n", "no card in them: rows 4, 5"),
        (f"{FULL},1,7,Cost: \n,1,7,Cost: \n", "no card in them: rows 4, 5"),
        ("Name,Rare,Image\nMoth,TRUE,m.png\nWasp,FALSE,w.png\n,FALSE,art/.png", "in them: row 4"),
        (f"{FULL}Total,5,,\n", "as totals: row 4"),
        (f"{FULL}Total cards:,5,2.5,\n", "as totals: row 4"),
        (f"{FULL},5,5,\n", "as totals: row 4"),
        (f"{FULL}Total,9,,\n,,0,", "as totals: row 4"),
        (f"{FULL}Average,,2.5,\n", "as totals: row 4"),
        ("#,Name,Qty\n1,Moth,2\n2,Wasp,3\nTotal,,5", "as totals: row 4"),
        (
            "Name,Cost,Text\nFLIERS,,\nMoth,1,Fly.\n-- Others --,,\nWasp,2,Sting.",
            "remarks: rows 2, 4",
        ),
        ("Name,Cost,Text\nFliers\nMoth,1,Fly.\n\nOthers\nWasp,2,Sting.", "remarks: rows 2, 5"),
        ("Count,Name\nFliers,\n2,Moth\n3,Wasp", "remarks: row 2"),
    ],
    ids=range(26),
)
def test_only_the_cards_are_read_and_the_rest_is_named(text, words):
    reading = read(text)
    assert names(reading) == ["Moth", "Wasp"]
    assert words in said(reading)


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("Pebble,,,", "Pebble"),
        ("Total,1,9,Add up every card.", "Total"),
        ("Copy,1,2,Rule", "Copy"),
        (",1,3,Hide.", "‹Hide.›"),
        (",1,3,", "‹3›"),
    ],
)
def test_a_card_that_only_looks_like_something_else_stays(row, name):
    assert names(read(f"{FULL}{row}\nAnt,1,1,Dig.")) == ["Moth", "Wasp", name, "Ant"]


def test_sections_can_be_made_decks():
    text = book(merged=["A2:B2", "A4:B4"], Bugs="Name,Cost;Night;Moth,1;Day;Wasp,2")
    assert roles_of(read(text)) == "name number note"
    assert [row.deck for row in read(text, roles={"Section": "deck"}).rows] == ["Night", "Day"]


def test_sentences_keep_their_commas():
    prompts = ["If it rains, hide.", "Hum a tune.", "Run, hop, then rest."]
    assert [row.text for row in read("\n".join(prompts)).rows] == prompts
    assert [row.text for row in read("\n".join(["Prompt", *prompts])).rows] == prompts
    [row] = read("Name,Text,Qty\nMoth,Fly, then rest.,3").rows
    assert (row.text, row.copies) == ("Fly, then rest.", 3)


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        (",Cost,,Gain,\nName,Wood,Clay,Wood,Clay", "Name,Cost Wood,Cost Clay,Gain Wood,Gain Clay"),
        ("Name,Cost,,Gain,\n,Wood,Clay,Wood,Sand", "Name,Cost Wood,Clay,Gain Wood,Sand"),
        ("Name,Wood,Wood,wood,Clay", "Name,Wood,Wood 2,wood 3,Clay"),
    ],
)
def test_repeated_headings_are_told_apart(text, headings):
    reading = read(f"{text}\nHut,1,2,3,4\nInn,4,3,2,1")
    assert ",".join(column.heading for column in reading.columns) == headings
    assert sorted(reading.rows[0].model_extra.values()) == ["1", "2", "3", "4"]


def test_many_columns_keep_their_order_up_to_a_limit():
    def wide(count):
        return f"name,{','.join(f'pad {n}' for n in range(count))}\nHut{',1' * count}"

    assert read(wide(60)).order == ("name", *(f"pad_{n}" for n in range(60)))
    with pytest.raises(Refused, match="191 own columns, over the limit of 190"):
        read(wide(191))


@pytest.mark.parametrize(
    ("cell", "copies", "doubt"),
    [
        *(("x2", 2, 0), ("3×", 3, 0), ("2.0", 2, 0), ("４", 4, 0), ("two", 2, 0), ("0", 0, 0)),
        *(("2-3", 2, 1), ("?", 1, 1), ("-", 0, 1), ("-2", 1, 1), ("#REF!", 1, 1), ("250", 250, 0)),
    ],
)
def test_an_odd_count_is_read_sensibly(cell, copies, doubt):
    reading = read(f"Name,Qty\nAnt,1\nMoth,{cell}")
    assert sum(row.copies for row in reading.rows) == 1 + copies
    assert (f'"{cell}" under "Qty" is read as {copies}: row 3' in said(reading)) == doubt


@pytest.mark.parametrize("cell", ["1000000", '"1,000,000"', "1e6", "x1001", "9" * 500])
def test_a_million_copies_are_refused(cell):
    with pytest.raises(Refused, match=r"row 2, column copies: .* over the limit of 100"):
        read(f"Name,Qty\nMoth,{cell}")


def test_no_odd_cell_refuses_the_list():
    reading = read(
        f"Name,Text,Cost,Colour,Icon\n{'M' * 90},a\x07b,#REF!,Gold,moth\nAnt,{'z' * 1200},2,red,🐜"
    )
    moth, ant = reading.rows
    assert (len(moth.name), moth.text, moth.art, len(ant.text)) == (80, "a b", "moth", 1000)
    assert moth.model_extra == {"colour": "Gold"}
    for words in ("limit of 80", "control character", "#REF!", '"Gold"', "1,000 characters: row 3"):
        assert words in said(reading)


def test_a_deck_spelt_two_ways_is_one_and_a_near_one_is_named():
    decks = ["Night.", "Night", "Event", "Events", "Age I", "Age II"]
    reading = read("name,deck\n" + "".join(f"Moth,{deck}\n" for deck in decks))
    assert [row.deck for row in reading.rows] == ["Night", *decks[1:]]
    assert reading.notices[1:] == [
        'The deck "Night." is read as "Night".',
        '"Event" and "Events" are two decks. If they are one, spell them alike.',
    ]


MOTH, WASP = {"name": "Moth", "cost": 1}, {"name": "Wasp", "cost": 2}


@pytest.mark.parametrize(
    ("data", "decks"),
    [
        (["Moth", "Wasp"], ""),
        ([["Card", "Cost"], ["Moth", 1], ["Wasp", 2]], ""),
        ({"version": 2, "cards": [MOTH, WASP]}, ""),
        ({"data": {"cards": [MOTH, WASP]}}, ""),
        ({"Moth": {"cost": 1}, "Wasp": {"cost": 2}}, ""),
        ({"Moth": {"cost": {"mud": 1}}, "Wasp": {"cost": {"mud": 2}}}, ""),
        ({"m1": MOTH, "w1": WASP}, ""),
        ({"cards": {"m1": MOTH, "w1": WASP}}, ""),
        ({"meta": {"title": "Bugs"}, "cards": {"m1": MOTH, "w1": WASP}}, ""),
        ({"Moth": 2, "Wasp": 3}, ""),
        ({"title": ["Moth", "Wasp"], "cost": [1, 2]}, ""),
        ({"Night": [MOTH], "Day": [WASP]}, "Night Day"),
        ({"Night": ["Moth"], "Day": ["Wasp"]}, "Night Day"),
        ({"Night": {"Moth": {"cost": 1}}, "Day": {"Wasp": {"cost": 2}}}, "Night Day"),
        ([{"name": "Night", "cards": [MOTH]}, {"name": "Day", "cards": [WASP]}], "Night Day"),
    ],
    ids=range(15),
)
def test_json_of_any_common_shape(data, decks):
    reading = read(json.dumps(data))
    assert names(reading) == ["Moth", "Wasp"]
    assert " ".join(row.deck for row in reading.rows).strip() == decks


def test_lists_and_objects_in_json_become_text():
    card = {"name": "Moth", "tags": ["grey", "shy"], "cost": {"wax": 1}, "text": ["Fly.", "Rest."]}
    reading = read(json.dumps({"game": "Bugs", "cards": [card]}))
    assert reading.rows[0].model_extra == {"tags": "grey, shy", "cost": "wax: 1"}
    assert reading.rows[0].text == "Fly.\nRest."
    assert 'hold no cards, and are left out: "game"' in said(reading)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "The file is empty"),
        ("Name,Text", "no rows"),
        ("Name,Qty\nMoth,0", "Every row has 0 copies"),
        ('[{"name": }]', "Not valid JSON"),
        ('Name,Text\nMoth,"Fly.\nAnt,Dig.', "row 2: A quotation mark is left open"),
        ("Name\n" + "Moth\n" * 1001, "limit of 1,000 rows"),
        ("Name" + ",a" * 199 + "\nMoth" * 1300, "limit of 250,000 cells"),
    ],
    ids=range(7),
)
def test_what_is_no_list_is_refused(text, words):
    with pytest.raises(Refused, match=words):
        read(text)
