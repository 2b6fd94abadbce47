import pytest

from rules.engine.rng import seeded
from rules.engine.state import SPECTATOR
from rules.games.finger_food.game import GAME
from rules.games.finger_food.settings import BOARD
from rules.problems import Refused
from tests.rules.games.finger_food.positions import COMBINATIONS, STANDARD, names_of
from tests.rules.games.finger_food.test_model import follow


def frozen(ruleset, edit=lambda rows: rows):
    text = BOARD.write(edit(list(GAME.generated_sheets(ruleset)["board"])))
    return ruleset.changed({"layout_seed": "fresh"}, {"board": BOARD.read(text.encode()).rows})


def first_view(ruleset):
    return ruleset.prepare(3).start(seeded(1), None).view(SPECTATOR)


@pytest.mark.parametrize("expansions", COMBINATIONS[::5], ids=names_of)
def test_a_frozen_board_looks_and_plays_as_its_seed_did(expansions):
    pinned = STANDARD.changed(expansions | {"layout_seed": 5})
    by_hand = frozen(pinned)
    assert first_view(by_hand) == first_view(pinned)
    assert (GAME.faces(by_hand), GAME.rulebook(by_hand)) == (
        GAME.faces(pinned),
        GAME.rulebook(pinned),
    )
    assert follow(by_hand, 3, 1) == follow(pinned, 3, 1)


EVERYTHING = STANDARD.changed(COMBINATIONS[-1] | {"layout_seed": 5})


def editing(kind, **cells):
    def edit(rows):
        place = next(place for place, row in enumerate(rows) if row.kind == kind)
        return [*rows[:place], rows[place].model_copy(update=cells), *rows[place + 1 :]]

    return edit


def test_an_edited_square_is_on_the_board():
    edited = frozen(EVERYTHING, editing("money", value=19))
    assert "'money': 19" in str(first_view(edited)["board"])


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (editing("food", shows="Gravel"), '"Gravel" cannot stand here'),
        (editing("food", name="A1"), "there twice"),
        (editing("book", name="Z9"), "have no row: G5"),
        (editing("money", value=0), "Money is 1 to 20"),
        (editing("recipe", shows=""), "cannot stand here"),
        (
            lambda rows: [row for row in rows if row.kind != "recipe"],
            "the book is the four squares",
        ),
    ],
)
def test_a_board_that_cannot_be_laid_out_is_refused(edit, words):
    with pytest.raises(Refused, match=words):
        frozen(EVERYTHING, edit)
