"""What a designer writes in the sheets."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from cards.paint.painting import paint
from rules.drawing.faces import Text
from rules.engine.state import REFEREE
from rules.games.feed_the_beast import vocabulary
from rules.games.feed_the_beast.game import GAME
from rules.games.feed_the_beast.settings import ActionRow, BeastRow, FoodRow, MenuRow
from rules.problems import Refused
from rules.rulesets import sheet_named
from rules.viewing import position_for
from tests.rules.games.feed_the_beast.positions import NAMES, STANDARD, Game, steps


def with_beast(**cells):
    return STANDARD.changed({"beast": "yeti"}, {"beasts": [BeastRow(name="Yeti", **cells)]})


def test_a_new_food_action_and_beast_need_no_code():
    sheets = {
        "foods": [*STANDARD.sheets["foods"], FoodRow(name="Ice cream", tier=2, copies=9)],
        "actions": [
            ActionRow(name="Give or take", effect="discard and others draw", amount=2, value=1)
        ],
        "beasts": [BeastRow(name="Yeti", sun="on_turn_end: Gain 2 ICE  CREAM; bar pie")],
    }
    game = Game("bread fish*3", "pie", menu=("Bread", "give or take"), beast="yeti", sheets=sheets)
    game.do("Feed", "Discard", "Discard")
    assert (game.hand(), game.sizes) == ({"fish": 1, "Ice cream": 2}, [3, 3])

    rulebook = " ".join(text for part in GAME.rulebook(game.ruleset) for text in part.paragraphs)
    printed = [
        shape.text
        for face in GAME.faces(game.ruleset)
        for shape in face.shapes
        if isinstance(shape, Text)
    ]
    for words in (
        "After your turn: gain 2 🧀\u00a0Ice cream. It refuses 🥧\u00a0pie, which is barred.",
        "iscard 2 tokens, then all others must draw 2 tokens",
    ):
        assert words in rulebook
        assert words in " ".join(printed)
        assert words in str(game.view).replace("\\xa0", "\u00a0")


def test_an_actions_name_changes_no_word_outside_the_menus():
    actions = [ActionRow(name=name, effect="flip", value=1) for name in ("Draw 1", "change_menu")]
    game = Game("fish*2", "lamb*2", sheets={"actions": actions}).do(
        "Feed", "Feed lamb for the beast"
    )
    assert (game.sizes, game.asked) == ([2, 1], ("Ben", "Pick a menu"))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"sun": "no_rest"}, 'column sun: In the row "Yeti": "no_rest" is not known here. Did you'),
        ({"sun": "capacity 0"}, "capacity takes a number from 1 to 200"),
        ({"sun": "capacity"}, "capacity needs a number"),
        ({"sun": "no_reset 2"}, "no_reset takes no number"),
        ({"sun": "no_reset no_market"}, '"no_market" has no meaning after no_reset'),
        ({"sun": "on_reset"}, "needs a colon and an effect"),
        ({"sun": "no_reset: draw"}, "takes no colon"),
        ({"rule": "on_flip: gain_that_tier"}, "only after on_full_tier"),
        ({"recipe": "lamp"}, 'column recipe: In the row "Yeti": There is no food "lamp". Did you'),
        ({"recipe": "lamb +"}, "A food is missing"),
        ({"recipe": "+".join(["pie"] * 5)}, "of 4 foods each"),
        ({"reward": "flip"}, "column recipe: .* A food is missing"),
        ({"fury": "draw and"}, "A word is missing"),
        ({"fury": "draw 21"}, "from 1 to 20"),
        ({"fury": "draw; no_reset"}, "is not known here"),
        ({"fury": " and ".join(["draw"] * 7)}, "limit of 6 effects"),
        ({"fail": "no_reset"}, "column fail: .* is not known here"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(cells, message):
    with pytest.raises(Refused, match=message):
        with_beast(**cells)


@pytest.mark.parametrize(
    ("settings", "sheets", "message"),
    [
        ({"beast": "dragoon"}, {}, 'setting beast: .* Did you mean "dragon"'),
        ({"hand_size": 38}, {}, "2 players with 38 each need 76"),
        ({"menus": 4}, {}, "Too few menus"),
        ({}, {"foods": STANDARD.sheets["foods"] * 2}, "over the limit of 18"),
        ({}, {"beasts": STANDARD.sheets["beasts"][1:2] * 2}, "more than once"),
        ({}, {"foods": STANDARD.sheets["foods"][:5]}, 'row "dragon": There is no food "lamb"'),
    ],
)
def test_what_cannot_make_a_game_is_refused(settings, sheets, message):
    with pytest.raises(Refused, match=message):
        STANDARD.changed(settings, sheets)


@pytest.mark.parametrize("name", ["salt and pepper", "a+b", "7 up", "flip"])
def test_a_food_needs_a_name_that_a_recipe_can_hold(name):
    with pytest.raises(Refused, match="row 2, column name"):
        sheet_named(GAME, "foods").read(f"name,tier,copies\n{name},1,9".encode())


@pytest.mark.parametrize("name", ["beasts", "victims"])
def test_a_note_under_the_table_is_no_row(name):
    with pytest.raises(Refused, match=r"row 3: .*nothing but a name"):
        sheet_named(GAME, name).read(b"name,recipe\nyeti,fish\nStill to test")


def test_a_beast_that_lacks_its_food_stays_out_of_the_box():
    foods = [row for row in STANDARD.sheets["foods"] if row.name != "nectar"]
    ruleset = STANDARD.changed(sheets={"foods": foods})
    assert "beasts/nessie" not in {face.key for face in GAME.faces(ruleset)}
    assert "for want of a food they name: nessie" in str(GAME.rulebook(ruleset))


def phrase(words, rng):
    name, word = rng.choice(list(words.items()))
    number = rng.choice(word.numbers[:4]) if word.numbers else ""
    return f"{name} {number} {rng.choice(['fish', 'pie']) if word.names else ''}"


def effects(rng):
    def one():
        start = rng.choice(["", "", "may", "everyone", "others may"])
        return f"{start} {phrase(vocabulary.EFFECTS, rng)}"

    return f"{one()} {rng.choice(['and', 'or', 'else'])} {one()}"


def test_any_mix_of_words_makes_a_game_that_ends():
    rng, played = random.Random(1), 0
    for seed in range(120):
        cells = {
            column: f"{phrase(vocabulary.TRAITS, rng)}; "
            f"{phrase(vocabulary.OCCASIONS, rng)}: {effects(rng)}"
            for column in ("rule", "sun", "moon")
        }
        try:
            ruleset = with_beast(
                **cells, recipe="fish", reward=effects(rng), fail=phrase(vocabulary.FAILS, rng)
            )
        except Refused as error:
            assert "gain_that_tier" in str(error)  # noqa: PT017
            continue
        played += 1
        pieces = None
        for made, state in enumerate(steps(ruleset.changed({"turn_limit": 10}), 3, seed, [])):
            pieces = pieces or sorted(state.pieces())
            if made % 10 == 0:
                position_for(state, max(state.seat, 0), NAMES)
        assert sorted(state.pieces()) == pieces
        assert min(food["supply"] for food in state.view(REFEREE)["foods"]) >= 0
    assert played > 80


def test_scrambled_cells_are_read_or_refused():
    rng, read = random.Random(1), 0
    bits = ["draw", "may", "or", "and", ":", ";", "+", "2", "-1", "９", "{0}", "pie", "fury", "\n"]
    for _ in range(400):
        text = " ".join(rng.choices(bits, k=rng.randint(1, 4)))
        with suppress(Refused):
            with_beast(**{rng.choice(["sun", "fury", "recipe"]): text}).prepare(2)
            read += 1
    assert 10 < read < 200


def test_the_longest_rows_fit_their_cards():
    reward = "trade 20 or order_food or feed_extreme 20"
    cost = "bread + fish + pie + lamb or knight + knight"
    cells = {
        f"{kind}_{n}": text
        for n in range(1, 5)
        for kind, text in (("recipe", cost), ("reward", reward))
    }
    ruleset = STANDARD.changed(
        {"market_size": 0, "victims": True}, {"menus": [MenuRow(name="W" * 80, **cells)]}
    )
    for face in GAME.faces(ruleset):
        if face.key.startswith(("menus/", "victims/", "back/victims")):
            assert paint(face).warnings == []


def test_the_manual_names_every_word():
    manual = (Path(__file__).parents[4] / "docs/games/feed-the-beast.md").read_text()
    kinds = ("EFFECTS", "TRAITS", "OCCASIONS", "VICTIM_OCCASIONS", "FAILS")
    words = [word for kind in kinds for word in getattr(vocabulary, kind)]
    assert [word for word in words if f"`{word}`" not in manual and f"`{word} " not in manual] == []
