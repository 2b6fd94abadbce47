import pytest

from cards.paint.painting import fingerprint, paint
from rules.drawing.faces import Clipped, Text
from rules.games.shape_duel.art.bodies import MAX_DRAWN_EDGES, body_of
from rules.games.shape_duel.art.looks import Look
from rules.games.shape_duel.faces import bonus_rules, faces
from rules.games.shape_duel.game import GAME
from rules.games.shape_duel.settings import Character, DuelSettings
from rules.rulesets import preset

STANDARD = preset(GAME)
ROWS = STANDARD.sheets["characters"]


def front(settings=STANDARD.settings, **cells):
    row = {"name": "Ace", "edges": 4, "symmetry": 0.66, "age": 28, "reciprocal": 3}
    row["bonus"] = ("attack", "defense", "escape")
    return next(faces(settings, (Character(**{**row, **cells}),)))


def words(face):
    return [shape.text for shape in face.shapes if isinstance(shape, Text)]


def test_every_character_has_a_picture_of_its_own_and_there_is_a_back():
    *fronts, back = GAME.faces(STANDARD)
    pictures = {shape for face in fronts for shape in face.shapes if isinstance(shape, Clipped)}
    assert len(pictures) == len(fronts) == 27
    assert (back.key, back.copies) == ("back", 0)


def test_changing_one_row_changes_only_its_card():
    changed = (ROWS[0].model_copy(update={"age": 7}), *reversed(ROWS[1:]))
    before = {fingerprint(face) for face in GAME.faces(STANDARD)}
    new = [face for face in faces(STANDARD.settings, changed) if fingerprint(face) not in before]
    assert [face.key for face in new] == ["characters/Dot"]


def test_a_card_shows_this_variants_numbers():
    assert {"Ace", "4", "0.66", "28", "3", "8.3", "31"} <= set(words(front()))
    assert "84" in words(front(preset(GAME, "as-described").settings))


def test_bonus_lines_follow_the_settings():
    assert words(front())[-3:] == [
        "Roll 1 or 6, then 3: escape an attack",
        "Roll 1 or 6: attack × higher of 2 dice",
        "Roll any face: defense + higher of 2 dice",
    ]
    described = bonus_rules(preset(GAME, "as-described").settings)
    assert described["escape"] == "Roll 3: escape an attack"
    assert described["defense"] == "Roll any face: defense × higher of 2 dice"


@pytest.mark.parametrize(
    ("settings", "promised"),
    [
        ({"escape_on": (), "attack_on": (), "defense_on": ()}, 0),
        ({"attack_on": (9,)}, 1),
        ({"attack_on": (), "escape_needs_activation": False}, 2),
    ],
)
def test_a_bonus_that_cannot_apply_is_not_promised(settings, promised):
    assert (
        sum(line.startswith("Roll") for line in words(front(DuelSettings(**settings)))) == promised
    )


@pytest.mark.parametrize("name", ["Ace", "Bee", "Cog", "Spur"])
def test_a_body_has_as_many_edges_as_its_row(name):
    for edges in (0, *range(3, 70), 999):
        assert len(body_of(edges, 1, Look(name)).corners) == min(edges, MAX_DRAWN_EDGES)


@pytest.mark.parametrize(
    "cells",
    [
        {"name": "W" * 80, "edges": 999, "symmetry": 999},
        {"name": "勇" * 80, "edges": 1, "symmetry": 998.9999, "age": 997, "reciprocal": 998.9999},
        {"edges": 2, "symmetry": 0, "age": 0, "reciprocal": 0, "bonus": ()},
        {"edges": 0, "symmetry": 999},
    ],
)
def test_extreme_rows_paint_cleanly_to_the_edge(cells):
    settings = DuelSettings(
        die=tuple(range(100)),
        attack_on=(10, 20, 30, 40, 50),
        escape_on=(60, 70, 80, 90, 99),
        defense_on=tuple(range(50)),
        defense_formula="product",
    )
    painted = paint(front(settings, **cells))
    assert painted.warnings == []
    assert all(sum(painted.image.getpixel(corner)) < 400 for corner in ((0, 0), (749, 1049)))
