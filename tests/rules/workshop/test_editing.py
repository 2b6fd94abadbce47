"""What the editor is told about the language and about a draft."""

import re

import pytest

from rules.loading.registry import game_named
from rules.workshop.compiler.choices import CHOICES, MENUS, OPTIONS
from rules.workshop.compiler.library import FUNCTIONS
from rules.workshop.compiler.methods import ATTRIBUTES, METHODS, PLAIN
from rules.workshop.compiler.turns import COURSES
from rules.workshop.editing.form_shape import form_shape
from rules.workshop.editing.names import names_in
from rules.workshop.editing.vocabulary import vocabulary
from tests.sites import ROOT

RULES = """players = seats(2)
Tide = one_of("high", "low")
goal = setting(6, 1, 60, "The shells that win.")
ending = setting("sudden", ["sudden", "even"])
finds = metric("Finds", share=True)
class Card:
    effect: Effect
    tide: Tide
    worth: int = 1
    when: Trigger
    then: Effect
class Player:
    basket = row()  # Shells lie here.
beach = pile(cards)
found = event(finder=Player, heard_in=Player.basket)
def best(zone):
    "The dearest shell."
    dearest = max(zone, key=lambda card: card.worth)
    return dearest
def play():
    for player in turns():
        mistake += no_such_name
        shell = best(beach)
        rest = beach.where(tide="low")
"""


def by_name(words):
    return {word["name"]: word for word in words}


def test_every_word_of_the_compiler_is_offered_with_help():
    words = vocabulary()
    assert by_name(words["functions"]).keys() >= {*FUNCTIONS, *CHOICES, *COURSES, *MENUS, *OPTIONS}
    members = {(type.split()[0], w["name"]) for type, own in words["members"].items() for w in own}
    tables = [*ATTRIBUTES.items(), *METHODS.items()]
    wanted = {(kind, word.name) for kind, table in tables for word in table.values()}
    wanted = {("zone" if kind == "things" else kind, name) for kind, name in wanted}
    assert members >= {*wanted, *PLAIN}
    every = [words["functions"], words["declarations"], *words["members"].values()]
    assert [word["name"] for own in every for word in own if not word["help"]] == []


def test_the_reference_has_every_word_that_is_offered():
    words = vocabulary()
    reference = (ROOT / "docs/rules-reference.md").read_text()
    shown = set(re.findall(r"\w+", " ".join(re.findall("`([^`]+)`", reference))))
    every = [words["functions"], words["declarations"], *words["members"].values()]
    assert {word["name"] for own in every for word in own} - shown == set()


@pytest.mark.parametrize(
    ("type", "name", "gives"),
    [
        ("player", "others", "list player"),
        ("zone", "deal", "card"),
        ("board", "where", "list cell"),
        ("list die", "roll", "list number"),
        ("list card", "roll", None),
        ("list player", "move_all", None),
        ("card", "out", None),
    ],
)
def test_a_type_has_the_words_that_suit_it(type, name, gives):
    assert by_name(vocabulary()["members"][type]).get(name, {}).get("type") == gives


def test_a_function_says_whose_things_it_gives():
    words = by_name(vocabulary()["functions"])
    got = [(words[n]["follows"], words[n]["many"]) for n in ("choose", "choose_several", "sorted")]
    assert got == [(1, False), (1, True), (0, True)]


def test_names_have_their_types_despite_a_mistake():
    names = names_in(RULES)
    functions = by_name(names["functions"])
    types = functions["play"]["locals"]
    assert (types["shell"], types["rest"]) == ("card", "list card")
    best, found = functions["best"], functions["found"]
    assert (best["usage"], best["help"], best["type"]) == (
        "best(zone)",
        "The dearest shell.",
        "card",
    )
    assert (found["event"], found["locals"]) == (True, {"finder": "player"})
    assert names["members"]["player"] == [
        {"name": "basket", "type": "zone", "help": "`basket = row()  # Shells lie here.`"}
    ]
    assert {"worth", "effect"} <= by_name(names["members"]["card"]).keys()
    top = by_name(names["top"])
    assert (top["current_player"]["type"], top["beach"]["type"]) == ("player", "zone")
    assert [name for name in top if not top[name]["help"]] == []
    assert names["texts"] == ["even", "high", "low", "sudden"]


def test_the_forms_follow_the_declarations():
    shape = form_shape(game_named("workshop").for_rules(RULES))
    goal, ending, *others = shape["settings"]
    assert [goal[key] for key in ("default", "low", "high", "kind")] == ["6", "1", "60", "number"]
    assert [value for value, _ in ending["choices"]] == ["sudden", "even"]
    assert "turn_limit" in by_name(others)
    columns = by_name(shape["sheets"][0]["columns"])
    assert " ".join(columns).startswith("name copies tide worth text effect when then ")
    assert (columns["tide"]["choices"], columns["when"]["then"]) == (["high", "low"], "then")
    assert [name for name in columns if columns[name]["rules"]] == ["effect", "when", "then"]
    assert shape["metrics"] == [{"name": "finds", "label": "Finds", "share": True}]
