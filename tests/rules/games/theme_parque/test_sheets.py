"""What a designer writes in the sheets, and what is refused."""

import pytest

from rules.games.theme_parque.game import GAME
from rules.games.theme_parque.settings import ITEMS, ItemRow
from rules.problems import Refused
from rules.rulesets import preset
from tests.rules.games.theme_parque.positions import row

STANDARD = preset(GAME)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Carusel | Tree", 'no item or path "Carusel". Did you mean "carousel"'),
        ("path we | Carousel", "may not open onto an attraction"),
        ("Office | Toilet", "keeps attractions and stalls away"),
        ("path | Tree", "needs an open side"),
        ("Tree n | Tree", "has no open sides"),
        ("Track bend ns | Tree", "has two neighbouring open sides"),
    ],
)
def test_a_bad_frozen_domino_is_refused_by_name(text, words):
    with pytest.raises(Refused, match=f'sheet dominoes: "{text[:4]}.*{words}'):
        STANDARD.changed(sheets={"dominoes": [row(text), row("Carousel | Tree", copies=40)]})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Hut,stall,1,min_queue,2", "column effect.*not for the kind stall"),
        ("Hut,stall,1,needs_path,2", 'column effect.*Did you mean "needs_paths"'),
        ("Hut,stall,1,share_of_attraction,", "column amount.*minimum of 1"),
        ("Hut,stall,1,,2", "column amount.*takes no amount"),
        ("Hedge,decoration,2,,", "column value.*scores nothing itself"),
        ("Hut,stall,,,", "column value.*needs a value of 1 or more"),
        ("Halt,track,,station,", "column effect.*needs a value of 1 or more"),
        ("Rail,track,0,,", "column effect.*station, straight, bend"),
        ("Rare queue,stall,1,,", "column name.*kind of path"),
    ],
)
def test_a_bad_item_is_refused_by_row_and_column(line, words):
    with pytest.raises(Refused, match=f"row 2, {words}"):
        ITEMS.read(f"name,kind,value,effect,amount\n{line}\n".encode())


def item(name, kind="stall", copies=40, **cells):
    return ItemRow(name=name, kind=kind, value=int(kind == "stall"), copies=copies, **cells)


@pytest.mark.parametrize(
    ("values", "items", "words"),
    [
        ({"double_scorable": 0.5}, None, "double_scorable.*asks for 25.*only 13"),
        (
            {"shape_mix": [0, 0, 0, 0, 1], "min_dead_ends": 0},
            [item("Hut", copies=41)],
            "find no partner",
        ),
        ({"path_mix": [0, 0, 0]}, None, "needs a number above 0"),
        ({"nearby": 6}, None, "neither 4 nor 8"),
        (
            {"paths_per_item": 5},
            [item("Hut", copies=100), item("Den")],
            "420 dominoes.*limit of 300",
        ),
        ({}, [item("Hut", copies=4)], "Too few dominoes"),
        ({}, [item("Hut"), item("hut")], 'Two rows are named "hut"'),
        ({}, [item("Hut", set="thrills")], "No row is in the base set"),
        ({"double_scorable": 0}, [item("Elm", "decoration")], "no attraction or stall"),
    ],
)
def test_what_cannot_work_is_refused(values, items, words):
    with pytest.raises(Refused, match=words):
        STANDARD.changed(values, {"items": items} if items else {})


def test_the_rulebook_has_the_variants_own_numbers_and_items():
    def text(ruleset):
        return " ".join(line for part in GAME.rulebook(ruleset) for line in part.paragraphs)

    usual, early = text(STANDARD), text(preset(GAME, "before-playtest"))
    for words in ("hand of 4", "8 cells around", "takes a last turn"):
        assert words in usual
        assert words not in early
    assert "Kiosk, 4 (2 in the deck). Needs 3 regular path cells nearby." in usual
    assert ("Station" in usual, "Station" in text(preset(GAME, "all-expansions"))) == (False, True)
