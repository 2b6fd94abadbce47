from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.loading.registry import game_named, games
from rules.problems import Refused
from rules.rulesets import preset
from rules.versions.variant_files import read_variant, write_variant
from tests.rules.sheets.decks import characters, quick
from tests.toy_games import HighCard, HighCardSettings

KEPT = Path(__file__).with_name("format-1.toml").read_text(encoding="utf-8")
DUEL = preset(game_named("shape-duel"))


def read(text):
    return read_variant(text.encode(), "mine.toml")


@pytest.mark.parametrize(
    ("slug", "name"), [(slug, name) for slug, game in games().items() for name in game.presets]
)
def test_every_preset_comes_back_the_same(slug, name):
    ruleset = preset(game_named(slug), name)
    assert read(write_variant('A "name"', ruleset)) == ('A "name"', ruleset)


@quick(80)
@given(st.lists(characters(), min_size=1, max_size=3))
def test_any_rows_come_back_the_same(rows):
    ruleset = DUEL.changed({"ties": "nobody"}, {"characters": rows})
    assert read(write_variant("x", ruleset))[1] == ruleset


def test_a_file_of_format_1_is_still_read():
    name, ruleset = read(KEPT)
    assert name == "Kept since format 1"
    kept = {
        "turn_limit": 250,
        "stack_size": 2,
        "siblings": 2,
        "defense_formula": "product",
        "ties": "nobody",
        "die": (1, 2, 3, 4),
        "escape_on": (),
        "escape_needs_activation": False,
        "attack_on": (4,),
        "defense_on": (1, 2),
        "defense_bonus": "multiply",
    }
    assert ruleset.settings.model_dump(include=set(kept)) == kept
    assert [
        (row.name, row.edges, row.symmetry, row.age, row.reciprocal, row.bonus, row.copies)
        for row in ruleset.sheets["characters"]
    ] == [
        ("Zoë\nthe Third", 3, 0.25, 11, 2, ("attack", "escape"), 3),
        ("=Wedge", 5, 1.125, 9, 4, (), 1),
    ]


def test_what_a_file_leaves_out_is_standard():
    name, ruleset = read('game = "shape-duel"\n[settings]\nties = "Attacker"')
    assert (name, ruleset) == ("mine.toml", DUEL.changed({"ties": "attacker"}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(encoding):
    assert read_variant(KEPT.replace("\n", "\r\n").encode(encoding), "x") == read(KEPT)


@pytest.mark.parametrize("typed", ['"\\"{}"', "'{}'", '"""\n""{}\n"""', "'''{}''''", "'x' # {}"])
def test_dots_in_a_text_are_no_key(typed):
    dotted = typed.format("a." * 20)
    assert read(KEPT.replace('"Kept since format 1"', dotted))[1] == read(KEPT)[1]


def test_the_fullest_sheet_comes_back():
    standard = preset(game_named("free-table"))
    sheet = standard.game.sheets[0]
    lines = (f"Card {number},{'龍' * 480}\n" for number in range(1000))
    half = sheet.read("".join(["name,text\n", *islice(lines, 500)]).encode()).rows
    rest = sheet.read("".join(["name,text\n", *lines]).encode()).rows
    ruleset = standard.changed(sheets={sheet.name: [*half, *rest]})
    assert read(write_variant("Full", ruleset))[1] == ruleset


def test_a_name_is_short_and_cannot_steer_a_terminal():
    name, _ = read(KEPT.replace("Kept since", "\\u001b[2J\\n" + "x" * 200))
    assert name == "[2J " + "x" * 75


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 3\nnew = 1", 'reads format 1 or 2, not "3"'),
        ("format = 1", "format = ", "line 3"),
        ("format = 1", "format =\xa01", "no-break spaces"),
        ("format = 1", f"format = {'[' * 5000}", "nested too deeply"),
        ("format = 1", f"{'a.' * 30_000}a = 1", "at most 8 parts"),
        ("format = 1", '["a" . ' + '"a" . ' * 8 + "a]", "at most 8 parts"),
        ("format = 1", f"b = {{c = '#', {'a.' * 30_000}a = 1}}", "at most 8 parts"),
        ("format = 1", "".join(f"[a{n}.b.c]\n" for n in range(10_001)), "10,000 keys"),
        ("format = 1", f"a = [{'1,' * 800_000}]", "limit of 1,500,000 characters"),
        ("format = 1", f"a = '{'a' * 8_000_000}'", "limit of 8,000,000 bytes"),
        ("format = 1", f"format = 0x{'f' * 9000}", "reads format 1"),
        ('game = "shape-duel"', "", "names no game"),
        ("shape-duel", "shape-dual", 'Did you mean "shape-duel"?'),
        ('"Kept since format 1"', "[1]", "name must be text"),
        ("[settings]", "[setings]", 'Did you mean "settings"?'),
        ("[settings]", "[[settings]]", "must each be a table"),
        ("stack_size", "stacksize", "setting stacksize: There is no such name. Did you mean"),
        ("stack_size = 2", "stack_size = 2020-01-01", "setting stack_size"),
        ("stack_size = 2", "stack_size = 50", "Too few cards"),
        ("die = [1, 2, 3, 4]", f"die = 0x{'f' * 9000}", "setting die"),
        ("sheets.characters", "sheets.character", 'Did you mean "characters"?'),
        ("edges = 5", 'edges = "five"', "sheet characters, row 2, column edges"),
        ("copies = 1", "copise = 4", 'row 2: There is no column "copise"'),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_named_with_its_cause(old, new, words):
    with pytest.raises(Refused) as caught:
        read(KEPT.replace(old, new))
    assert str(caught.value).startswith("mine.toml")
    assert words in str(caught.value)


@quick(200)
@given(
    st.integers(0, len(KEPT.splitlines()) - 1),
    st.sampled_from(["{}", "[[]]", "[{}]", "true", "nan", "-1", '""', "12:00:00", "{a = 1}"])
    | st.text(max_size=5),
)
def test_any_value_gives_a_playable_ruleset_or_a_refusal(place, value):
    lines = KEPT.splitlines()
    lines[place] = f"{lines[place].partition('=')[0].strip('[]')}= {value}"
    try:
        outcome = read("\n".join(lines))[1].player_counts()
    except Refused as error:
        outcome = all(problem.file == "mine.toml" for problem in error.problems)
    assert outcome


def test_an_empty_setting_comes_back_empty_whatever_its_default(monkeypatch):
    class Capped(HighCardSettings):
        cap: int | None = 5

    game = type("Game", (HighCard,), {"settings": Capped})()
    monkeypatch.setitem(games(), game.slug, game)
    assert read(write_variant("x", preset(game).changed({"cap": None})))[1].settings.cap is None
