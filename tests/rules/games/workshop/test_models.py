"""The settings and columns that rules declare."""

import pickle
import warnings

import pytest

from rules.games.workshop import preparing
from rules.games.workshop.game import GAME
from rules.loading.registry import game_named, game_of
from rules.problems import Refused
from rules.rulesets import from_data, preset
from rules.sheets.writing import sheet_file, workbook
from rules.versions.variant_files import read_variant, write_variant
from rules.workshop.machine.limits import REVISION
from tests.rules.games.workshop.written import declaring, shop

SETTINGS = """
    size = setting(3, 1, 9, "Cells along a side.")
    rate = setting(0.5, 0, 2)
    open = setting(True)
    wild = setting("8")
    mode = setting("sum", ["sum", "product"])
    faces = setting([1, 6], 1, 6)
    woods = setting(["oak"], ["oak", "red elm"])
    turn_limit = setting(40, 0, 99999)
"""
COLUMNS = """
    Wood = one_of("green", "tree", "green tree", "8")
    Hue = one_of("crimson", "blue")
    class Card:
        HP: int
        cost: int = 2
        odds: float
        rare: bool
        rank: str
        wood: Wood
        woods: list[Wood]
        tags: list[str]
        steps: list[float] = [1.5]
        color: Hue
        deck: str = "Main"
        effect: Effect
        worth: Formula
        fits: Condition
    deck = pile(cards)
"""
EFFECT = 'if me.seat == 0:\n    say("One\\nTwo")\n\n    # - "quoted"\n    pass'


@pytest.fixture(scope="module")
def sheet():
    return declaring(COLUMNS).game.sheets[0]


def problems(read, *arguments, **named):
    with pytest.raises(Refused) as caught:
        read(*arguments, **named)
    return caught.value.problems


def test_settings_take_values_as_they_are_typed():
    typed = {"rate": "1.25", "open": "no", "wild": 7, "mode": "Product", "faces": "2,3"}
    settings = declaring(SETTINGS, typed | {"woods": "Red Elm oak"}).settings
    assert settings.model_dump() == {
        "turn_limit": 40,
        "designer": "",
        "card_size": "",
        "size": 3,
        "rate": 1.25,
        "open": False,
        "wild": "7",
        "mode": "product",
        "faces": (2, 3),
        "woods": ("red elm", "oak"),
    }
    assert type(settings).model_fields["size"].description == "Cells along a side."


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("size", 10, "over the limit of 9"),
        ("size", 1.5, "not a whole number"),
        ("rate", 0.12345, "more than 4 decimal places"),
        ("mode", "sun", 'Did you mean "sum"?'),
        ("faces", "1 7", "over the limit of 6"),
        ("faces", [1] * 101, "100 entries"),
        ("woods", "elm", "is not known"),
        ("turn_limit", 0, "below the minimum of 1"),
        ("turn_limit", 10_001, "over the limit of 10,000"),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value, words):
    [problem] = problems(declaring, SETTINGS, {name: value})
    assert (problem.setting, words in problem.message) == (name, True), problem


@pytest.mark.parametrize(
    "lines",
    [
        *(f"\n{name} = setting(1)" for name in ("copy", "model_dump", "headings", "designer")),
        *(f"class Card:\n    {name}: int" for name in ("json", "model_config", "cls", "Copies")),
        '\nturn_limit = setting("many")',
        "\nturn_limit = setting(0)",
        '\ncut_off = metric("Cuts")',
    ],
)
def test_a_name_that_cannot_work_is_refused_at_its_line(lines):
    [problem] = problems(declaring, f"x = 0\n{lines.strip()}")
    assert (problem.text, problem.line) == ("rules", 3 + lines.startswith("class"))


def test_names_near_pydantics_own_work_without_a_warning():
    with warnings.catch_warnings(action="error"):
        ruleset = declaring(
            "model_dump_rate = setting(2)\nclass Card:\n    self: int\n    count: int",
            cards="name,self,count\nImp,4,5",
        )
    [row] = ruleset.sheets["cards"]
    assert (ruleset.settings.model_dump_rate, row.self, row.count, row.copies) == (2, 4, 5, 1)


def test_an_empty_cell_stays_empty_and_the_rules_see_its_default():
    ruleset = declaring(COLUMNS, cards="name,hp,cost\nImp,,\nOgre,9,0")
    assert [(row.HP, row.cost) for row in ruleset.sheets["cards"]] == [(None, None), (9, 0)]
    cells = [piece.design.cells for piece in preparing.pieces(ruleset)]
    assert [(each["cost"], each["steps"], each["deck"]) for each in cells] == [
        (2, (1.5,), "Main"),
        (0, (1.5,), "Main"),
    ]


def test_a_german_spreadsheet_gives_the_same_rows(sheet):
    clean = "name,odds,steps,rare,wood,fits\nCafé,0.5,1.5 2,true,green tree,True\n"
    saved = (
        "Deck;;\r\n\r\nName; Odds ;STEPS;Rare;Wood;Fits\r\nCafé;0,5;1,5 2;Yes;Green Tree;TRUE\r\n"
    )
    reading = sheet.read(saved.encode("cp1252"))
    assert (reading.rows, reading.numbers) == (sheet.read(clean.encode()).rows, (4,))
    assert (reading.rows[0].steps, reading.rows[0].fits) == ((1.5, 2), "True")


@pytest.mark.parametrize(
    ("cell", "entries"),
    [("green tree 8", ("green tree", "8")), ('"green, tree"', ("green", "tree"))],
)
def test_a_list_keeps_names_of_several_words(sheet, cell, entries):
    assert sheet.read(f"name,woods\nImp,{cell}".encode()).rows[0].woods == entries


@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("HP", "none", "not a whole number"),
        ("HP", "2147483648", "over the limit of 2,147,483,647"),
        ("odds", "0.00001", "more than 4 decimal places"),
        ("odds", "-214749", "below the minimum of -214,748"),
        ("wood", "gren", 'Did you mean "green"?'),
        ("woods", "tree gren", 'Did you mean "green"?'),
        ("tags", '"dark wood, stone"', "several words"),
        ("color", "red", "is not known"),
        ("effect", "x" * 2001, "2000 characters"),
        ("copies", "1000000", "over the limit of 100"),
    ],
)
def test_a_bad_cell_is_refused_at_its_place(sheet, column, cell, words):
    [problem] = problems(sheet.read, f"name,{column}\nImp,\nOgre,{cell}".encode())
    assert (problem.row, problem.column, words in problem.message) == (3, column, True), problem


@pytest.fixture(scope="module")
def filled(sheet):
    records = [
        {"name": "Imp", "HP": 3, "rank": 8, "wood": 8, "woods": ["green", "tree"], "worth": -2},
        {"name": "Ogre", "effect": EFFECT, "color": "crimson", "rare": False, "tags": ["a", "b"]},
        {"name": "Draft", "copies": 0, "HP": "many", "effect": EFFECT},
    ]
    return declaring(COLUMNS).changed(sheets={"cards": sheet.from_records(records).all_rows})


@pytest.mark.parametrize("kind", ["csv", "tsv", "json", "xlsx", "ods"])
def test_cells_come_back_the_same_from_every_file(sheet, filled, kind):
    rows = filled.all_rows("cards")
    assert [row.effect for row in rows] == ["", EFFECT, EFFECT]
    file = (
        workbook([(sheet, rows)], kind)
        if kind in ("xlsx", "ods")
        else sheet_file(sheet, rows, kind)
    )
    assert sheet.read(file).all_rows == rows


def test_a_ruleset_comes_back_the_same_from_a_variant_file_and_a_pickle(filled):
    assert read_variant(write_variant("Mine", filled).encode(), "mine.toml")[1] == filled
    assert pickle.loads(pickle.dumps(filled)) == filled


def test_workshops_shape_duel_reads_the_built_in_games_cards():
    built_in = game_named("shape-duel").sheets[0]
    [sheet] = preset(GAME, "shape-duel").game.sheets
    rows = sheet.read(built_in.standard_file.read_bytes()).rows
    for ours, theirs in zip(rows, built_in.standard_rows, strict=True):
        assert (ours.name, ours.symmetry, {*ours.bonus}) == (
            theirs.name,
            theirs.symmetry,
            {*theirs.bonus},
        )


def test_the_language_is_stored_and_a_newer_one_is_refused():
    data = shop().to_data()
    assert data["language"] == REVISION
    assert f"language = {REVISION}\n" in write_variant("Mine", shop())
    for read in (from_data, game_of):
        assert "newer Playbench" in problems(read, data | {"language": REVISION + 1})[0].message
        assert "revision's number" in problems(read, data | {"language": "one"})[0].message
    assert "language" not in preset(game_named("free-table")).to_data()


def test_standard_is_another_name_for_crazy_eights():
    assert preset(GAME) == preset(GAME, "crazy-eights")
    assert "standard" not in GAME.presets


def test_conflicts_link_each_number_of_players_once(monkeypatch):
    linked, link = [], preparing.link
    monkeypatch.setattr(preparing, "link", lambda *given: linked.append(given[-1]) or link(*given))
    for _ in range(3):
        assert from_data(shop(goal=29).to_data()).player_counts() == [2, 3]
    assert sorted(set(linked)) == [2, 3]
    linked.clear()
    from_data(shop(goal=29).to_data())
    assert linked == []
